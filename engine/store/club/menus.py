"""The menus that are kept up to date."""

import sqlite3
from typing import NamedTuple

from engine.store import rows, servers


class Menu(NamedTuple):
    message_id: int
    place_id: int
    channel_id: int
    used_at: float
    shown: str = ""  # a digest of the message, if it is known


def note_use(db: sqlite3.Connection, menu: Menu) -> None:
    servers.note_use(db, menu.place_id)
    rows.insert(db, "menus", menu._asdict(), "INSERT OR IGNORE")
    query = "UPDATE menus SET used_at = :used_at WHERE message_id = :message_id"
    db.execute(query, menu._asdict())


def note_shown(db: sqlite3.Connection, message_id: int, shown: str) -> None:
    db.execute("UPDATE menus SET shown = ? WHERE message_id = ?", (shown, message_id))


def delete(db: sqlite3.Connection, message_id: int) -> None:
    db.execute("DELETE FROM menus WHERE message_id = ?", (message_id,))


def of_server(db: sqlite3.Connection, place_id: int) -> list[Menu]:
    """List the most recently used first."""
    query = "SELECT * FROM menus WHERE place_id = ? ORDER BY used_at DESC, message_id DESC"
    return [rows.read_as(Menu, row) for row in db.execute(query, (place_id,))]


def servers_with_one(db: sqlite3.Connection) -> set[int]:
    return {row["place_id"] for row in db.execute("SELECT DISTINCT place_id FROM menus")}
