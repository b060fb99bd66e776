"""A table's seats and guests, to and from their rows."""

import sqlite3

from engine.rules import cards, codes
from engine.store import people, rows
from engine.tables import Person, Presence, Seat, Table
from engine.tables.seat import Guest, Welcome


def save(db: sqlite3.Connection, before: Table, after: Table) -> None:
    if len(after.seats) < len(before.seats):
        query = "DELETE FROM seats WHERE table_id = ? AND number >= ?"
        db.execute(query, (after.id, len(after.seats)))
    for number, seat in enumerate(after.seats if after.seats is not before.seats else ()):
        if before.seats[number : number + 1] != (seat,):
            key = {"table_id": after.id, "number": number}
            rows.insert(db, "seats", key | _seat_columns(seat), "REPLACE")
    if _kept_guests(after) != _kept_guests(before):
        db.execute("DELETE FROM guests WHERE table_id = ?", (after.id,))
        for guest in _kept_guests(after):
            columns = {"table_id": after.id, "number": guest.number, "welcome": guest.welcome}
            columns |= {"side": guest.side}
            rows.insert(db, "guests", columns | _names(guest) | rows.removal_columns(guest.removal))


def seats(db: sqlite3.Connection, table_id: int) -> tuple[Seat, ...]:
    found = db.execute("SELECT * FROM seats WHERE table_id = ? ORDER BY number", (table_id,))
    return tuple(_seat(db, row) for row in found.fetchall())


def guests(db: sqlite3.Connection, table_id: int) -> tuple[Guest, ...]:
    found = db.execute("SELECT * FROM guests WHERE table_id = ? ORDER BY number", (table_id,))
    return tuple(
        rows.read_as(
            Guest,
            row,
            id=row["user_id"],
            welcome=Welcome(row["welcome"]),
            removal=rows.read_removal(row),
        )
        for row in found.fetchall()
    )


def _kept_guests(table: Table) -> tuple[Guest, ...]:
    return table.guests if table.stage.is_open else ()


def _names(who: Person | Guest | None) -> dict[str, object]:
    return {"user_id": who.id, "name": who.name, "username": who.username} if who else {}


def _seat_columns(seat: Seat) -> dict[str, object]:
    return (
        _names(seat.person)
        | rows.removal_columns(seat.removal)
        | {
            "presence": seat.presence,
            "joined_at_move": seat.joined_at_move,
            "misses": seat.misses,
            "slow_turn": seat.slow_turn,
            "chosen": codes(seat.chosen),
            "votes_to_end": seat.votes_to_end,
            "say_until": seat.say_until,
            "side": seat.side,
            "side_is_kept": seat.side_is_kept,
            "wants_pause": seat.wants_pause,
        }
    )


def _seat(db: sqlite3.Connection, row: sqlite3.Row) -> Seat:
    person = None
    if (user_id := row["user_id"]) is not None:
        person = Person(user_id, row["name"], row["username"], people.preferences(db, user_id))
    return Seat(
        person=person,
        presence=Presence(row["presence"]),
        joined_at_move=row["joined_at_move"],
        misses=int(row["misses"]),
        slow_turn=row["slow_turn"],
        chosen=cards(row["chosen"]),
        votes_to_end=bool(row["votes_to_end"]),
        say_until=row["say_until"] and float(row["say_until"]),
        side=row["side"],
        side_is_kept=bool(row["side_is_kept"]),
        removal=rows.read_removal(row),
        wants_pause=bool(row["wants_pause"]),
    )
