"""The `/hearts` commands."""

from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from cogs.delivery import Desk
from cogs.flows import Flows
from cogs.screens import message, options
from engine.rules import MAX_DEALS, MAX_JOKER_POINTS, MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS

_T = TypeVar("_T")
_MOONS = [
    Choice(name="add: everyone else scores the moon", value="add"),
    Choice(name="subtract: the shooter's score goes down", value="subtract"),
    Choice(name="best: add, unless that would lose the shooter the game", value="best"),
]


def _choices(described: tuple[message.Choice, ...]) -> list[Choice[str]]:
    return [Choice(name=f"{it.value}: {it.description}", value=str(it.value)) for it in described]


def _given(**values: _T | None) -> dict[str, _T]:
    return {name: value for name, value in values.items() if value is not None}


@app_commands.guild_only()
@app_commands.guild_install()
class Hearts(commands.GroupCog, group_name="hearts", group_description="Play Hearts"):
    def __init__(self, desk: Desk, flows: Flows) -> None:
        self._desk = desk
        self._flows = flows

    @app_commands.command(description="Open a table. Computers fill any empty seats")
    @app_commands.describe(
        players="Table size. Left out: four, growing to six if more join",
        deals="Play exactly this many deals",
        target="Play until someone reaches this score (100 unless you say)",
        computers="How well the computers play",
        speed="How long each turn may take",
        passing="False: you play the hand you are dealt",
        omnibus="The ten of diamonds is −10, and a moon needs it too",
        common_man="The three of clubs is −5",
        jokers="Two jokers go on any trick and never win it",
        joker_points="What each joker scores for its taker (5 unless you say)",
        spot="Spot Hearts: the ace of hearts is 5, the king 3 and the queen 2",
        first_trick_points="False: no hearts or queen of spades on the first trick",
        queen_breaks_hearts="Hearts may be led once the queen of spades has been played",
        jack_of_diamonds="The jack of diamonds is −10",
        moon="What shooting the moon does",
    )
    @app_commands.choices(
        computers=_choices(options.LEVELS), speed=_choices(options.SPEEDS), moon=_MOONS
    )
    async def start(
        self,
        interaction: discord.Interaction,
        players: Range[int, MIN_PLAYERS, MAX_PLAYERS] | None = None,
        deals: Range[int, 1, MAX_DEALS] | None = None,
        target: Range[int, 1, MAX_TARGET] | None = None,
        computers: str | None = None,
        speed: str | None = None,
        passing: bool | None = None,
        omnibus: bool | None = None,
        common_man: bool | None = None,
        jokers: bool | None = None,
        joker_points: Range[int, -MAX_JOKER_POINTS, MAX_JOKER_POINTS] | None = None,
        spot: bool | None = None,
        first_trick_points: bool | None = None,
        queen_breaks_hearts: bool | None = None,
        jack_of_diamonds: bool | None = None,
        moon: str | None = None,
    ) -> None:
        choices: dict[str, object] = _given(
            players=players,
            deals=deals,
            target=target,
            computers=computers,
            speed=speed,
            passing=passing,
            omnibus=omnibus,
            common_man=common_man,
            jokers=jokers,
            joker_points=joker_points,
            spot=spot,
            first_trick_points=first_trick_points,
            queen_breaks_hearts=queen_breaks_hearts,
            jack_of_diamonds=jack_of_diamonds,
            moon=moon,
        )
        self._desk.serve(interaction, partial(self._flows.starting.start, choices=choices))

    @app_commands.command(description="Show your cards")
    async def hand(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.playing.hand)

    @app_commands.command(description="Leave your table. A computer minds your seat")
    async def leave(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.stopping.leave)

    @app_commands.command(description="End the game, if everyone present agrees")
    async def end(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.stopping.end)

    @app_commands.command(description="How to play, this table's rules, and a few tips")
    async def rules(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.playing.rules)

    @app_commands.command(description="Play today's deal: the same cards for everyone here")
    async def daily(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.daily.play)

    @app_commands.command(description="Show someone's record and rating")
    @app_commands.describe(player="Whose record. Left out: yours")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        user = player or interaction.user
        self._desk.serve(interaction, partial(self._flows.standings.statistics, user=user))

    @app_commands.command(description="Switch DMs, nudges and auto-play on or off")
    @app_commands.describe(
        dms="Get your hand by DM",
        nudges="Get a ping when half your time has gone, or your panel cannot show your turn",
        autoplay="Play a lone legal card without a tap",
    )
    async def preferences(
        self,
        interaction: discord.Interaction,
        dms: bool | None = None,
        nudges: bool | None = None,
        autoplay: bool | None = None,
    ) -> None:
        choices = _given(dms=dms, nudges=nudges, autoplay=autoplay)
        self._desk.serve(interaction, partial(self._flows.account.preferences, choices=choices))

    @app_commands.command(description="Erase your data in every server")
    async def forget(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.account.ask_to_forget)
