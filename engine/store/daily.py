"""The daily deal: its cards, who has played it, and its standings."""

import hashlib
import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from engine.rules import Layout
from engine.store.hands import read_hands, write_hands
from engine.store.rows import read_as
from engine.store.standings.members import NAMING
from engine.tables import Refusal, RefusalError, Table

LISTED = 10


class Entry(NamedTuple):
    place: int
    user_id: int  # below 0 for a score that someone who was erased has left
    name: str
    username: str
    has_namesake: bool
    score: int
    streak: int  # days in a row played, up to this one


class DailyResult(NamedTuple):
    place: int
    people: int
    streak: int


class Standings(NamedTuple):
    day: str
    leaders: list[Entry]
    own: Entry | None
    people: int
    scores: tuple[int, ...] = ()  # everyone's, lowest first


def layout(db: sqlite3.Connection, place_id: int, day: str, fresh: Layout) -> Layout:
    """Return a day's cards. The first request's `fresh` become them, so nothing predicts them."""
    db.execute(
        "INSERT OR IGNORE INTO daily_deals VALUES (?, ?, ?)",
        (place_id, day, write_hands(fresh.hands)),
    )
    row = db.execute(
        "SELECT hands FROM daily_deals WHERE place_id = ? AND day = ?", (place_id, day)
    ).fetchone()
    return Layout(read_hands(row[0]))


def table_id(db: sqlite3.Connection, place_id: int, day: str, user_id: int) -> int | None:
    row = db.execute(
        "SELECT table_id FROM daily_entries WHERE place_id = ? AND day = ? AND user_id = ?",
        (place_id, day, user_id),
    ).fetchone()
    return row[0] if row else None


def enter(db: sqlite3.Connection, table: Table) -> None:
    mark = hashlib.sha256(repr((_key(table), table.require_game().deal.layout)).encode()).digest()
    if not db.execute(
        "INSERT OR IGNORE INTO daily_marks VALUES (?, ?)", (table.day, mark)
    ).rowcount:
        raise RefusalError(Refusal.DAILY_PLAYED)
    db.execute(
        "INSERT INTO daily_entries (place_id, day, user_id, table_id) VALUES (?, ?, ?, ?)",
        (*_key(table), table.id),
    )


def finish(db: sqlite3.Connection, table: Table) -> None:
    db.execute(
        "UPDATE daily_entries SET score = ? WHERE place_id = ? AND day = ? AND user_id = ?",
        (table.require_game().totals[0], *_key(table)),
    )


def set_shared(db: sqlite3.Connection, table: Table, *, is_shared: bool) -> bool:
    """Note whether a result has been posted, and return whether that is a change."""
    changed = db.execute(
        "UPDATE daily_entries SET is_shared = ?"
        " WHERE place_id = ? AND day = ? AND user_id = ? AND is_shared != ?",
        (is_shared, *_key(table), is_shared),
    )
    return changed.rowcount > 0


def standings(db: sqlite3.Connection, place_id: int, day: str, user_id: int) -> Standings:
    rows = db.execute(
        f"SELECT rank() OVER (ORDER BY score) AS place, user_id, {NAMING}, score"
        " FROM daily_entries LEFT JOIN members USING (place_id, user_id)"
        " WHERE place_id = ? AND day = ? AND score IS NOT NULL AND (name NOT NULL OR user_id < 0)"
        " ORDER BY score, table_id",
        (place_id, day),
    ).fetchall()

    def entry(row: sqlite3.Row) -> Entry:
        streak = _streak(db, place_id, day, row["user_id"])
        return read_as(Entry, row, name=row["name"] or "", streak=streak)

    own = next((entry(row) for row in rows if row["user_id"] == user_id), None)
    scores = tuple(row["score"] for row in rows)
    return Standings(day, [entry(row) for row in rows[:LISTED]], own, len(rows), scores)


def result(db: sqlite3.Connection, table: Table) -> DailyResult | None:
    """Return where a finished daily deal stands just now, or None after a reset."""
    place_id, day, user_id = _key(table)
    found = standings(db, place_id, day or "", user_id or 0)
    return found.own and DailyResult(found.own.place, found.people, found.own.streak)


def _streak(db: sqlite3.Connection, place_id: int, day: str, user_id: int) -> int:
    rows = db.execute(
        "SELECT day FROM daily_entries WHERE user_id = ? AND place_id = ? AND day <= ?"
        " AND score IS NOT NULL ORDER BY day DESC",
        (user_id, place_id, day),
    )
    streak = 0
    for (played,) in rows:
        if date.fromisoformat(played) != date.fromisoformat(day) - timedelta(days=streak):
            break
        streak += 1
    return streak


def _key(table: Table) -> tuple[int, str | None, int | None]:
    person = table.seats[0].person
    return table.place.id, table.day, person.id if person else None
