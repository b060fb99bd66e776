"""What is kept about a person across servers."""

import sqlite3
from typing import NamedTuple

from engine.tables import Preferences


class DmChannel(NamedTuple):
    channel_id: int | None = None
    closed_at: float | None = None


def preferences(db: sqlite3.Connection, user_id: int) -> Preferences:
    row = db.execute(
        "SELECT dms, nudges, autoplay FROM people WHERE user_id = ?", (user_id,)
    ).fetchone()
    return Preferences(*map(bool, row or ()))


def set_preferences(db: sqlite3.Connection, user_id: int, chosen: Preferences) -> None:
    db.execute(
        "INSERT INTO people (user_id, dms, nudges, autoplay) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (user_id) DO UPDATE SET"
        " dms = excluded.dms, nudges = excluded.nudges, autoplay = excluded.autoplay",
        (user_id, *chosen),
    )


def dm_channel(db: sqlite3.Connection, user_id: int) -> DmChannel:
    row = db.execute(
        "SELECT dm_channel_id, dms_closed_at FROM people WHERE user_id = ?", (user_id,)
    ).fetchone()
    return DmChannel(*(row or ()))


def set_dm_channel(db: sqlite3.Connection, user_id: int, channel: DmChannel) -> None:
    """Keep a channel, unless its owner was forgotten while a DM was on its way."""
    db.execute(
        "INSERT OR IGNORE INTO people (user_id)"
        " SELECT user_id FROM seats WHERE user_id = ? LIMIT 1",
        (user_id,),
    )
    db.execute(
        "UPDATE people SET dm_channel_id = ?, dms_closed_at = ? WHERE user_id = ?",
        (*channel, user_id),
    )


def newest_table(db: sqlite3.Connection, user_id: int) -> int:
    query = "SELECT max(table_id) FROM seats WHERE user_id = ?"
    return db.execute(query, (user_id,)).fetchone()[0] or 0
