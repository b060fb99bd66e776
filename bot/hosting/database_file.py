"""Look at the database from outside the bot, without creating or migrating it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import SetupError
from engine.store import UnusableDatabaseError
from engine.store.file.copying import SIDE_FILES, connect_to
from engine.store.file.schema import check_sqlite

_RESTORE = "Run `hearts restore` to choose a backup."
LOW_SPACE_MB = 100


def real_path(path: Path) -> Path:
    """Follow symbolic links, as SQLite does before it names its other files."""
    return Path(os.path.realpath(path))


def identity(path: Path) -> tuple[int, int] | None:
    """Return what tells a file from another that later takes its name, if there is one."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def own_files(database: Path) -> list[Path]:
    """Return the database and the files that go with it."""
    return [Path(f"{real_path(database)}{end}") for end in ("", *SIDE_FILES, ".lock")]


def nearest_folder(database: Path) -> Path:
    """Return the folder that holds the database, or that its folders would be made in."""
    return next(parent for parent in real_path(database).parents if os.path.lexists(parent))


def check_place(database: Path) -> None:
    """Raise `SetupError` unless a bot could keep its database at this path."""
    try:
        if database.is_dir():
            raise SetupError(
                f"HEARTS_DATABASE should be a file, such as {database / 'hearts.db'}, not a folder."
            )
        # Each name would get its own lock and its own write-ahead log, which corrupts the file.
        if database.exists() and database.stat().st_nlink > 1:
            raise SetupError(
                f"The database {database} has a second name (a hard link), so another process "
                "could be using it.\nRemove the other name, or make it a copy."
            )
        if not (folder := nearest_folder(database)).is_dir():
            raise unwritable(database, f"{folder} is not a folder")
        for path in (folder, *own_files(database)):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise unwritable(database, f"{path} is not writable")
    except OSError as error:
        raise unwritable(database, error) from None


def unwritable(database: Path, reason: object) -> SetupError:
    return SetupError(
        f"Cannot use the database {database}: {reason}.\n"
        "Set HEARTS_DATABASE to a file in a folder that this user can write to."
    )


@contextmanager
def reading(database: Path, if_damaged: str = _RESTORE) -> Iterator[sqlite3.Connection]:
    """Open a database that exists, turning whatever goes wrong into a `SetupError`."""
    try:
        # A read-only connection could not remove the -wal and -shm files that opening makes.
        with closing(connect_to(database, "mode=rw")) as db:
            db.execute("PRAGMA query_only = ON")
            yield db
    except UnusableDatabaseError as error:
        raise SetupError(str(error)) from None
    except sqlite3.OperationalError as error:
        raise SetupError(f"Cannot read the database {database}: {error}.") from None
    except sqlite3.Error as error:
        raise SetupError(
            f"{database} is damaged, or is not a database ({error}).\n{if_damaged}"
        ) from None


def refuse_old_sqlite() -> None:
    try:
        check_sqlite()
    except UnusableDatabaseError as error:
        raise SetupError(str(error)) from None


def check_integrity(db: sqlite3.Connection) -> None:
    """Read every page and index, raising as SQLite itself does on meeting damage."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
