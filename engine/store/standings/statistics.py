"""One person's record in one server."""

import sqlite3
from itertools import groupby
from typing import NamedTuple

from engine.computer import Level
from engine.store.rows import read_as
from engine.store.standings.titles import Title, won_by
from engine.tables.ratings import PROVISIONAL_GAMES

RECENT_GAMES = 5
# To one decimal, rounded in one place so that every screen agrees.
POINTS_PER_DEAL = "round(10.0 * standard_points / standard_deals) / 10"


class RecentGame(NamedTuple):
    finished_at: float
    place: int
    players: int
    total: int
    with_people: bool
    undos: int
    rating_change: int | None  # between the whole numbers that players see


class Statistics(NamedTuple):
    games: int
    wins: int
    moons: int
    queens: int
    standard_deals: int
    points_per_deal: float | None
    games_with_people: int
    best_streak: int
    recent: list[RecentGame]
    ratings: tuple[float, ...]  # before the first rated game, then after each
    is_provisional: bool
    against_computers: dict[Level, tuple[int, int]]  # wins and games alone, at the levels tried
    titles: list[Title]


def statistics(db: sqlite3.Connection, place_id: int, user_id: int) -> Statistics | None:
    """Return someone's figures, or None if they have not finished a game here."""
    games = db.execute(
        "SELECT * FROM results WHERE user_id = ? AND place_id = ? ORDER BY finished_at, table_id",
        (user_id, place_id),
    ).fetchall()
    if not games:
        return None
    sums = db.execute(
        f"SELECT *, {POINTS_PER_DEAL} AS points_per_deal FROM ("
        " SELECT sum(games) AS games, sum(wins) AS wins, sum(moons) AS moons,"
        " sum(queens) AS queens, sum(standard_deals) AS standard_deals,"
        " sum(standard_points) AS standard_points FROM standings"
        " WHERE place_id = ? AND period = 'all' AND with_people IN (0, 1) AND user_id = ?)",
        (place_id, user_id),
    ).fetchone()
    streaks = [len(list(run)) for won, run in groupby(game["won"] for game in games) if won]
    rated = [game for game in games if game["rating_after"] is not None]
    return read_as(
        Statistics,
        sums,
        games_with_people=sum(game["with_people"] for game in games),
        best_streak=max(streaks, default=0),
        recent=[_recent(db, game) for game in reversed(games[-RECENT_GAMES:])],
        ratings=(
            *(game["rating_before"] for game in rated[:1]),
            *(game["rating_after"] for game in rated),
        ),
        is_provisional=len(rated) <= PROVISIONAL_GAMES,
        against_computers=_against_computers(db, place_id, user_id),
        titles=won_by(db, place_id, user_id),
    )


def _against_computers(
    db: sqlite3.Connection, place_id: int, user_id: int
) -> dict[Level, tuple[int, int]]:
    found = db.execute(
        "SELECT json_extract(setup, '$.computers') AS level, sum(won) AS wins, count(*) AS games"
        " FROM results JOIN tables ON id = table_id"
        " WHERE user_id = ? AND results.place_id = ? AND NOT with_people GROUP BY level",
        (user_id, place_id),
    )
    by_level = {row["level"]: (row["wins"], row["games"]) for row in found}
    return {level: by_level[level] for level in Level if level in by_level}


def _recent(db: sqlite3.Connection, game: sqlite3.Row) -> RecentGame:
    after = game["rating_after"]
    change = None if after is None else round(after) - round(game["rating_before"])
    query = "SELECT total(undos) FROM tables WHERE id = ?"
    undos = int(db.execute(query, (game["table_id"],)).fetchone()[0])
    return read_as(RecentGame, game, undos=undos, rating_change=change)
