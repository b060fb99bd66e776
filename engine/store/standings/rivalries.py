"""Someone's challenges, and how two people have fared against each other."""

import sqlite3
from typing import NamedTuple

from engine.store.rows import read_as

_TALLY = """
    count(CASE WHEN own.place < other.place THEN 1 END) AS ahead,
    count(CASE WHEN own.place > other.place THEN 1 END) AS behind,
    count(CASE WHEN own.place = other.place THEN 1 END) AS level
"""


class Tally(NamedTuple):
    ahead: int = 0
    behind: int = 0
    level: int = 0


class Rivalry(NamedTuple):
    challenges: int  # that are over, and in which they finished a deal
    challenges_won: int
    in_games: Tally  # against the other, as is the next
    in_challenges: Tally


def rivalry(db: sqlite3.Connection, place_id: int, user_id: int, other_id: int) -> Rivalry:
    who = {"place": place_id, "own": user_id, "other": other_id}
    played, won = db.execute(
        "SELECT count(place), count(CASE WHEN won THEN 1 END) FROM challenge_entrants"
        " CROSS JOIN challenges ON id = challenge_id WHERE user_id = :own AND place_id = :place",
        who,
    ).fetchone()
    if user_id == other_id:
        return Rivalry(played, won, Tally(), Tally())
    games = db.execute(
        f"SELECT {_TALLY} FROM results AS own"
        " CROSS JOIN results AS other ON other.table_id = own.table_id AND other.user_id = :other"
        " CROSS JOIN tables ON id = own.table_id WHERE own.user_id = :own AND own.place_id = :place"
        " AND own.with_people AND other.with_people AND NOT ("
        " json_extract(setup, '$.rules.partners') IS 1"
        " AND (own.seat - other.seat) % (own.players / 2) = 0)",
        who,
    ).fetchone()
    challenges = db.execute(
        f"SELECT {_TALLY} FROM challenge_entrants AS own CROSS JOIN challenge_entrants AS other"
        " ON other.challenge_id = own.challenge_id AND other.user_id = :other"
        " CROSS JOIN challenges ON id = own.challenge_id WHERE own.user_id = :own"
        " AND place_id = :place AND own.finished = deals AND other.finished = deals",
        who,
    ).fetchone()
    return Rivalry(played, won, read_as(Tally, games), read_as(Tally, challenges))
