"""The names by which a server's standings list people."""

import sqlite3

# Columns for a query on `members`. The newest seat has the newest username.
NAMING = """
    name,
    coalesce((SELECT username FROM seats WHERE seats.user_id = members.user_id
              ORDER BY table_id DESC LIMIT 1), '') AS username,
    EXISTS (SELECT 1 FROM members AS other WHERE other.place_id = members.place_id
            AND other.name = members.name COLLATE NOCASE
            AND other.user_id != members.user_id) AS has_namesake
"""


def name(db: sqlite3.Connection, place_id: int, user_id: int) -> str | None:
    row = db.execute(
        "SELECT name FROM members WHERE place_id = ? AND user_id = ?", (place_id, user_id)
    ).fetchone()
    return row[0] if row else None


def games_finished(db: sqlite3.Connection, place_id: int, user_id: int) -> int:
    query = "SELECT count(*) FROM results WHERE user_id = ? AND place_id = ?"
    return int(db.execute(query, (user_id, place_id)).fetchone()[0])


def rename(db: sqlite3.Connection, place_id: int, user_id: int, new_name: str) -> None:
    """Change a stored name. Someone who is not in the standings stays unknown."""
    db.execute(
        "UPDATE members SET name = ? WHERE place_id = ? AND user_id = ?",
        (new_name, place_id, user_id),
    )
    db.execute(
        "UPDATE challenge_entrants SET name = ? WHERE user_id = ?"
        " AND (SELECT place_id FROM challenges WHERE id = challenge_id) = ?",
        (new_name, user_id, place_id),
    )
