"""The `/hearts-admin` commands, a group of their own so that Discord hides them from players."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.delivery import Desk
from cogs.flows import Flows
from cogs.words import phrase


@app_commands.guild_only()
@app_commands.guild_install()
@app_commands.default_permissions(manage_guild=True)
class HeartsAdmin(
    commands.GroupCog,
    group_name="hearts-admin",
    group_description=phrase("Manage Hearts in this server"),
):
    def __init__(self, desk: Desk, flows: Flows) -> None:
        self._desk = desk
        self._flows = flows

    @app_commands.command(description=phrase("Set the rules and speed that new tables start with"))
    async def defaults(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.admin.show_defaults)

    @app_commands.command(description=phrase("Erase this server's standings and ratings"))
    async def reset(self, interaction: discord.Interaction) -> None:
        self._desk.serve(interaction, self._flows.admin.ask_to_reset)
