"""Copying a database while it is in use, and checking one for damage."""

import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

Step = Callable[[float], None]  # is told the share done, and may raise to give up

SIDE_FILES = ("-wal", "-shm", "-journal")
_PAGES_A_STEP = 2500  # 10 MB
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_INSTRUCTIONS_A_STEP = 1_000_000


def connect_to(path: Path, options: str = "mode=ro") -> sqlite3.Connection:
    """Open a file that exists. Read-only, it never moves a -wal file's pages into the database."""
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?{options}",
        uri=True,
        timeout=10,
        isolation_level=None,
        check_same_thread=False,
    )


def write_copy(source: sqlite3.Connection, path: Path, step: Step = lambda _: None) -> None:
    """Write a consistent copy as one file that only its owner can read."""
    remove(path)
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as copy:
            # Outside a transaction, each move between two steps would start the copy again.
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
            source.backup(
                copy, pages=_PAGES_A_STEP, progress=lambda _, left, of: step(1 - left / (of or 1))
            )
            copy.execute("PRAGMA journal_mode = DELETE")
    except BaseException:
        remove(path)
        raise
    finally:
        source.rollback()


def move_into_place(finished: Path, destination: Path) -> None:
    """Rename a file, in a way that outlasts a power cut."""
    finished.replace(destination)
    if sys.platform != "win32":
        folder = os.open(destination.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove(path: Path) -> None:
    for end in ("", *SIDE_FILES):
        Path(f"{path}{end}").unlink(missing_ok=True)


def size_of(db: sqlite3.Connection) -> int:
    pages, size = (db.execute(f"PRAGMA {it}").fetchone()[0] for it in ("page_count", "page_size"))
    return int(pages * size)


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES


def is_intact(
    path: Path, should_stop: Callable[[], bool] = lambda: False, *, with_indexes: bool = True
) -> bool:
    """Read every page and, several times more slowly, compare each index with its table."""
    try:
        with closing(connect_to(path)) as db:
            db.set_progress_handler(should_stop, _INSTRUCTIONS_A_STEP)
            check = "integrity_check" if with_indexes else "quick_check"
            return bool(db.execute(f"PRAGMA {check}(1)").fetchall()[0][0] == "ok")
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def was_ever_used(db: sqlite3.Connection) -> bool:
    """Say whether a database has had a table, or holds anyone's settings."""
    if not db.execute("PRAGMA user_version").fetchone()[0]:
        return False
    names = ("sqlite_sequence WHERE seq > 0", "people", "servers")
    return any(db.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchall() for name in names)
