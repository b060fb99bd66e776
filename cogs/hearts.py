"""The `/hearts` commands."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.command_words import LANGUAGE_CHOICES, given, with_options
from cogs.features.account import handlers as account
from cogs.features.challenge import handlers as challenge
from cogs.features.daily import handlers as daily
from cogs.features.ending import handlers as ending
from cogs.features.history import handlers as history
from cogs.features.learn import handlers as learn
from cogs.features.lobby import starting
from cogs.features.menu import handlers as menu
from cogs.features.moderation import handlers as moderation
from cogs.features.play import handlers as play
from cogs.features.practice import handlers as practice
from cogs.features.standings import handlers as standings
from cogs.features.tournament import handlers as tournament
from cogs.handling.answering import Answering
from cogs.ui.setup.options import OPTIONS, TOURNAMENT_OPTIONS
from cogs.ui.setup.presets import PRESETS
from cogs.words import phrase
from engine.challenges.challenge import MOST_DAYS, MOST_DEALS, USUAL_DAYS, USUAL_DEALS
from engine.store.club import bars
from engine.tournaments.tournament import MOST_ROUNDS, USUAL_ROUNDS

_MINUTES_IN_A_WEEK = 7 * 24 * 60
_NAMED_GAMES = [
    app_commands.Choice(name=it.label, value=key)
    for key, it in PRESETS.items()
    if not it.choices["pairs_people"]
]


def _choices(options: dict[str, object]) -> dict[str, object]:
    choices = given(**options)
    return {"jokers": True} | choices if "joker_points" in choices else choices


class Hearts(commands.GroupCog, group_name="hearts", group_description=phrase("Play Hearts")):
    def __init__(self, answering: Answering) -> None:
        self._answering = answering

    @app_commands.command(description=phrase("Open a table. Computers fill any empty seats"))
    @app_commands.describe(invite=phrase("Ping a friend, and hold a seat for them"))
    @with_options(OPTIONS)
    async def start(
        self,
        interaction: discord.Interaction,
        /,
        invite: discord.User | None = None,  # noqa: ARG002
        **options: object,
    ) -> None:
        # The guest is read from the interaction, as those of the lobby's select are.
        choices = _choices(options)
        self._answering.serve(interaction, starting.start, choices)

    @app_commands.command(description=phrase("Run an evening of rounds for 4 to 100 people"))
    @app_commands.describe(
        rounds=phrase("Rounds before the final (3 unless you say)"),
        start_in=phrase("Start by itself after this many minutes"),
    )
    @with_options(TOURNAMENT_OPTIONS)
    async def tournament(
        self,
        interaction: discord.Interaction,
        /,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        start_in: app_commands.Range[int, 1, _MINUTES_IN_A_WEEK] | None = None,
        **options: object,
    ) -> None:
        self._answering.serve(
            interaction, tournament.open_sign_up, rounds, start_in, _choices(options)
        )

    @app_commands.command(
        description=phrase("Open a challenge: the same cards for everyone, played when each likes")
    )
    @app_commands.describe(
        deals=phrase("How many deals (10 unless you say)"),
        days=phrase("Days until it closes (3 unless you say)"),
        invite=phrase("Make it a duel between you and this person"),
        game=phrase("A named game. Left out: this server's usual rules"),
    )
    @app_commands.choices(game=_NAMED_GAMES)
    async def challenge(
        self,
        interaction: discord.Interaction,
        deals: app_commands.Range[int, 1, MOST_DEALS] = USUAL_DEALS,
        days: app_commands.Range[int, 1, MOST_DAYS] = USUAL_DAYS,
        invite: discord.User | None = None,  # noqa: ARG002
        game: str | None = None,
    ) -> None:
        self._answering.serve(interaction, challenge.open_challenge, deals, days, game)

    @app_commands.command(description=phrase("Post a menu to pin, so that nobody needs a command"))
    async def menu(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, menu.post_menu)

    @app_commands.command(description=phrase("See what you can do, on one screen"))
    async def help(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, menu.show_help)

    @app_commands.command(description=phrase("List your games, those waiting for you first"))
    async def games(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, play.games)

    @app_commands.command(description=phrase("The hall of fame: who won each month and tournament"))
    async def champions(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, standings.show_hall, "open", 0)

    @app_commands.command(description=phrase("Learn Hearts in one short guided deal"))
    async def learn(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, learn.learn)

    @app_commands.command(
        description=phrase("Try one position, from your own mistakes if you have any")
    )
    async def practice(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, practice.practise)

    @app_commands.command(description=phrase("List your finished games, to replay or review them"))
    async def history(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, history.show_history, "open", 0)

    @app_commands.command(description=phrase("Show your cards"))
    async def hand(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, play.hand)

    @app_commands.command(description=phrase("Leave your table. A computer minds your seat"))
    async def leave(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, ending.leave)

    @app_commands.command(description=phrase("End the game, if everyone present agrees"))
    async def end(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, ending.end)

    @app_commands.command(description=phrase("How to play, this table's rules, and a few tips"))
    async def rules(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, learn.rules)

    @app_commands.command(description=phrase("Play today's deal: the same cards for everyone here"))
    async def daily(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, daily.play)

    @app_commands.command(description=phrase("Show someone's record and rating"))
    @app_commands.describe(player=phrase("Whose record. Left out: yours"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        user = player or interaction.user
        self._answering.serve(interaction, standings.show_statistics, user)

    @app_commands.command(
        description=phrase(
            "Choose your language, and switch DMs, nudges, auto-play and more on or off"
        )
    )
    @app_commands.describe(
        dms=phrase("Get your hand by DM"),
        nudges=phrase(
            "Get a ping when half your time has gone, or your panel cannot show your turn"
        ),
        autoplay=phrase("Play a lone legal card without a tap"),
        second_tap=phrase("Play a card only when you tap it again"),
        instant=phrase("Computers answer at once when you play alone"),
        screen_reader=phrase("Cards in words, and a panel that changes only for you"),
        invitations=phrase("Get a ping when someone invites you"),
        language=phrase("The language of the messages that only you see"),
    )
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def preferences(
        self,
        interaction: discord.Interaction,
        dms: bool | None = None,
        nudges: bool | None = None,
        autoplay: bool | None = None,
        second_tap: bool | None = None,
        instant: bool | None = None,
        screen_reader: bool | None = None,
        invitations: bool | None = None,
        language: str | None = None,
    ) -> None:
        choices = given(
            dms=dms,
            nudges=nudges,
            autoplay=autoplay,
            second_tap=second_tap,
            instant=instant,
            screen_reader=screen_reader,
            invitations=invitations,
        )
        self._answering.serve(interaction, account.preferences, choices, language)

    @app_commands.command(description=phrase("Erase your data in every server and chat"))
    async def forget(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, account.ask_to_forget)

    @app_commands.command(
        description=phrase("For moderators: take someone out of this server's open games")
    )
    @app_commands.describe(
        player=phrase("Whom to take out. Their results stay"),
        days=phrase("Also keep them out for this many days"),
    )
    async def kick(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        days: app_commands.Range[int, 1, bars.MOST_DAYS] | None = None,
    ) -> None:
        self._answering.serve(interaction, moderation.kick, player, days)
