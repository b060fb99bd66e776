"""What is kept about a person across servers."""

import sqlite3
import zlib
from typing import NamedTuple

from engine.store.rows import read_as
from engine.tables import Preferences


class DmChannel(NamedTuple):
    channel_id: int | None = None
    closed_at: float | None = None
    is_expected: bool = False  # they installed the app, or asked for DMs


def preferences(db: sqlite3.Connection, user_id: int) -> Preferences:
    row = db.execute("SELECT * FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return Preferences(**{name: bool(row[name]) for name in Preferences._fields if row})


def set_preferences(db: sqlite3.Connection, user_id: int, chosen: Preferences) -> None:
    db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
    columns = ", ".join(f"{name} = ?" for name in Preferences._fields)
    db.execute(f"UPDATE people SET {columns} WHERE user_id = ?", (*chosen, user_id))


def is_newcomer(db: sqlite3.Connection, user_id: int) -> bool:
    """Say whether someone has never been dealt cards, a lesson's included."""
    query = "SELECT 1 FROM seats JOIN tables ON id = table_id WHERE user_id = ? AND founders > 0"
    return db.execute(query, (user_id,)).fetchone() is None


def has_finished_alone(db: sqlite3.Connection, user_id: int) -> bool:
    query = "SELECT 1 FROM results WHERE user_id = ? AND NOT with_people"
    return db.execute(query, (user_id,)).fetchone() is not None


def dm_channel(db: sqlite3.Connection, user_id: int) -> DmChannel:
    query = (
        "SELECT dm_channel_id AS channel_id, dms_closed_at AS closed_at, expects_dms AS is_expected"
        " FROM people WHERE user_id = ?"
    )
    return read_as(DmChannel, db.execute(query, (user_id,)).fetchone())


def set_dm_channel(db: sqlite3.Connection, user_id: int, channel: DmChannel) -> None:
    """Keep a channel, unless its owner was forgotten while a DM was on its way."""
    db.execute(
        "INSERT OR IGNORE INTO people (user_id)"
        " SELECT user_id FROM seats WHERE user_id = ? LIMIT 1",
        (user_id,),
    )
    db.execute(
        "UPDATE people SET dm_channel_id = ?, dms_closed_at = ? WHERE user_id = ?",
        (*channel[:2], user_id),
    )


def expect_dms(db: sqlite3.Connection, user_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
    db.execute("UPDATE people SET expects_dms = 1 WHERE user_id = ?", (user_id,))


def seats_digest(db: sqlite3.Connection, user_id: int) -> int:
    """Return a number that changes when someone sits down, or is dealt in."""
    counts = db.execute(
        "SELECT count(*), total(founders > 0), max(id) FROM seats JOIN tables ON id = table_id"
        " WHERE user_id = ?",
        (user_id,),
    ).fetchone()
    return zlib.crc32(repr(tuple(counts)).encode())
