"""People coming to a table, leaving it and ending it."""

from dataclasses import replace

from engine.tables.errors import RefusalError
from engine.tables.seat import Person, Preferences, Presence, Seat
from engine.tables.table import Stage, Table


def join(table: Table, now: float, person: Person) -> Table:
    """Seat someone: in the lobby, back in their own seat, or in a computer's."""
    table.require_open()
    number = table.seat_of(person.id)
    if number is not None:
        return check_in(table.with_seat(number, person=person), now, person.id)
    full = RefusalError("This table is full. Type `/hearts start` to open another.")
    if table.stage is Stage.LOBBY:
        if table.people >= table.setup.capacity:
            raise full
        return replace(table, seats=(*table.seats, Seat(person)), last_click=now)
    number = next((at for at, seat in enumerate(table.seats) if seat.person is None), None)
    if number is None or table.day:
        raise full
    table = table.with_seat(
        number, person=person, presence=Presence.AWAY, joined_at_move=len(table.moves)
    )
    return check_in(table, now, person.id)


def check_in(table: Table, now: float, user_id: int) -> Table:
    """Note a click by a seat's owner, which takes the seat back from the computer."""
    number = table.require_seat(user_id)
    if not table.stage.is_open:
        return table
    if not table.seats[number].is_attended:
        if table.is_paused or number in table.to_move:
            table = replace(table, turn_started=now)
        table = table.with_seat(number, presence=Presence.PRESENT, misses=0)
    return replace(table, last_click=now)


def leave(table: Table, now: float, user_id: int) -> Table:
    """Give up a seat. During a game a computer minds it, and its owner may come back."""
    table.require_open()
    number = table.require_seat(user_id)
    table = replace(table, last_click=now)
    if table.stage is Stage.PLAYING:
        return table.with_seat(number, presence=Presence.LEFT, votes_to_end=False, chosen=())
    table = replace(table, seats=table.seats[:number] + table.seats[number + 1 :])
    return table if table.seats else close(table, Stage.ENDED)


def prefer(table: Table, _now: float, user_id: int, preferences: Preferences) -> Table:
    for number, seat in enumerate(table.seats):
        if seat.person and seat.person.id == user_id:
            return table.with_seat(number, person=seat.person._replace(preferences=preferences))
    return table


def vote_to_end(table: Table, now: float, user_id: int) -> Table:
    """Record a wish to stop, which ends the game once everyone present shares it."""
    table.require_open()
    table = check_in(table, now, user_id)
    table = table.with_seat(table.require_seat(user_id), votes_to_end=True)
    is_agreed = all(seat.votes_to_end for seat in table.seats if seat.is_attended)
    return close(table, Stage.ENDED) if is_agreed else table


def close(table: Table, stage: Stage) -> Table:
    """Stop an open table without a winner."""
    return replace(table, stage=stage) if table.stage.is_open else table


def erase(table: Table, now: float, user_id: int) -> Table:
    """Take every trace of a person from an open table, leaving the game to the others."""
    if table.seat_of(user_id) is None or not table.stage.is_open:
        return table
    table = leave(table, now, user_id)
    number = table.seat_of(user_id)
    if number is not None:
        table = table.with_seat(number, person=None, joined_at_move=None, misses=0)
    return table if table.people else close(table, Stage.ENDED)
