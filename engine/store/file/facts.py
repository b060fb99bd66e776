"""The process's own notes."""

import sqlite3

COMMAND_IDS = "command_ids"  # JSON, by name


def get(db: sqlite3.Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put(db: sqlite3.Connection, name: str, value: str) -> None:
    db.execute("REPLACE INTO facts VALUES (?, ?)", (name, value))


def names(db: sqlite3.Connection, prefix: str) -> list[str]:
    query = "SELECT name FROM facts WHERE instr(name, ?) = 1 ORDER BY name"
    return [row[0] for row in db.execute(query, (prefix,))]


def delete(db: sqlite3.Connection, name: str) -> None:
    db.execute("DELETE FROM facts WHERE name = ?", (name,))
