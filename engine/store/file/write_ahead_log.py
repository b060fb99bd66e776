"""Whether the -wal file beside a database belongs to it.

SQLite does not ask: it lays the log's pages over whatever file has the name.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from engine.store.file.copying import connect_to

# From SQLite's description of its file formats.
_LOG_HEADER, _FRAME_HEADER = 32, 24
_PAGE_SIZE, _LOG_SALT = slice(8, 12), slice(16, 24)
_SIZE_AFTER_COMMIT, _FRAME_SALT = slice(4, 8), slice(8, 16)
_MODE, _WITHOUT_A_LOG = slice(18, 20), b"\x01\x01"
HEADER_BYTES = _MODE.stop


def beside(database: Path) -> Path:
    return Path(f"{database.resolve()}-wal")


def has_pages(database: Path) -> bool:
    log = beside(database)
    return log.is_file() and log.stat().st_size > _LOG_HEADER


def is_header_of_a_backup(header: bytes) -> bool:
    """A live database keeps a log, and a backup does not."""
    return header[_MODE] == _WITHOUT_A_LOG


def count_commit(db: sqlite3.Connection) -> None:
    db.execute("UPDATE commits SET count = count + 1")


def commits(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(count), 0) FROM commits").fetchall()[0][0])


def is_of_another_file(database: Path) -> bool:
    """Say whether a database was swapped under its log. Nothing may have it open."""
    if not has_pages(database):
        return False
    with database.open("rb") as file:
        if is_header_of_a_backup(file.read(HEADER_BYTES)):
            return True
    try:
        in_file, with_log = _count(database, "immutable=1"), _count(database, "mode=ro")
    except sqlite3.Error:  # an earlier schema, or a crash in the middle of a checkpoint
        return False
    return not 0 <= with_log - in_file <= _commits_in(beside(database))


def _count(database: Path, options: str) -> int:
    with closing(connect_to(database, options)) as db:
        return commits(db)


def _commits_in(log: Path) -> int:
    with log.open("rb") as file:
        header, count = file.read(_LOG_HEADER), 0
        while frame := file.read(_FRAME_HEADER + int.from_bytes(header[_PAGE_SIZE])):
            count += frame[_FRAME_SALT] == header[_LOG_SALT] and any(frame[_SIZE_AFTER_COMMIT])
    return count
