"""One running bot to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.database_file import check_place, real_path, unwritable
from bot.errors import SetupError

PATIENCE_SECONDS = 1  # for a process that is just dying


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold a lock that the operating system releases however the process ends."""
    check_place(database)
    path = Path(f"{real_path(database)}.lock")
    lock = FileLock(path, timeout=PATIENCE_SECONDS)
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
