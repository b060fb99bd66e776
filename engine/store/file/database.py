"""The SQLite file: a connection that writes, one that reads, and one for looking up a row."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from engine.background import Background
from engine.listeners import Listeners
from engine.store.file import copying, facts
from engine.store.file.backups import Backups
from engine.store.file.schema import UnusableDatabaseError, migrate, migrations
from engine.store.file.writer import BUSY_MILLISECONDS, Write, Writer
from engine.tables import StorageError
from engine.tables.errors import DamagedError

log = logging.getLogger(__name__)

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SCRUB_PAUSES = (0.01, 0.05, 0.2)
_SCRUB_AGAIN_SECONDS = 10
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


class Database:
    """Runs the store's functions, which take a `sqlite3.Connection`, each wholly or not at all."""

    def __init__(self, path: Path, backups_folder: Path | None = None) -> None:
        self.path = path
        self.backups = Backups(path, backups_folder)
        self.is_damaged = False
        self.damage_found = Listeners[()]()
        self._commits = Writer(path)
        self._writer = _Connection(self._connect_writer)
        self._reader = _Connection(self._connect)
        self._direct: sqlite3.Connection | None = None
        self._is_open = False
        self._background = Background()

    async def open(self) -> None:
        """Create or migrate the file, or raise `UnusableDatabaseError`."""
        try:
            await asyncio.to_thread(self._prepare)
            await self._writer
            await self._reader
            self._direct = self._connect()
        except (sqlite3.Error, OSError) as error:
            await self.close()
            if copying.is_damage(error):
                raise UnusableDatabaseError(
                    f"Cannot open {self.path}: it is damaged, or is not a database. Run "
                    "`hearts restore` to choose a backup."
                ) from error
            raise UnusableDatabaseError(
                f"Cannot open {self.path}: {error}. Check HEARTS_DATABASE, the free space and "
                "that the folder is writable."
            ) from error
        self._is_open = True

    async def close(self) -> None:
        await self._background.close(1)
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

    def look_up(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Find a row by its key on the event loop, which costs less than the trip to a thread."""
        if self._direct is None or not self._is_open:
            raise StorageError
        try:
            return query(self._direct, *args, **kwargs)
        except sqlite3.Error as error:
            raise self._failure(error, is_write=False) from error

    async def write(
        self,
        update: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Return only once the change would outlast a power cut."""
        if not self._is_open:
            raise StorageError
        self._commits.waiting.append(write := Write(lambda db: update(db, *args, **kwargs)))
        result: _T = await self._run(self._writer, partial(self._commits.commit, write=write))
        return result

    async def scrub(self) -> None:
        """Empty the write-ahead log, which otherwise keeps copies of what has been erased.

        It never waits for a reader on the writer's thread. Behind a long one, such as a backup,
        it returns and goes on trying.
        """
        for pause in _SCRUB_PAUSES:
            if await self._empty_the_log():
                return
            await asyncio.sleep(pause)

    async def look_for_damage(self, *, with_indexes: bool = False) -> None:
        """Read the whole file while games go on. Damage that was found before must be gone."""
        was_damaged = self.is_damaged
        with suppress(StorageError, sqlite3.Error):  # closed meanwhile
            is_intact = await asyncio.to_thread(
                copying.is_intact,
                self.path,
                lambda: not self._is_open,
                with_indexes=with_indexes or was_damaged,
            )
            if not is_intact:
                self._report_damage()
            elif was_damaged:
                await self.write(facts.put, _DAMAGED, "")
                self.is_damaged = False

    async def _empty_the_log(self) -> bool:
        is_empty = False
        with suppress(StorageError):
            is_empty = await self._run(self._writer, _truncate_log)
        self._background.cancel("scrub")
        if not is_empty:
            self._background.schedule("scrub", _SCRUB_AGAIN_SECONDS, self._empty_the_log)
        return is_empty

    async def _run(self, connection: _Connection, work: Callable[[sqlite3.Connection], _T]) -> _T:
        if not self._is_open:
            raise StorageError
        try:
            return await connection.run(work)
        except sqlite3.Error as error:
            raise self._failure(error, is_write=connection is self._writer) from error

    def _failure(self, error: sqlite3.Error, *, is_write: bool) -> StorageError:
        if copying.is_damage(error):
            if not self.is_damaged:
                self._report_damage()
            return DamagedError()
        if not (is_write and isinstance(error, sqlite3.OperationalError)):
            log.error("The database failed", exc_info=error)
        return StorageError()

    def _report_damage(self) -> None:
        """Tell the host, and remember it: a table that is set aside is never read again."""
        self.is_damaged = True
        log.error(
            "The database %s is damaged. Any game that is stored in the damaged part, new ones "
            "included, is set aside. Stop the bot, and run `hearts restore` to choose a backup.",
            self.path,
        )
        self._background.spawn(self._remember_damage())
        self.damage_found()

    async def _remember_damage(self) -> None:
        with suppress(StorageError):
            await self.write(facts.put, _DAMAGED, "yes")

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self.path, timeout=BUSY_MILLISECONDS / 1000, isolation_level=None)
        db.row_factory = sqlite3.Row
        return db

    def _prepare(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it holds people's hands
        with closing(self._connect()) as db:
            migrate(db, self.path, migrations(), self.backups)
            db.execute("PRAGMA journal_mode = WAL")
            self.is_damaged = bool(facts.get(db, _DAMAGED))

    def _connect_writer(self) -> sqlite3.Connection:
        db = self._connect()
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA fullfsync = ON;"  # or macOS leaves a synced write in the drive's cache
            "PRAGMA wal_autocheckpoint = 2000;"  # pages; a checkpoint holds moves up for 3 syncs
            "PRAGMA journal_size_limit = 10000000"  # the log grows while a backup reads
        )
        return db


def _truncate_log(db: sqlite3.Connection) -> bool:
    wait = db.execute("PRAGMA busy_timeout").fetchone()[0]
    db.execute("PRAGMA busy_timeout = 0")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {wait}")
