"""The `/hearts-admin` commands, a group of their own so that Discord hides them from players."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.command_words import LANGUAGE_CHOICES
from cogs.features.club import handlers as club
from cogs.handling.answering import Answering
from cogs.words import phrase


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

    @app_commands.command(description=phrase("Choose where champions are announced"))
    @app_commands.describe(channel=phrase("Left out: shows where they are announced"))
    async def champions(
        self, interaction: discord.Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        self._answering.serve(interaction, club.announce_in, channel)
