"""Who has asked to be forgotten, as hashes, so that restoring a backup cannot bring them back."""

import hashlib
import re
import secrets
import sqlite3
from collections.abc import Collection

# Each request is a mark: the person's hash, and a random part that tells it from their others.
# They are kept among the facts, which every schema has.
MARK = re.compile(r"forgotten:([0-9a-f]{24}):[0-9a-f]{8}")


def note(db: sqlite3.Connection, user_id: int) -> None:
    add(db, [f"forgotten:{_hash(user_id)}:{secrets.token_hex(4)}"])


def add(db: sqlite3.Connection, new_marks: Collection[str]) -> None:
    db.executemany("REPLACE INTO facts VALUES (?, '')", [(mark,) for mark in new_marks])


def marks(db: sqlite3.Connection) -> set[str]:
    return {row[0] for row in db.execute("SELECT name FROM facts WHERE name GLOB 'forgotten:*'")}


def people_marked(db: sqlite3.Connection, by: Collection[str]) -> set[int]:
    """Find those in a database of any schema whom some marks name."""
    hashes = {named[1] for mark in by if (named := MARK.fullmatch(mark))}
    return {it for it in _everyone(db) if _hash(it) in hashes} if hashes else set()


def people_unnamed(backup: sqlite3.Connection, later: sqlite3.Connection) -> set[int]:
    """Find requests made before there were marks: nothing else unnames a finished game's seat."""
    seats = (
        "SELECT id, opened_at, number, user_id FROM tables JOIN seats ON table_id = id"
        " WHERE stage = 'finished' AND founders > 1 AND user_id IS "
    )
    nameless = {tuple(row[:3]) for row in later.execute(seats + "NULL")}
    return {row[3] for row in backup.execute(seats + "NOT NULL") if tuple(row[:3]) in nameless}


def _everyone(db: sqlite3.Connection) -> set[int]:
    columns = db.execute(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table'"
        " AND c.name IN ('user_id', 'moderator_id', 'removed_by', 'opener_id', 'closed_by')"
    ).fetchall()
    queries = (f'SELECT DISTINCT {column} FROM "{table}"' for table, column in columns)
    return {row[0] for query in queries for row in db.execute(query)} - {None}


def _hash(user_id: int) -> str:
    return hashlib.blake2s(str(user_id).encode(), digest_size=12, person=b"Hearts").hexdigest()
