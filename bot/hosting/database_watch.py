"""Notices a database that is deleted or replaced under a running bot, and saves what it held."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Coroutine
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from bot.errors import SetupError
from bot.hosting.database_file import identity, reading, real_path
from bot.hosting.database_lock import DatabaseLock
from engine.store.file import copying, write_ahead_log
from engine.store.file.backups import Backups, Reason

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5


class DatabaseWatch:
    """A deleted file lives on while it is open, so this holds it open until it has been copied.

    Its connection also keeps the bot's from moving the -wal file's pages into a wrong database as
    they close.
    """

    def __init__(self, backups: Backups, lock: DatabaseLock) -> None:
        self._backups = backups
        self._lock = lock
        self._path = real_path(backups.database)
        self._open = ExitStack()
        self._file = self._open.enter_context(self._path.open("rb", buffering=0))
        self._db = self._open.enter_context(closing(copying.connect_to(self._path)))
        self._db.execute("PRAGMA user_version").fetchall()
        self._file_alone = self._open.enter_context(
            closing(copying.connect_to(self._path, "immutable=1"))
        )
        self._commits_in_file = 0
        self._working_folder = Path.cwd()
        files = (Path(f"{self._path}{end}") for end in ("", "-wal", "-shm"))
        self._files = {path: identity(path) for path in files}

    @property
    def is_lost(self) -> bool:
        has_gone = any(identity(path) != was for path, was in self._files.items())
        return has_gone or self._is_written_over()

    async def guard(self, work: Coroutine[Any, Any, None]) -> None:
        """Run the bot until the database is lost. Return if it could be put back."""
        task = asyncio.create_task(work)
        try:
            while not (task.done() or self.is_lost):
                with suppress(SetupError):  # a bot that is being refused may hold the new file
                    self._lock.renew()
                await asyncio.wait([task], timeout=_LOOK_SECONDS)
        finally:
            task.cancel()
            try:
                await asyncio.wait([task])
            finally:
                await asyncio.wait([task])  # again, in case a signal cut the wait short
                self._finish()
        if not task.cancelled():
            task.result()

    def _finish(self) -> None:
        with self._open:
            if was_lost := self.is_lost:
                self._rescue()
        if was_lost:
            self._lock.release_deleted()
        else:
            with reading(self._path) as db:  # the last to close tidies the -wal file away
                db.execute("PRAGMA user_version")

    def _is_written_over(self) -> bool:
        self._file.seek(0)
        header = self._file.read(write_ahead_log.HEADER_BYTES)
        if not header or write_ahead_log.is_header_of_a_backup(header):
            return True
        return self._is_out_of_step() and self._is_out_of_step()  # a checkpoint may tear one read

    def _is_out_of_step(self) -> bool:
        """The file's own count of commits only ever rises, and never past the log's."""
        try:
            self._file_alone.execute("PRAGMA shrink_memory")  # so that it reads the disk again
            in_file = write_ahead_log.commits(self._file_alone)
            if not self._commits_in_file <= in_file <= write_ahead_log.commits(self._db):
                return True
        except sqlite3.Error:  # a checkpoint is making the file longer
            return False
        self._commits_in_file = in_file
        return False

    def _rescue(self) -> None:
        if self._is_written_over():
            raise SetupError(
                f"The database {self._path} was written over while the bot ran, so the bot has "
                "stopped.\nRun `hearts restore` to choose a backup."
            )
        try:
            if identity(self._path) in (None, self._files[self._path]):
                self._put_back()
                return
            copy = self._backups.make(self._db, Reason.RESCUED, time.time())
            self._remove_side_files()
        except (OSError, sqlite3.Error) as error:
            raise SetupError(
                f"The database {self._path} was deleted while the bot ran, and cannot be saved: "
                f"{error}.\nRun `hearts restore` to choose a backup."
            ) from None
        raise SetupError(
            f"The database {self._path} was replaced while the bot ran, so the bot has stopped.\n"
            "Start it again to use the new file. To go back to the games it was running:\n"
            f"    hearts restore {copy}"
        )

    def _put_back(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # it may have been deleted too, and made again just now
            os.chdir(self._working_folder)
        copy = Path(f"{self._path}.restoring")
        copying.write_copy(self._db, copy)
        self._remove_side_files()
        copying.move_into_place(copy, self._path)
        log.error(
            "The database %s, or a file that goes with it, was deleted while the bot ran. It has "
            "been written again whole, with no move lost. See whether .env and the backups went "
            "too. To begin afresh on purpose, stop the bot and run `hearts restore --empty`",
            self._path,
        )

    def _remove_side_files(self) -> None:
        for path, was in self._files.items():
            if path != self._path and identity(path) == was:
                path.unlink()
