"""Champions of months and of tournaments."""

import sqlite3
from typing import NamedTuple

from engine.store.file import facts
from engine.store.rows import read_as
from engine.store.standings.members import NAMING
from engine.store.standings.periods import Period, month_span

FEWEST_RATED_GAMES = 5  # in a month, for its champion
PAGE_SIZE = 15
_DECIDED_THROUGH = "months_decided_through"


class Title(NamedTuple):
    place_id: int
    won_at: float
    month: str  # empty for a tournament
    user_id: int
    size: int  # their rated games in the month, or the people in the tournament
    announce_in: int | None = None
    name: str = ""
    username: str = ""
    has_namesake: bool = False


class Hall(NamedTuple):
    titles: list[Title]  # newest first
    page: int
    pages: int


def award(db: sqlite3.Connection, title: Title, known_in: int | None = None) -> None:
    """Store a title. `known_in` is a channel that needs no announcement of it."""
    db.execute(
        "INSERT OR IGNORE INTO titles (place_id, won_at, month, user_id, size, announce_in)"
        " SELECT ?, ?, ?, user_id, ?,"
        " (SELECT nullif(champions_channel_id, ?) FROM servers WHERE place_id = members.place_id)"
        " FROM members WHERE place_id = ? AND user_id = ?",
        (*title[:3], title.size, known_in, title.place_id, title.user_id),
    )


def undecided_months(db: sqlite3.Connection, now: float) -> list[tuple[int, str]] | None:
    """List the servers and ended months that may have a champion, or None if all are decided."""
    since, last = facts.get(db, _DECIDED_THROUGH) or "", Period.LAST_MONTH.key(now)
    if since >= last:
        return None
    rows = db.execute(
        "SELECT DISTINCT place_id, period FROM standings"
        " WHERE period GLOB '????-[01]?' AND period > ? AND period <= ? AND rated_games >= ?",
        (since, last, FEWEST_RATED_GAMES),
    )
    return [(place_id, month) for place_id, month in rows]


def note_decided(db: sqlite3.Connection, now: float) -> None:
    facts.put(db, _DECIDED_THROUGH, Period.LAST_MONTH.key(now))


def best_of_month(db: sqlite3.Connection, place_id: int, month: str) -> Title | None:
    """Find who finished ahead of the largest share of their opponents, a tie counting half."""
    start, end = month_span(month)
    row = db.execute(
        """
        SELECT own.user_id, count(*) AS size FROM standings CROSS JOIN results AS own
        ON own.user_id = standings.user_id AND own.place_id = standings.place_id
        WHERE standings.place_id = ? AND period = ? AND standings.with_people = 1
        AND rated_games >= ? AND finished_at >= ? AND finished_at < ? AND rating_after IS NOT NULL
        GROUP BY own.user_id HAVING max(share) > 0
        ORDER BY round(avg(share), 9) DESC, count(*) DESC, max(rating_gain) DESC LIMIT 1
        """,
        (place_id, month, FEWEST_RATED_GAMES, start, end),
    ).fetchone()
    return Title(place_id, end, month, row["user_id"], row["size"]) if row else None


def to_announce(db: sqlite3.Connection) -> list[Title]:
    return _titles(db, "announce_in IS NOT NULL")


def note_announced(db: sqlite3.Connection, title: Title) -> None:
    query = "UPDATE titles SET announce_in = NULL WHERE place_id = ? AND won_at = ? AND month = ?"
    db.execute(query, title[:3])


def hall(db: sqlite3.Connection, place_id: int, page: int) -> Hall:
    count = db.execute("SELECT count(*) FROM titles WHERE place_id = ?", (place_id,)).fetchone()[0]
    pages = max(1, -(-count // PAGE_SIZE))
    page = max(0, min(page, pages - 1))
    newest = "place_id = ? ORDER BY won_at DESC LIMIT ? OFFSET ?"
    return Hall(_titles(db, newest, place_id, PAGE_SIZE, page * PAGE_SIZE), page, pages)


def won_by(db: sqlite3.Connection, place_id: int, user_id: int) -> list[Title]:
    return _titles(db, "user_id = ? AND place_id = ? ORDER BY won_at DESC", user_id, place_id)


def _titles(db: sqlite3.Connection, where: str, *values: int) -> list[Title]:
    query = f"SELECT titles.*, {NAMING} FROM titles CROSS JOIN members USING (place_id, user_id)"
    return [read_as(Title, row) for row in db.execute(f"{query} WHERE {where}", values)]
