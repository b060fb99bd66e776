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
_RATING_GAINED = (
    "(SELECT round(at_end) - round(at_end - own.rating_gain)"
    f" FROM (SELECT {_GAIN_AT_END} AS at_end))"
)
# Lowest first. Only the figure that a line shows decides its place, so equal figures share one,
# and those who lack it come after all the rest.
_RANKED_BY = {
    Order.RATING: "coalesce(-rating, 1e9 - wins)",
    Order.WINS: "-wins",
    Order.POINTS: "coalesce(points, 1e9 - standard_deals)",
    Order.MOONS: "-moons",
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
    rating = _RATING if request.period is Period.ALL else _RATING_GAINED
    # Counting who is ahead of a few lines is much quicker than giving everyone a rank().
    found = db.execute(
        f"""
        WITH figures AS (
            SELECT user_id, games, wins, moons, standard_deals, {_POINTS} AS points,
                   CASE WHEN rated_games THEN CAST({rating} AS INTEGER) END AS rating
            FROM standings AS own
            WHERE place_id = :guild AND period = :period AND with_people = :people
            LIMIT -1 OFFSET 0  -- or SQLite works each figure out again for every use of it
        ), ranked AS (
            SELECT *, {_RANKED_BY[request.order]} AS score FROM figures LIMIT -1 OFFSET 0
        ), shown AS (
            SELECT *, 1 AS is_on_page FROM (
                SELECT * FROM ranked ORDER BY score, games, user_id LIMIT {PAGE_SIZE} OFFSET :first
            )
            UNION ALL SELECT *, 0 FROM ranked WHERE user_id = :user
        )
        SELECT shown.*, {NAMING}, points AS points_per_deal,
               (SELECT 1 + count(*) FROM ranked WHERE score < shown.score) AS place,
               rated_games <= {PROVISIONAL_GAMES} AS is_provisional FROM shown
        CROSS JOIN members ON members.place_id = :guild AND members.user_id = shown.user_id
        ORDER BY score, games, shown.user_id
        """,
        asked | {"first": request.page * PAGE_SIZE},
    ).fetchall()
    return Section(
        rows=[read_as(Row, row) for row in found if row["is_on_page"]],
        own=next((read_as(Row, row) for row in found if not row["is_on_page"]), None),
        people=size,
    )
