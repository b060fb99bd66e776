"""The coach's reviews, kept once made."""

import json
import sqlite3

from engine.computer import Mistake
from engine.rules import cards, codes


def get(db: sqlite3.Connection, table_id: int, user_id: int) -> tuple[Mistake, ...] | None:
    row = db.execute(
        "SELECT mistakes FROM reviews WHERE table_id = ? AND user_id = ?", (table_id, user_id)
    ).fetchone()
    if row is None:
        return None
    return tuple(
        Mistake(deal, play, cards(chosen), cards(better), cost)
        for deal, play, chosen, better, cost in json.loads(row[0])
    )


def put(db: sqlite3.Connection, table_id: int, user_id: int, found: tuple[Mistake, ...]) -> None:
    """Keep a review, unless its owner was forgotten while it was being made."""
    rows = [(it.deal, it.play, codes(it.chosen), codes(it.better), it.cost) for it in found]
    db.execute(
        "REPLACE INTO reviews SELECT table_id, user_id, ? FROM seats"
        " WHERE table_id = ? AND user_id = ?",
        (json.dumps(rows), table_id, user_id),
    )
