"""The role that a server's reigning champion wears: who should have it, and who has."""

import sqlite3
from typing import NamedTuple

from engine.store import rows, servers

# A title that has been erased does not hand the role back to the champion before.
_WITH_CHAMPION = """
    SELECT own.*, titles.user_id AS champion_id, titles.won_at AS champion_since
    FROM champion_roles AS own LEFT JOIN titles ON titles.place_id = own.place_id
    AND titles.won_at >= own.won_at
    AND titles.won_at = (SELECT max(won_at) FROM titles WHERE place_id = own.place_id)
"""


class ChampionRole(NamedTuple):
    place_id: int
    role_id: int | None = None
    moderator_id: int | None = None
    given_id: int | None = None  # the role that the bot last gave,
    user_id: int | None = None  # and to whom
    is_reported: bool = False
    champion_id: int | None = None
    champion_since: float | None = None

    @property
    def is_to_be_taken(self) -> bool:
        worn = (self.given_id, self.user_id)
        return self.user_id is not None and worn != (self.role_id, self.champion_id)

    @property
    def is_to_be_given(self) -> bool:
        return bool(self.role_id and self.champion_id) and self.user_id is None


def get(db: sqlite3.Connection, place_id: int) -> ChampionRole:
    row = db.execute(f"{_WITH_CHAMPION} WHERE own.place_id = ?", (place_id,)).fetchone()
    return rows.read_as(ChampionRole, row, place_id=place_id)


def to_move(db: sqlite3.Connection) -> list[ChampionRole]:
    found = (rows.read_as(ChampionRole, row) for row in db.execute(_WITH_CHAMPION))
    return [it for it in found if it.is_to_be_taken or it.is_to_be_given]


def choose(db: sqlite3.Connection, place_id: int, role_id: int | None, by: int | None) -> None:
    servers.note_use(db, place_id)
    db.execute("INSERT OR IGNORE INTO champion_roles (place_id) VALUES (?)", (place_id,))
    db.execute(
        "UPDATE champion_roles SET role_id = ?, moderator_id = ?, is_reported = 0"
        " WHERE place_id = ?",
        (role_id, by, place_id),
    )


def note_given(db: sqlite3.Connection, role: ChampionRole) -> None:
    db.execute(
        "UPDATE champion_roles SET given_id = :role_id, user_id = :champion_id,"
        " won_at = :champion_since, is_reported = 0 WHERE place_id = :place_id",
        role._asdict(),
    )


def note_taken(db: sqlite3.Connection, place_id: int) -> None:
    query = "UPDATE champion_roles SET given_id = NULL, user_id = NULL WHERE place_id = ?"
    db.execute(query, (place_id,))


def note_stuck(db: sqlite3.Connection, place_id: int) -> None:
    """Note that trouble has been reported. The id of a wearer who was erased goes regardless."""
    db.execute("UPDATE champion_roles SET is_reported = 1 WHERE place_id = ?", (place_id,))
    db.execute(
        "UPDATE champion_roles AS own SET user_id = NULL WHERE place_id = ? AND NOT EXISTS"
        " (SELECT 1 FROM members WHERE place_id = own.place_id AND user_id = own.user_id)",
        (place_id,),
    )
