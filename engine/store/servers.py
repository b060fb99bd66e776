"""What is kept about a server, or a group DM."""

import sqlite3

from engine.tables import Setup


def defaults(db: sqlite3.Connection, guild_id: int) -> Setup:
    row = db.execute("SELECT defaults FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return Setup.model_validate_json(row[0]) if row and row[0] else Setup()


def change_defaults(db: sqlite3.Connection, guild_id: int, choices: dict[str, object]) -> Setup:
    setup = defaults(db, guild_id).changed(**choices)
    db.execute(
        "INSERT INTO servers (guild_id, defaults) VALUES (?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET defaults = excluded.defaults",
        (guild_id, setup.model_dump_json()),
    )
    if "computers" in choices:
        db.execute("UPDATE servers SET has_level = 1 WHERE guild_id = ?", (guild_id,))
    return setup


def has_chosen_level(db: sqlite3.Connection, guild_id: int) -> bool:
    query = "SELECT 1 FROM servers WHERE guild_id = ? AND has_level"
    return db.execute(query, (guild_id,)).fetchone() is not None


def clear_defaults(db: sqlite3.Connection, guild_id: int) -> None:
    db.execute("UPDATE servers SET defaults = NULL, has_level = 0 WHERE guild_id = ?", (guild_id,))


def set_champions_channel(db: sqlite3.Connection, guild_id: int, channel_id: int | None) -> None:
    note_use(db, guild_id)
    key = (channel_id, guild_id)
    db.execute("UPDATE servers SET champions_channel_id = ? WHERE guild_id = ?", key)
    db.execute("UPDATE titles SET announce_in = ? WHERE guild_id = ? AND announce_in NOT NULL", key)


def games_finished(db: sqlite3.Connection, guild_id: int) -> int:
    query = "SELECT count(*) FROM tables WHERE guild_id = ? AND stage = 'finished'"
    return int(db.execute(query, (guild_id,)).fetchone()[0])


def note_use(db: sqlite3.Connection, guild_id: int, without_bot_at: float | None = None) -> None:
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))
    query = "UPDATE servers SET removed_at = NULL, used_at = ? WHERE guild_id = ?"
    db.execute(query, (without_bot_at, guild_id))


def note_removal(db: sqlite3.Connection, guild_id: int, when: float) -> None:
    query = "UPDATE servers SET removed_at = ?, used_at = NULL WHERE guild_id = ?"
    db.execute(query, (when, guild_id))


def used_without_bot(db: sqlite3.Connection, since: float) -> set[int]:
    return {
        row[0] for row in db.execute("SELECT guild_id FROM servers WHERE used_at > ?", (since,))
    }


def set_removed(db: sqlite3.Connection, guild_id: int, when: float | None) -> None:
    db.execute("UPDATE servers SET removed_at = ? WHERE guild_id = ?", (when, guild_id))


def removals(db: sqlite3.Connection) -> dict[int, float | None]:
    """Map each known server to when it was found to lack the bot, if it does."""
    return dict(db.execute("SELECT guild_id, removed_at FROM servers").fetchall())
