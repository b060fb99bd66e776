"""Decides each month's champions as it ends, and has every new champion announced."""

import asyncio
from contextlib import suppress

from discord.ext import commands

from cogs.delivery.courier import Courier
from engine.background import Background
from engine.store import Database
from engine.store.standings import titles
from engine.store.standings.periods import Period, month_span
from engine.tables import StorageError
from engine.tables.running.registry import Clock
from engine.tournaments.tournament import Tournament

_LONGEST_WAIT = 3600  # then whatever a refusal or a full disk held up is tried again


class Champions(commands.Cog):
    def __init__(self, courier: Courier, database: Database, clock: Clock) -> None:
        self._announcements = courier.announcements
        self._database = database
        self._clock = clock
        self._background = Background()
        self._timer: asyncio.TimerHandle | None = None
        courier.tournaments.subscribe(self._tournament_changed)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._look_now()

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self._background.drain(1)

    def _tournament_changed(self, tournament: Tournament) -> None:
        if tournament.champion is not None and self._timer:
            self._look_now()

    def _look_now(self) -> None:
        if self._timer:
            self._timer.cancel()
        now = self._clock()
        wait = min(month_span(Period.MONTH.key(now))[1] + 1 - now, _LONGEST_WAIT)
        self._timer = asyncio.get_running_loop().call_later(wait, self._look_now)
        self._background.spawn(self._decide_and_announce(now))

    async def _decide_and_announce(self, now: float) -> None:
        read, write = self._database.read, self._database.write
        with suppress(StorageError):
            if (months := await read(titles.undecided_months, now)) is not None:
                for place_id, month in months:
                    if title := await read(titles.best_of_month, place_id, month):
                        await write(titles.award, title)
                await write(titles.note_decided, now)
            await self._announcements.send_those_due()
