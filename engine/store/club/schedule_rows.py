"""Schedules to and from their rows."""

import sqlite3

from engine.schedules import Event, Schedule, Trouble
from engine.store import rows, servers
from engine.tables.errors import Refusal, RefusalError


def every(db: sqlite3.Connection) -> list[Schedule]:
    return [_schedule(row) for row in db.execute("SELECT * FROM schedules")]


def of_server(db: sqlite3.Connection, place_id: int) -> dict[Event, Schedule]:
    found = db.execute("SELECT * FROM schedules WHERE place_id = ? ORDER BY id", (place_id,))
    return {it.event: it for it in map(_schedule, found.fetchall())}


def swap(db: sqlite3.Connection, before: Schedule | None, after: Schedule) -> None:
    """Store a change, unless another has come between. So nothing can happen twice."""
    if of_server(db, after.place_id).get(after.event) != before:
        raise RefusalError(Refusal.OLD_SCHEDULE)
    servers.note_use(db, after.place_id)
    rows.insert(db, "schedules", after._asdict(), "REPLACE")


def delete(db: sqlite3.Connection, schedule: Schedule) -> None:
    db.execute("DELETE FROM schedules WHERE id = ?", (schedule.id,))


def was_used(db: sqlite3.Connection, schedule: Schedule) -> bool:
    """Say whether anyone has taken part since it last ran."""
    query = {
        Event.TOURNAMENT: "SELECT 1 FROM tournaments WHERE id = :last_id"
        " AND json_array_length(state, '$.entrants')",
        Event.CHALLENGE: "SELECT 1 FROM challenge_entrants WHERE challenge_id = :last_id",
        Event.DAILY: "SELECT 1 FROM challenges CROSS JOIN challenge_entrants ON challenge_id = id"
        " WHERE place_id = :place_id AND day >= date(:last_at, 'unixepoch')",
    }[schedule.event]
    return bool(db.execute(f"{query} LIMIT 1", schedule._asdict()).fetchall())


def _schedule(row: sqlite3.Row) -> Schedule:
    trouble = row["trouble"] and Trouble(row["trouble"])
    return rows.read_as(Schedule, row, event=Event(row["event"]), trouble=trouble)
