"""Hands every click to its button's handler. No view is stored, so none can expire."""

import importlib
import pkgutil

import discord
from discord.ext import commands

from cogs import features
from cogs.handling.answering import Answering
from cogs.handling.routes import route

# Importing a feature's modules is what routes its buttons.
for _module in pkgutil.walk_packages(features.__path__, f"{features.__name__}."):
    importlib.import_module(_module.name)


class Clicks(commands.Cog):
    def __init__(self, answering: Answering) -> None:
        self._answering = answering

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self._answering.serve(interaction, route)
