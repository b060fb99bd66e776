"""The one way to read and change challenges: a lock each, and a commit before anyone is told."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.challenges.challenge import Challenge, Entrant
from engine.listeners import Listeners
from engine.locks import Locks
from engine.rules import Layout
from engine.store.challenges import challenge_rows
from engine.store.file.database import Database
from engine.store.news_rows import Notice
from engine.tables import StorageError
from engine.tables.errors import DamagedError, NoSuchChallengeError
from engine.tables.running.registry import Clock


class Challenges:
    """None is kept in memory, since each entrant's table writes to its rows."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._locks = Locks()
        self.changes = Listeners[Challenge]()
        self.news = Listeners[list[Notice]]()

    async def start(self) -> None:
        with suppress(DamagedError):  # the host has been told, and games go on
            for challenge in await self._database.read(challenge_rows.under_way):
                self.changes(challenge)

    async def get(self, challenge_id: int) -> Challenge:
        return await self._database.read(_require, challenge_id)

    async def republish(self, challenge_id: int) -> None:
        async with self._locks[challenge_id]:
            with suppress(NoSuchChallengeError, StorageError):
                self.changes(await self.get(challenge_id))

    async def add(
        self, challenge: Challenge, layouts: Sequence[Layout], duellists: Sequence[Entrant]
    ) -> Challenge:
        def add(db: sqlite3.Connection) -> Challenge:
            return _require(db, challenge_rows.insert(db, challenge, layouts, duellists))

        self.changes(added := await self._database.write(add))
        return added

    async def change(
        self, challenge_id: int, change: Callable[[Challenge, float], Challenge]
    ) -> Challenge:
        now = self._clock()

        def apply(db: sqlite3.Connection) -> tuple[Challenge, list[Notice]]:
            before = _require(db, challenge_id)  # again, since an entrant may just have finished
            notices = challenge_rows.save(db, before, change(before, now))
            return _require(db, challenge_id), notices

        async with self._locks[challenge_id]:
            if change(known := await self.get(challenge_id), now) is known:
                return known
            changed, notices = await self._database.write(apply)
            self.changes(changed)
            self.news(notices)
            return changed


def _require(db: sqlite3.Connection, challenge_id: int) -> Challenge:
    if (challenge := challenge_rows.load(db, challenge_id)) is None:
        raise NoSuchChallengeError
    return challenge
