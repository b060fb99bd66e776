"""The SQLite file: a connection that writes, one that reads, and one for looking up a row."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from engine.store import facts
from engine.store.schema import UnusableDatabaseError, migrate, migrations
from engine.tables import StorageError
from engine.tables.errors import DamagedError

log = logging.getLogger(__name__)

_P = ParamSpec("_P")
_T = TypeVar("_T")
_BUSY_MILLISECONDS = 700  # well under the 3 s that Discord allows for an answer
_SCRUB_PAUSES = (0.01, 0.05, 0.2, 0.5, 0)
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGED = "damaged"


class _Connection(aiosqlite.Connection):
    """Runs a whole transaction in one trip to the connection's thread.

    That thread's queue is the writer's lock: transactions cannot interleave, a cancelled caller
    cannot leave one open, and a busy event loop does not slow them down statement by statement.
    """

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)

    async def run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        result: _T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class _DirectConnection:
    """Runs a query on the event loop, which takes less than handing it to a thread would."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    async def run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        return work(self._db)

    def close(self) -> None:
        self._db.close()


class Database:
    """Runs the store's functions, which take a `sqlite3.Connection`, each as one transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_damaged = False
        self._writes_under_way = 0
        self._writer = _Connection(self._connect_writer)
        self._reader = _Connection(self._connect)
        self._direct: _DirectConnection | None = None
        self._is_open = False
        self._is_failing = False

    @property
    def has_backlog(self) -> bool:
        """Whether a write is waiting for another."""
        return self._writes_under_way > 1

    async def open(self) -> None:
        """Create or migrate the file, or raise `UnusableDatabaseError`."""
        try:
            await asyncio.to_thread(self._prepare)
            await self._writer
            await self._reader
            self._direct = _DirectConnection(self._connect())
        except (sqlite3.Error, OSError) as error:
            await self.close()
            raise UnusableDatabaseError(
                f"Cannot open {self.path}: {error}. Check HEARTS_DATABASE, the free space and "
                "that the folder is writable."
            ) from error
        self._is_open = True

    async def close(self) -> None:
        self._is_open = False
        if self._direct:
            self._direct.close()
        await self._reader.close()
        await self._writer.close()

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        def transact(db: sqlite3.Connection) -> _T:
            with db:
                db.execute("BEGIN")
                return query(db, *args, **kwargs)

        return await self._run(self._reader, transact)

    async def look_up(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Read at once, behind no other query. It must be one statement that finds a row by key."""
        return await self._run(self._direct, lambda db: query(db, *args, **kwargs))

    async def write(
        self,
        update: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        def transact(db: sqlite3.Connection) -> _T:
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    result = update(db, *args, **kwargs)
            except sqlite3.OperationalError as error:
                self._note_health(db, error)
                raise
            self._note_health(db, None)
            return result

        self._writes_under_way += 1
        try:
            return await self._run(self._writer, transact)
        finally:
            self._writes_under_way -= 1

    async def scrub(self) -> None:
        """Empty the write-ahead log, which otherwise keeps copies of what has been erased.

        It never waits for a reader on the writer's thread. A long one, such as a backup, leaves
        the job to the next scrub.
        """

        def truncate(db: sqlite3.Connection) -> bool:
            wait = db.execute("PRAGMA busy_timeout").fetchone()[0]
            db.execute("PRAGMA busy_timeout = 0")
            try:
                return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                db.execute(f"PRAGMA busy_timeout = {wait}")

        for pause in _SCRUB_PAUSES:
            if await self._run(self._writer, truncate):
                return
            await asyncio.sleep(pause)

    async def _run(
        self,
        connection: _Connection | _DirectConnection | None,
        work: Callable[[sqlite3.Connection], _T],
    ) -> _T:
        if connection is None or not self._is_open:
            raise StorageError
        try:
            return await connection.run(work)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES:
                await self._note_damage()
                raise DamagedError from error
            if connection is not self._writer or not isinstance(error, sqlite3.OperationalError):
                log.exception("The database failed")
            raise StorageError from error

    async def _note_damage(self) -> None:
        """Tell the host once, and remember it: a table that is set aside is never read again."""
        if not self.is_damaged:
            self._report_damage()
            with suppress(StorageError):
                await self.write(facts.put, _DAMAGED, "yes")

    def _report_damage(self) -> None:
        self.is_damaged = True
        log.error(
            "The database %s is damaged. Any game that is stored in the damaged part, new ones "
            "included, is set aside. Restore a backup as docs/hosting.md describes.",
            self.path,
        )

    def _note_health(self, db: sqlite3.Connection, error: Exception | None) -> None:
        """Stop waiting on a locked file, or each queued click would wait for all before it."""
        if self._is_failing == (error is not None):
            return
        self._is_failing = error is not None
        db.execute(f"PRAGMA busy_timeout = {0 if error else _BUSY_MILLISECONDS}")
        if error:
            log.warning("Moves are refused until %s can be written: %s", self.path, error)
        else:
            log.info("The database can be written again")

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self.path, timeout=_BUSY_MILLISECONDS / 1000, isolation_level=None)
        db.row_factory = sqlite3.Row
        return db

    def _prepare(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds people's hands
        with closing(self._connect()) as db:
            migrate(db, self.path, migrations())
            db.execute("PRAGMA journal_mode = WAL")
            if facts.get(db, _DAMAGED):
                if _is_intact(db):
                    facts.put(db, _DAMAGED, "")
                else:
                    self._report_damage()

    def _connect_writer(self) -> sqlite3.Connection:
        db = self._connect()
        # NORMAL survives any crash of the process; a power cut may cost the last few moves.
        db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        return db


def _is_intact(db: sqlite3.Connection) -> bool:
    try:
        return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError:
        return False
