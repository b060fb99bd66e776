"""Keep a second bot from running on the same database."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.hosting.database_file import check_place, identity, real_path, unwritable

TIMEOUT_SECONDS = 1  # lets a process that is exiting release the lock


class AlreadyRunningError(SetupError):
    def __init__(self, database: Path) -> None:
        super().__init__(
            f"Another Hearts process is already running on the database {database}.\n"
            "Stop it first, or give this one its own HEARTS_DATABASE and its own token."
        )


class DatabaseLock:
    """Locks a file beside the database and, since that one can be deleted, the database too."""

    def __init__(self, database: Path, held: ExitStack) -> None:
        self._database = database
        self._absolute = database.absolute()  # the working folder may be deleted
        self._held = held
        self._locked: set[tuple[int, int] | None] = set()

    def renew(self, timeout: float = 0) -> None:
        """Lock whichever of the two files is new."""
        database = real_path(self._absolute)
        beside = Path(f"{database}.lock")
        try:
            if not beside.exists() or identity(beside) not in self._locked:
                beside.parent.mkdir(parents=True, exist_ok=True)
                self._held.enter_context(FileLock(beside, timeout=timeout))
                self._locked.add(identity(beside))
            if database.exists() and identity(database) not in self._locked:
                self._lock_itself(database)
        except (Timeout, BlockingIOError):
            raise AlreadyRunningError(self._database) from None
        except OSError as error:
            raise unwritable(self._database, error) from None

    def release_deleted(self) -> None:
        """Give back the space of a database that has lost its name. Nothing may have it open."""
        self._held.close()
        self._locked.clear()
        self.renew()

    def _lock_itself(self, database: Path) -> None:
        if sys.platform == "linux":  # elsewhere this kind of lock shuts out SQLite's own
            import fcntl

            file = os.open(database, os.O_RDWR)
            self._held.callback(os.close, file)
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1)
                fcntl.lockf(file, fcntl.LOCK_UN, 1)
            except OSError:  # as it does on a network share
                fcntl.flock(file, fcntl.LOCK_UN)
        self._locked.add(identity(database))


@contextmanager
def exclusive_lock(database: Path, *, waits: bool = True) -> Iterator[DatabaseLock]:
    """Hold a lock that the operating system releases however the process ends."""
    check_place(database)
    with ExitStack() as held:
        lock = DatabaseLock(database, held)
        lock.renew(TIMEOUT_SECONDS if waits else 0)
        yield lock
