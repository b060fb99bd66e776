"""One running bot to a database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError

_PATIENCE_SECONDS = 1  # for a process that is just dying


def lock_path(database: Path) -> Path:
    """Return the same file for every relative path or symbolic link to a database."""
    return Path(f"{os.path.realpath(database)}.lock")


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold a lock that the operating system releases however the process ends."""
    path = lock_path(database)
    lock = FileLock(path, timeout=_PATIENCE_SECONDS)
    try:
        _refuse_unlockable(database)
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another Hearts process is already running on the database {database}.\n"
            "Stop it first, or give this one its own HEARTS_DATABASE and its own token."
        ) from None
    except OSError as error:
        raise SetupError(
            f"Cannot use the database {database}: {error}.\n"
            "Set HEARTS_DATABASE to a file in a folder that this user can write to."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _refuse_unlockable(database: Path) -> None:
    if database.is_dir():
        raise SetupError(
            f"HEARTS_DATABASE should be a file, such as {database / 'hearts.db'}, not a folder."
        )
    # Each name would get its own lock and its own write-ahead log, which corrupts the file.
    if database.exists() and database.stat().st_nlink > 1:
        raise SetupError(
            f"The database {database} has a second name (a hard link), so another process could "
            "be using it.\nRemove the other name, or make it a copy."
        )
