"""The language of each person and each server."""

import sqlite3
from typing import NamedTuple

from engine.store.rows import read_as


class Language(NamedTuple):
    reported: str | None = None  # by Discord, when it was last asked
    chosen: str | None = None

    @property
    def code(self) -> str | None:
        return self.chosen or self.reported


_COLUMNS = "locale AS reported, language AS chosen"


def of_person(db: sqlite3.Connection, user_id: int) -> Language:
    query = f"SELECT {_COLUMNS} FROM people WHERE user_id = ?"
    return read_as(Language, db.execute(query, (user_id,)).fetchone())


def of_servers(db: sqlite3.Connection) -> dict[int, Language]:
    query = f"SELECT place_id, {_COLUMNS} FROM servers WHERE coalesce(locale, language) NOT NULL"
    return {row["place_id"]: read_as(Language, row) for row in db.execute(query)}


def set_for_person(db: sqlite3.Connection, user_id: int, language: Language) -> None:
    db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
    db.execute("UPDATE people SET locale = ?, language = ? WHERE user_id = ?", (*language, user_id))


def set_for_server(db: sqlite3.Connection, place_id: int, language: Language) -> None:
    db.execute("INSERT OR IGNORE INTO servers (place_id) VALUES (?)", (place_id,))
    query = "UPDATE servers SET locale = ?, language = ? WHERE place_id = ?"
    db.execute(query, (*language, place_id))
