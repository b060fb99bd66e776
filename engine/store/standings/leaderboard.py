"""A server's standings, a page at a time."""

import sqlite3
from enum import StrEnum
from typing import NamedTuple

from engine.store.rows import read_as
from engine.store.standings.members import NAMING
from engine.store.standings.periods import Period
from engine.store.standings.statistics import POINTS_PER_DEAL
from engine.tables.ratings import PROVISIONAL_GAMES, STARTING_RATING

PAGE_SIZE = 10
MIN_STANDARD_DEALS = 20


class Order(StrEnum):
    RATING = "rating"
    WINS = "wins"
    POINTS = "points"
    MOONS = "moons"


class Request(NamedTuple):
    order: Order = Order.RATING
    period: Period = Period.ALL
    page: int = 0


class Row(NamedTuple):
    place: int
    user_id: int
    name: str
    username: str
    has_namesake: bool
    games: int
    wins: int
    moons: int
    points_per_deal: float | None
    standard_deals: int
    rating: int | None  # for a week or a month, the rating gained in it
    is_provisional: bool


class Section(NamedTuple):
    rows: list[Row]
    own: Row | None  # the asker's, wherever it stands
    people: int


class Page(NamedTuple):
    request: Request
    pages: int
    with_people: Section
    with_computers: Section


_POINTS = f"CASE WHEN standard_deals >= {MIN_STANDARD_DEALS} THEN {POINTS_PER_DEAL} END"
_RATING = f"round({STARTING_RATING} + rating_gain)"
_GAIN_IN = (
    "coalesce((SELECT rating_gain FROM standings WHERE place_id = own.place_id AND period = {}"
    " AND with_people = own.with_people AND user_id = own.user_id), 0)"
)
_GAIN_AT_END = _GAIN_IN.format("'all'") + " - " + _GAIN_IN.format(":next")
# The rating shown at the period's end less the one at its start, which is how results add up.
_RATING_GAINED = f"round({_GAIN_AT_END}) - round({_GAIN_AT_END} - own.rating_gain)"
# Only the figure that a line shows decides its place, so equal figures share one.
_ORDER_BY = {
    Order.RATING: "rating DESC NULLS LAST, CASE WHEN rating IS NULL THEN wins END DESC",
    Order.WINS: "wins DESC",
    Order.POINTS: "points NULLS LAST, CASE WHEN points IS NULL THEN standard_deals END DESC",
    Order.MOONS: "moons DESC",
}


def page(db: sqlite3.Connection, place_id: int, user_id: int, request: Request, now: float) -> Page:
    """Return a page of both sections. A page past the end gives the last."""
    period = request.period.key(now)
    sizes = dict(
        db.execute(
            "SELECT with_people, count(*) FROM standings WHERE place_id = ? AND period = ?"
            " GROUP BY with_people",
            (place_id, period),
        ).fetchall()
    )
    pages = -(-max(sizes.values(), default=1) // PAGE_SIZE)
    request = request._replace(page=max(0, min(request.page, pages - 1)))
    later = request.period.next and request.period.next.key(now)
    asked = {"guild": place_id, "period": period, "next": later, "user": user_id}
    sections = [
        _section(db, asked | {"people": with_people}, request, sizes.get(with_people, 0))
        for with_people in (True, False)
    ]
    return Page(request, pages, *sections)


def _section(
    db: sqlite3.Connection, asked: dict[str, object], request: Request, size: int
) -> Section:
    order_by = _ORDER_BY[request.order]
    rating = _RATING if request.period is Period.ALL else _RATING_GAINED
    first = request.page * PAGE_SIZE
    found = db.execute(
        f"""
        WITH figures AS (
            SELECT user_id, games, wins, moons, standard_deals, {_POINTS} AS points,
                   CASE WHEN rated_games THEN CAST({rating} AS INTEGER) END AS rating
            FROM standings AS own
            WHERE place_id = :guild AND period = :period AND with_people = :people
            LIMIT -1 OFFSET 0  -- or SQLite works each figure out again for every use of it
        ), ranked AS (
            SELECT *, rank() OVER (ORDER BY {order_by}) AS place,
                   row_number() OVER (ORDER BY {order_by}, games, user_id) AS line
            FROM figures
        )
        SELECT ranked.*, {NAMING}, points AS points_per_deal,
               rated_games <= {PROVISIONAL_GAMES} AS is_provisional FROM ranked
        CROSS JOIN members ON members.place_id = :guild AND members.user_id = ranked.user_id
        WHERE line BETWEEN :first + 1 AND :first + {PAGE_SIZE} OR ranked.user_id = :user
        ORDER BY line
        """,
        asked | {"first": first},
    ).fetchall()
    rows = {row["line"]: read_as(Row, row) for row in found}
    return Section(
        rows=[row for line, row in rows.items() if first < line <= first + PAGE_SIZE],
        own=next((row for row in rows.values() if row.user_id == asked["user"]), None),
        people=size,
    )
