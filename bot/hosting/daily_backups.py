"""Keeps a checked copy of the database that is under a day old, while games go on."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress

from engine.background import Background
from engine.listeners import Listeners
from engine.store import Database
from engine.store.file import copying, facts
from engine.store.file.backups import DamagedCopyError, Reason, holds_something
from engine.tables import Clock, StorageError

log = logging.getLogger(__name__)

DAY_SECONDS = 24 * 3600
FAILURE_FACT = "backup_failure"  # for `hearts doctor`
_SECOND_LOOK_SECONDS = 3600  # after a start, by when a new bot may have its first games
_RETRY_SECONDS = 600


class DailyBackups:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.failure = ""  # why the latest try failed
        self.tries = Listeners[str]()  # the same, after each
        self.newest_at = 0.0
        self._database = database
        self._backups = database.backups
        self._clock = clock
        self._background = Background()

    def start(self) -> None:
        self._background.spawn(self._begin())

    async def close(self) -> None:
        await self._background.close(0)

    async def _begin(self) -> None:
        await self._database.scrub()  # a crash may have come between erasing and this
        await self._database.look_for_damage()
        await self._look(again_within=_SECOND_LOOK_SECONDS)

    async def _look(self, again_within: float = DAY_SECONDS + 1) -> None:
        failure, now = "", self._clock()
        try:
            await asyncio.to_thread(self._copy_if_due, now)
        except (OSError, sqlite3.Error) as error:
            failure = getattr(error, "strerror", None) or str(error)
            if isinstance(error, DamagedCopyError) and not self._database.is_damaged:
                await self._database.look_for_damage(with_indexes=True)
        until_due = self.newest_at + DAY_SECONDS - now
        wait = _RETRY_SECONDS if failure else min(until_due + 1, again_within)
        self._background.schedule("look", wait, self._look)
        await self._report(failure)

    def _copy_if_due(self, now: float) -> None:
        newest = self._backups.newest_checked()
        self.newest_at = newest.made_at if newest else 0
        try:
            if newest is None or abs(now - newest.made_at) >= DAY_SECONDS:  # clocks get set back
                self._copy(now)
            elif not holds_something(newest.path) and self._is_in_use():
                self._copy(now)  # or a new bot's first games would wait a day
                newest.path.unlink()
        finally:
            self._backups.tidy(now)

    def _is_in_use(self) -> bool:
        with closing(copying.connect_to(self._database.path)) as db:
            return copying.was_ever_used(db)

    def _copy(self, now: float) -> None:
        if self._database.is_damaged:
            raise DamagedCopyError
        with closing(copying.connect_to(self._database.path)) as source:
            path = self._backups.make(source, Reason.DAILY, now, lambda: self._background.is_closed)
        self.newest_at = now
        log.info("Backed up to %s", path)

    async def _report(self, failure: str) -> None:
        if failure and not self.failure:
            log.error(
                "The daily backup to %s failed: %s. It is tried again every ten minutes",
                self._backups.folder,
                failure,
            )
        self.failure = failure
        self.tries(failure)
        with suppress(StorageError):
            if (self._database.look_up(facts.get, FAILURE_FACT) or "") != failure:
                await self._database.write(facts.put, FAILURE_FACT, failure)
