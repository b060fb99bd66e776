"""Keep a second bot from running on the same database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.database_file import check_place, real_path, unwritable
from bot.errors import SetupError

TIMEOUT_SECONDS = 1  # lets a process that is exiting release the lock


@contextmanager
def exclusive_lock(database: Path) -> Iterator[None]:
    """Hold a lock that the operating system releases however the process ends."""
    check_place(database)
    path = Path(f"{real_path(database)}.lock")
    lock = FileLock(path, timeout=TIMEOUT_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another Hearts process is already running on the database {database}.\n"
            "Stop it first, or give this one its own HEARTS_DATABASE and its own token."
        ) from None
    except OSError as error:
        raise unwritable(database, error) from None
    try:
        yield
    finally:
        lock.release()
