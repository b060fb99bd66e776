"""The language of each person and each server."""

import sqlite3
from typing import NamedTuple


class Language(NamedTuple):
    reported: str | None = None  # by Discord, when it was last asked
    chosen: str | None = None

    @property
    def code(self) -> str | None:
        return self.chosen or self.reported


def of_person(db: sqlite3.Connection, user_id: int) -> Language:
    row = db.execute("SELECT locale, language FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return Language(*(row or ()))


def of_servers(db: sqlite3.Connection) -> dict[int, Language]:
    query = (
        "SELECT guild_id, locale, language FROM servers WHERE coalesce(locale, language) NOT NULL"
    )
    return {guild_id: Language(*codes) for guild_id, *codes in db.execute(query)}


def set_for_person(db: sqlite3.Connection, user_id: int, language: Language) -> None:
    db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
    db.execute("UPDATE people SET locale = ?, language = ? WHERE user_id = ?", (*language, user_id))


def set_for_server(db: sqlite3.Connection, guild_id: int, language: Language) -> None:
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))
    query = "UPDATE servers SET locale = ?, language = ? WHERE guild_id = ?"
    db.execute(query, (*language, guild_id))
