"""What is kept about a server, and for how long."""

import sqlite3
from collections.abc import Collection

from engine.store.periods import day_of
from engine.tables import Setup

KEPT_DAYS = 30
_STANDINGS = ("results", "members", "standings")


def defaults(db: sqlite3.Connection, guild_id: int) -> Setup:
    row = db.execute("SELECT defaults FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return Setup.model_validate_json(row[0]) if row and row[0] else Setup()


def change_defaults(db: sqlite3.Connection, guild_id: int, choices: dict[str, object]) -> Setup:
    setup = defaults(db, guild_id).changed(**choices)
    db.execute(
        "INSERT INTO servers (guild_id, defaults) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET defaults = excluded.defaults",
        (guild_id, setup.model_dump_json()),
    )
    return setup


def clear_defaults(db: sqlite3.Connection, guild_id: int) -> None:
    db.execute("UPDATE servers SET defaults = NULL WHERE guild_id = ?", (guild_id,))


def reset_standings(db: sqlite3.Connection, guild_id: int) -> None:
    for name in _STANDINGS:
        db.execute(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,))
    # The entries stay, so that nobody plays a day's deal a second time.
    db.execute("UPDATE daily_entries SET score = NULL WHERE guild_id = ?", (guild_id,))


def set_removed(db: sqlite3.Connection, guild_id: int, when: float | None) -> None:
    db.execute("UPDATE servers SET removed_at = ? WHERE guild_id = ?", (when, guild_id))


def tidy(db: sqlite3.Connection, current: Collection[int], now: float) -> None:
    """Erase servers that removed the bot long enough ago, and tables that came to nothing.

    `current` is every server the bot is in, which catches removals while it was down.
    """
    cutoff = now - KEPT_DAYS * 24 * 3600
    for guild_id, removed_at in db.execute("SELECT guild_id, removed_at FROM servers").fetchall():
        if guild_id in current:
            if removed_at is not None:
                set_removed(db, guild_id, None)
        elif removed_at is None:
            set_removed(db, guild_id, now)
        elif removed_at <= cutoff:
            for name in (*_STANDINGS, "tables", "daily_deals", "daily_entries", "servers"):
                db.execute(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,))
    db.execute("DELETE FROM daily_marks WHERE day < ?", (day_of(now),))
    db.execute(
        "DELETE FROM tables WHERE stage IN ('ended', 'abandoned', 'gone') AND last_click <= ?",
        (cutoff,),
    )
    db.execute(
        "DELETE FROM people WHERE dms AND nudges AND NOT autoplay"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.user_id = people.user_id)"
    )
