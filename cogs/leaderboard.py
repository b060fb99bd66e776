"""The `/leaderboard` command."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from cogs.features.standings.handlers import show_leaderboard
from cogs.features.standings.screens.leaderboard import ORDERS, PERIODS
from cogs.handling.answering import Answering
from cogs.words import phrase
from engine.store.standings.leaderboard import Order, Request
from engine.store.standings.periods import Period


class Leaderboard(commands.Cog):
    def __init__(self, answering: Answering) -> None:
        self._answering = answering

    @app_commands.command(description=phrase("Show the Hearts standings of this server or chat"))
    @app_commands.allowed_contexts(dms=False)
    @app_commands.describe(sort=phrase("What to rank by"), period=phrase("Which games count"))
    @app_commands.choices(
        sort=[Choice(name=name, value=order.value) for order, name in ORDERS.items()],
        period=[Choice(name=name, value=period.value) for period, name in PERIODS.items()],
    )
    async def leaderboard(
        self, interaction: discord.Interaction, sort: str = "rating", period: str = "all"
    ) -> None:
        request = Request(Order(sort), Period(period))
        self._answering.serve(interaction, show_leaderboard, request)
