"""Who is kept out of a server's games, and until when. Being forgotten does not lift it."""

import sqlite3
from typing import NamedTuple

from engine.store import rows, servers

MOST_DAYS = 365


class Bar(NamedTuple):
    user_id: int
    ends_at: float


def put(db: sqlite3.Connection, place_id: int, bar: Bar) -> None:
    servers.note_use(db, place_id)
    rows.insert(db, "bars", {"place_id": place_id} | bar._asdict(), "REPLACE")


def lift(db: sqlite3.Connection, place_id: int, user_id: int) -> None:
    db.execute("DELETE FROM bars WHERE place_id = ? AND user_id = ?", (place_id, user_id))


def ends_at(db: sqlite3.Connection, place_id: int, user_id: int, now: float) -> float | None:
    query = "SELECT ends_at FROM bars WHERE place_id = ? AND user_id = ? AND ends_at > ?"
    row = db.execute(query, (place_id, user_id, now)).fetchone()
    return row["ends_at"] if row else None


def in_force(db: sqlite3.Connection, place_id: int, now: float) -> list[Bar]:
    query = "SELECT * FROM bars WHERE place_id = ? AND ends_at > ? ORDER BY ends_at, user_id"
    return [rows.read_as(Bar, row) for row in db.execute(query, (place_id, now))]
