"""What is kept about a server, or a group DM."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from engine.tables import Setup


class Defaults(NamedTuple):
    setup: Setup = Setup()
    has_level: bool = False  # without one, a newcomer's first games alone are against beginners

    def changed(self, **choices: object) -> "Defaults":
        """Apply choices, among which a level of None leaves it open."""
        has_level = choices.get("computers", self.has_level) not in (None, False)
        if not has_level:
            choices["computers"] = Setup().computers
        return Defaults(self.setup.changed(**choices), has_level)


def defaults(db: sqlite3.Connection, place_id: int) -> Setup:
    return stored_defaults(db, place_id).setup


def stored_defaults(db: sqlite3.Connection, place_id: int) -> Defaults:
    query = "SELECT defaults, has_level FROM servers WHERE place_id = ?"
    row = db.execute(query, (place_id,)).fetchone()
    return (
        Defaults(Setup.model_validate_json(row["defaults"]), bool(row["has_level"]))
        if row and row["defaults"]
        else Defaults()
    )


def change_defaults(
    db: sqlite3.Connection, place_id: int, change: Callable[[Defaults], Defaults]
) -> tuple[Defaults, Defaults]:
    """Return the defaults as they are now, and as they were."""
    after = change(before := stored_defaults(db, place_id))
    db.execute("INSERT OR IGNORE INTO servers (place_id) VALUES (?)", (place_id,))
    db.execute(
        "UPDATE servers SET defaults = ?, has_level = ? WHERE place_id = ?",
        (after.setup.model_dump_json(), after.has_level, place_id),
    )
    return after, before


def champions_channel(db: sqlite3.Connection, place_id: int) -> int | None:
    query = "SELECT champions_channel_id FROM servers WHERE place_id = ?"
    row = db.execute(query, (place_id,)).fetchone()
    return row[0] if row else None


def set_champions_channel(db: sqlite3.Connection, place_id: int, channel_id: int | None) -> None:
    note_use(db, place_id)
    key = (channel_id, place_id)
    db.execute("UPDATE servers SET champions_channel_id = ? WHERE place_id = ?", key)
    db.execute("UPDATE titles SET announce_in = ? WHERE place_id = ? AND announce_in NOT NULL", key)


def log_channel(db: sqlite3.Connection, place_id: int) -> int | None:
    query = "SELECT log_channel_id FROM servers WHERE place_id = ?"
    row = db.execute(query, (place_id,)).fetchone()
    return row[0] if row else None


def set_log_channel(db: sqlite3.Connection, place_id: int, channel_id: int | None) -> None:
    note_use(db, place_id)
    db.execute("UPDATE servers SET log_channel_id = ? WHERE place_id = ?", (channel_id, place_id))


def games_finished(db: sqlite3.Connection, place_id: int) -> int:
    query = "SELECT count(*) FROM tables WHERE place_id = ? AND stage = 'finished'"
    return int(db.execute(query, (place_id,)).fetchone()[0])


def note_use(db: sqlite3.Connection, place_id: int, without_bot_at: float | None = None) -> None:
    db.execute("INSERT OR IGNORE INTO servers (place_id) VALUES (?)", (place_id,))
    query = "UPDATE servers SET removed_at = NULL, used_at = ? WHERE place_id = ?"
    db.execute(query, (without_bot_at, place_id))


def note_removal(db: sqlite3.Connection, place_id: int, when: float) -> None:
    query = "UPDATE servers SET removed_at = ?, used_at = NULL WHERE place_id = ?"
    db.execute(query, (when, place_id))


def used_without_bot(db: sqlite3.Connection, since: float) -> set[int]:
    return {
        row[0] for row in db.execute("SELECT place_id FROM servers WHERE used_at > ?", (since,))
    }


def set_removed(db: sqlite3.Connection, place_id: int, when: float | None) -> None:
    db.execute("UPDATE servers SET removed_at = ? WHERE place_id = ?", (when, place_id))


def removals(db: sqlite3.Connection) -> dict[int, float | None]:
    """Map each known server to when it was found to lack the bot, if it does."""
    return dict(db.execute("SELECT place_id, removed_at FROM servers").fetchall())
