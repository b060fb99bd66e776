"""Messages that are worded and wait to be sent, once each."""

import sqlite3
from typing import NamedTuple

from engine.store import rows


class Owed(NamedTuple):
    place_id: int
    user_id: int | None  # it goes to them by DM and, failing that, to the channel
    channel_id: int | None
    message: str
    expires_at: float
    tried_at: float | None = None  # of a request that may have landed
    id: int | None = None


def add(db: sqlite3.Connection, owed: Owed) -> int:
    return rows.insert(db, "owed_messages", owed._asdict())


def waiting(db: sqlite3.Connection) -> list[Owed]:
    return [rows.read_as(Owed, it) for it in db.execute("SELECT * FROM owed_messages ORDER BY id")]


def get(db: sqlite3.Connection, owed_id: int) -> Owed | None:
    row = db.execute("SELECT * FROM owed_messages WHERE id = ?", (owed_id,)).fetchone()
    return rows.read_as(Owed, row) if row else None


def note_try(db: sqlite3.Connection, owed_id: int, when: float | None) -> None:
    db.execute("UPDATE owed_messages SET tried_at = ? WHERE id = ?", (when, owed_id))


def delete(db: sqlite3.Connection, owed_id: int) -> None:
    db.execute("DELETE FROM owed_messages WHERE id = ?", (owed_id,))
