"""Someone's finished games and challenges in one place."""

import sqlite3
from typing import NamedTuple

from engine.store import rows

PAGE_SIZE = 5


class Played(NamedTuple):
    """`id` and `opened_at` are its table's or, for a challenge of several deals, its own."""

    id: int
    opened_at: float
    kind: str  # game, daily, challenge or deal
    finished_at: float
    points: int
    place: int | None = None
    players: int | None = None
    with_people: bool = False
    undos: int = 0
    deals: int = 1  # finished, or which one
    out_of: int = 1


class Page(NamedTuple):
    played: list[Played]
    page: int
    pages: int


_EVERYTHING = """
    SELECT id, opened_at, 'game' AS kind, finished_at, total AS points, place, players,
        with_people, undos, 1 AS deals, 1 AS out_of
    FROM results CROSS JOIN tables ON id = table_id
    WHERE user_id = :who AND results.place_id = :place
    UNION ALL
    SELECT CASE WHEN day IS NULL THEN it.id ELSE tables.id END,
        CASE WHEN day IS NULL THEN it.opened_at ELSE tables.opened_at END,
        CASE WHEN day IS NULL THEN 'challenge' ELSE 'daily' END,
        max(turn_started), sum(score), place,
        CASE WHEN place NOT NULL THEN
            (SELECT count(place) FROM challenge_entrants WHERE challenge_id = it.id) END,
        1, 0, count(*), it.deals
    FROM challenge_scores AS own CROSS JOIN challenges AS it ON it.id = own.challenge_id
    CROSS JOIN challenge_entrants USING (challenge_id, user_id)
    CROSS JOIN tables ON tables.id = own.table_id
    WHERE own.user_id = :who AND it.place_id = :place AND score NOT NULL
    AND (finished = it.deals OR phase != 'open' OR is_removed) GROUP BY it.id
"""
_DEALS = """
    SELECT id, opened_at, 'deal' AS kind, turn_started AS finished_at, score AS points,
        deal AS deals
    FROM challenge_scores CROSS JOIN tables ON id = table_id
    WHERE user_id = :who AND challenge_id = :challenge AND score NOT NULL
"""


def page(db: sqlite3.Connection, place_id: int, user_id: int, number: int) -> Page:
    asked = {"who": user_id, "place": place_id}
    return _page(db, _EVERYTHING, "finished_at DESC, id DESC", asked, number)


def deals_of(db: sqlite3.Connection, challenge_id: int, user_id: int, number: int) -> Page:
    return _page(db, _DEALS, "deals", {"who": user_id, "challenge": challenge_id}, number)


def _page(db: sqlite3.Connection, query: str, order: str, asked: dict[str, int], at: int) -> Page:
    pages = -(-db.execute(f"SELECT count(*) FROM ({query})", asked).fetchone()[0] // PAGE_SIZE)
    at = max(0, min(at, pages - 1))
    some = f"SELECT * FROM ({query}) ORDER BY {order} LIMIT {PAGE_SIZE} OFFSET {at * PAGE_SIZE}"
    return Page([rows.read_as(Played, row) for row in db.execute(some, asked)], at, pages)
