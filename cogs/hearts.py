"""The `/hearts` commands."""

from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.command_words import with_setup_options
from cogs.delivery import Desk
from cogs.flows import Flows
from cogs.words import phrase

_T = TypeVar("_T")


def _given(**values: _T | None) -> dict[str, _T]:
    return {name: value for name, value in values.items() if value is not None}


@app_commands.guild_only()
@app_commands.guild_install()
class Hearts(commands.GroupCog, group_name="hearts", group_description=phrase("Play Hearts")):
    def __init__(self, desk: Desk, flows: Flows) -> None:
        self._desk = desk
        self._flows = flows

    @app_commands.command(description=phrase("Open a table. Computers fill any empty seats"))
    @with_setup_options
    async def start(self, interaction: discord.Interaction, /, **options: object) -> None:
        choices = _given(**options)
        self._desk.serve(interaction, partial(self._flows.starting.start, choices=choices))

    @app_commands.command(description=phrase("Learn Hearts in one short guided deal"))
    async def learn(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.starting.learn)

    @app_commands.command(description=phrase("Show your cards"))
    async def hand(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.playing.hand)

    @app_commands.command(description=phrase("Leave your table. A computer minds your seat"))
    async def leave(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.stopping.leave)

    @app_commands.command(description=phrase("End the game, if everyone present agrees"))
    async def end(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.stopping.end)

    @app_commands.command(description=phrase("How to play, this table's rules, and a few tips"))
    async def rules(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.playing.rules)

    @app_commands.command(description=phrase("Play today's deal: the same cards for everyone here"))
    async def daily(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.daily.play)

    @app_commands.command(description=phrase("Show someone's record and rating"))
    @app_commands.describe(player=phrase("Whose record. Left out: yours"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        user = player or interaction.user
        self._desk.serve(interaction, partial(self._flows.standings.statistics, user=user))

    @app_commands.command(description=phrase("Switch DMs, nudges, auto-play and more on or off"))
    @app_commands.describe(
        dms=phrase("Get your hand by DM"),
        nudges=phrase(
            "Get a ping when half your time has gone, or your panel cannot show your turn"
        ),
        autoplay=phrase("Play a lone legal card without a tap"),
        instant=phrase("Computers answer at once when you play alone"),
        screen_reader=phrase("Cards in words, and a panel that changes only for you"),
    )
    async def preferences(
        self,
        interaction: discord.Interaction,
        dms: bool | None = None,
        nudges: bool | None = None,
        autoplay: bool | None = None,
        instant: bool | None = None,
        screen_reader: bool | None = None,
    ) -> None:
        choices = _given(
            dms=dms, nudges=nudges, autoplay=autoplay, instant=instant, screen_reader=screen_reader
        )
        self._desk.serve(interaction, partial(self._flows.account.preferences, choices=choices))

    @app_commands.command(description=phrase("Erase your data in every server"))
    async def forget(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.account.ask_to_forget)
