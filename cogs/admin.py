"""The `/hearts-admin` commands, a group of their own so that Discord hides them from players."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from cogs.command_words import LANGUAGE_CHOICES, WEEKDAY_CHOICES, given
from cogs.features.check.handlers import run_check
from cogs.features.club import exporting
from cogs.features.club import handlers as club
from cogs.features.moderation import handlers as moderation
from cogs.features.schedule.handlers import set_schedule
from cogs.features.schedule.screens import EVENTS
from cogs.handling.answering import Answering
from cogs.words import phrase
from engine.schedules import Event, zones_like

_MOST_CHOICES = 25


@app_commands.guild_only()
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.default_permissions(manage_guild=True)
class HeartsAdmin(
    commands.GroupCog,
    group_name="hearts-admin",
    group_description=phrase("Manage Hearts in this server"),
):
    def __init__(self, answering: Answering) -> None:
        self._answering = answering

    @app_commands.command(description=phrase("Set the rules and speed that new tables start with"))
    async def defaults(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, club.show_defaults)

    @app_commands.command(description=phrase("Erase this server's standings and ratings"))
    async def reset(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, club.ask_to_reset)

    @app_commands.command(
        description=phrase("Take one member out of the open tables and standings")
    )
    @app_commands.describe(player=phrase("Whom to remove. They need not be in the server any more"))
    async def remove(self, interaction: discord.Interaction, player: discord.User) -> None:
        self._answering.serve(interaction, club.ask_to_remove, player.id)

    @app_commands.command(
        description=phrase("Choose the language of boards and other public messages")
    )
    @app_commands.describe(
        language=phrase("The language of the messages that everyone sees. Left out: shows it")
    )
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def language(self, interaction: discord.Interaction, language: str | None = None) -> None:
        self._answering.serve(interaction, club.set_language, language)

    @app_commands.command(
        description=phrase("Choose where champions are announced, and their role")
    )
    @app_commands.describe(
        channel=phrase("Where to announce each new champion"),
        role=phrase("A role with no permissions, for the reigning champion to wear"),
    )
    async def champions(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        role: discord.Role | None = None,
    ) -> None:
        self._answering.serve(interaction, club.honour_champions, _id_of(channel), role)

    @app_commands.command(
        description=phrase("Have a tournament, a challenge or a post come by itself")
    )
    @app_commands.describe(
        event=phrase("What to set. Left out: shows what is set"),
        channel=phrase("Where it is posted (here, unless you say)"),
        day=phrase("The day, for a weekly event"),
        time=phrase("The local time, such as 19:30"),
        timezone=phrase("The time zone. Type your country, in English"),
    )
    @app_commands.choices(
        event=[Choice(name=name, value=event.value) for event, name in EVENTS.items()],
        day=WEEKDAY_CHOICES,
    )
    async def schedule(
        self,
        interaction: discord.Interaction,
        event: str | None = None,
        channel: discord.TextChannel | None = None,
        day: str | None = None,
        time: str | None = None,
        timezone: str | None = None,
    ) -> None:
        weekday = next((at for at, it in enumerate(WEEKDAY_CHOICES) if it.value == day), None)
        typed = given(channel_id=_id_of(channel), weekday=weekday, minute=time, zone=timezone)
        self._answering.serve(interaction, set_schedule, Event(event) if event else None, typed)

    @schedule.autocomplete("timezone")
    async def _suggest_zones(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = await asyncio.to_thread(zones_like, typed)
        return [Choice(name=it.replace("_", " "), value=it) for it in found[:_MOST_CHOICES]]

    @app_commands.command(
        description=phrase("List who is kept out of Hearts, and let them back in")
    )
    async def barred(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, moderation.show_bars, "open", 0)

    @app_commands.command(description=phrase("Choose where moderators' acts are logged"))
    @app_commands.describe(channel=phrase("Left out: shows where they are logged"))
    async def log(
        self, interaction: discord.Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        self._answering.serve(interaction, moderation.log_in, _id_of(channel))

    @app_commands.command(
        description=phrase("Download the standings and results for a spreadsheet")
    )
    @app_commands.describe(
        period=phrase("A month such as 2026-12, or a week such as 2026-W52. Left out: all time")
    )
    async def export(self, interaction: discord.Interaction, period: str | None = None) -> None:
        self._answering.serve(interaction, exporting.send_files, period)

    @app_commands.command(description=phrase("Try everything that Hearts needs in this channel"))
    async def check(self, interaction: discord.Interaction) -> None:
        self._answering.serve(interaction, run_check)


def _id_of(channel: discord.TextChannel | None) -> int | None:
    return channel.id if channel else None
