"""What is kept about a person across servers, and erasing it."""

import sqlite3
from typing import NamedTuple

from engine.tables import Preferences


class DirectLine(NamedTuple):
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
        " ON CONFLICT DO UPDATE SET"
        " dms = excluded.dms, nudges = excluded.nudges, autoplay = excluded.autoplay",
        (user_id, *chosen),
    )


def direct_line(db: sqlite3.Connection, user_id: int) -> DirectLine:
    row = db.execute(
        "SELECT dm_channel_id, dms_closed_at FROM people WHERE user_id = ?", (user_id,)
    ).fetchone()
    return DirectLine(*(row or ()))


def set_direct_line(db: sqlite3.Connection, user_id: int, line: DirectLine) -> None:
    db.execute(
        "INSERT INTO people (user_id, dm_channel_id, dms_closed_at) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET"
        " dm_channel_id = excluded.dm_channel_id, dms_closed_at = excluded.dms_closed_at",
        (user_id, *line),
    )


def forget(db: sqlite3.Connection, user_id: int) -> None:
    """Erase a person everywhere. Games shared with others stay, with their seat unnamed."""
    db.execute(
        "DELETE FROM tables WHERE id IN (SELECT table_id FROM seats WHERE user_id = :user)"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE table_id = id AND user_id != :user)",
        {"user": user_id},
    )
    db.execute(
        "UPDATE seats SET user_id = NULL, name = NULL, username = NULL WHERE user_id = ?",
        (user_id,),
    )
    for name in ("reviews", "results", "members", "standings", "daily_entries", "people"):
        db.execute(f"DELETE FROM {name} WHERE user_id = ?", (user_id,))
