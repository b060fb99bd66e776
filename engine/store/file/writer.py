"""Commits writes, as many at a time as are waiting, so that they share one sync of the disk."""

import logging
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.store.file import write_ahead_log

log = logging.getLogger(__name__)

BUSY_MILLISECONDS = 700  # well under the 3 s that Discord allows for an answer


@dataclass(slots=True)
class Write:
    update: Callable[[sqlite3.Connection], Any]  # run again if another in its transaction fails
    is_done: bool = False
    result: Any = None
    error: Exception | None = None


class Writer:
    """Writes join `waiting` on the event loop. The methods run on the connection's thread."""

    def __init__(self, path: Path) -> None:
        self.waiting: deque[Write] = deque()
        self._path = path
        self._is_failing = False

    def commit(self, db: sqlite3.Connection, write: Write) -> Any:
        """Return a write's result once it is on the disk, where it may have gone with another."""
        if not write.is_done:
            together = [self.waiting.popleft() for _ in range(len(self.waiting))]
            if not self._try(db, together) and len(together) > 1:
                for each in together:
                    self._try(db, [each])
        if write.error:
            raise write.error
        return write.result

    def _try(self, db: sqlite3.Connection, writes: Sequence[Write]) -> bool:
        error, changes = None, db.total_changes
        try:
            with db:
                db.execute("BEGIN IMMEDIATE")
                for write in writes:
                    write.result = write.update(db)
                if db.total_changes != changes:
                    write_ahead_log.count_commit(db)
        except Exception as failure:
            error = failure
        for write in writes:
            write.is_done, write.error = True, error
        if error is None or isinstance(error, sqlite3.OperationalError):
            self._note_health(db, error)
        return error is None

    def _note_health(self, db: sqlite3.Connection, error: Exception | None) -> None:
        """Stop waiting on a locked file, or each queued click would wait for all before it."""
        if self._is_failing == (error is not None):
            return
        self._is_failing = error is not None
        db.execute(f"PRAGMA busy_timeout = {0 if error else BUSY_MILLISECONDS}")
        if error:
            log.warning("Moves are refused until %s can be written: %s", self._path, error)
        else:
            log.info("The database can be written again")
