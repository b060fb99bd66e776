"""The deals that the coach has gone through for someone, and the positions that it sets them."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from engine.computer.coach.practice import Generated, Theme
from engine.computer.coach.study import Studied
from engine.rules import Cards, cards, codes, write_record
from engine.store import rows

DEALS_STUDIED = 100  # the latest
_COMES_BACK_SECONDS = 24 * 3600


class StoredPuzzle(NamedTuple):
    id: int
    theme: Theme
    given: Cards
    table_id: int | None
    deal: int | None
    play: int | None
    record: str | None
    tries: int


class StudiedDeal(NamedTuple):
    is_usual: bool
    mistakes: list[tuple[Theme, float]]


def unstudied(db: sqlite3.Connection, user_id: int) -> list[tuple[int, int]]:
    """List tables and their deals, the latest first."""
    found = db.execute(
        """
        SELECT table_id, deal FROM (
            SELECT id AS table_id, deals.number AS deal FROM seats
            CROSS JOIN tables ON id = seats.table_id CROSS JOIN deals ON deals.table_id = id
            WHERE user_id = :who AND stage = 'finished' AND kind != 'lesson'
            ORDER BY seats.table_id DESC, deal DESC LIMIT :most
        ) AS own WHERE NOT EXISTS (
            SELECT 1 FROM studied_deals
            WHERE user_id = :who AND table_id = own.table_id AND deal = own.deal
        )
        """,
        {"who": user_id, "most": DEALS_STUDIED},
    )
    return [(row["table_id"], row["deal"]) for row in found]


def add_studied(
    db: sqlite3.Connection,
    user_id: int,
    where: tuple[int, int],
    found: Sequence[Studied],
    *,
    is_played: bool,
    is_usual: bool,
) -> None:
    """Keep what was found in a table's deal, unless its person was forgotten meanwhile."""
    mistakes = json.dumps([(it.theme, it.mistake.cost) for it in found])
    db.execute(
        "REPLACE INTO studied_deals SELECT user_id, table_id, ?, ?, ?, ? FROM seats"
        " WHERE table_id = ? AND user_id = ?",
        (where[1], is_played, is_usual, mistakes, where[0], user_id),
    )
    for each in found:
        add_own(db, user_id, where[0], each)


def studied(db: sqlite3.Connection, user_id: int) -> list[StudiedDeal]:
    """List the latest, oldest first."""
    found = db.execute(
        "SELECT * FROM studied_deals WHERE user_id = ? AND is_played"
        " ORDER BY table_id DESC, deal DESC LIMIT ?",
        (user_id, 2 * DEALS_STUDIED),
    )
    return [
        StudiedDeal(it["is_usual"], [(Theme(of), cost) for of, cost in json.loads(it["mistakes"])])
        for it in reversed(found.fetchall())
    ]


def has_begun(db: sqlite3.Connection, user_id: int) -> bool:
    query = "SELECT 1 FROM puzzles WHERE user_id = :who UNION ALL"
    query += " SELECT 1 FROM studied_deals WHERE user_id = :who LIMIT 1"
    return bool(db.execute(query, {"who": user_id}).fetchall())


def add_own(db: sqlite3.Connection, user_id: int, table_id: int, found: Studied) -> None:
    if found.given is not None:
        db.execute(
            "INSERT OR IGNORE INTO puzzles (user_id, table_id, theme, given, deal, play)"
            " SELECT user_id, table_id, ?, ?, ?, ? FROM seats WHERE table_id = ? AND user_id = ?",
            (found.theme, codes(found.given), *found.mistake[:2], table_id, user_id),
        )


def add_generated(db: sqlite3.Connection, user_id: int, made: Generated, *, is_ahead: bool) -> None:
    """One that was made ahead is dropped if its person has been forgotten meanwhile."""
    if not is_ahead or has_begun(db, user_id):
        row = {"user_id": user_id, "theme": made.theme, "given": codes(made.given)}
        rows.insert(db, "puzzles", row | {"record": json.dumps(write_record(made.game))})


def get(db: sqlite3.Connection, user_id: int, puzzle_id: int) -> StoredPuzzle | None:
    query = "SELECT * FROM puzzles WHERE id = ? AND user_id = ?"
    return _puzzle(db.execute(query, (puzzle_id, user_id)).fetchone())


def next_due(
    db: sqlite3.Connection, user_id: int, theme: Theme | None, now: float
) -> StoredPuzzle | None:
    """Prefer one that was missed, then one from their own games, the latest first."""
    row = db.execute(
        "SELECT * FROM puzzles WHERE user_id = ? AND due_at <= ? AND theme = coalesce(?, theme)"
        " ORDER BY tries = 0, due_at, table_id DESC NULLS LAST, id LIMIT 1",
        (user_id, now, theme),
    ).fetchone()
    return _puzzle(row)


def note_answer(db: sqlite3.Connection, asked: StoredPuzzle, now: float, *, is_right: bool) -> None:
    """Count only the first answer to each asking."""
    db.execute(
        "UPDATE puzzles SET tries = tries + 1, due_at = ? WHERE id = ? AND tries = ?",
        (None if is_right else now + _COMES_BACK_SECONDS, asked.id, asked.tries),
    )
    if is_right and asked.record:
        db.execute(
            "DELETE FROM puzzles WHERE record NOT NULL AND due_at IS NULL AND id != :id"
            " AND user_id = (SELECT user_id FROM puzzles WHERE id = :id)",
            {"id": asked.id},
        )


def drop(db: sqlite3.Connection, puzzle_id: int) -> None:
    db.execute("DELETE FROM puzzles WHERE id = ?", (puzzle_id,))


def _puzzle(row: sqlite3.Row | None) -> StoredPuzzle | None:
    if row is None:
        return None
    return rows.read_as(StoredPuzzle, row, theme=Theme(row["theme"]), given=cards(row["given"]))
