"""People coming to a table, leaving it and ending it."""

from dataclasses import replace
from typing import Any

from engine.tables import guests, sides, votes
from engine.tables.errors import Refusal, RefusalError
from engine.tables.seat import Person, Preferences, Presence, Removal, Role, Seat, Welcome
from engine.tables.setup import Setup
from engine.tables.table import Moderator, Stage, Table


def join(table: Table, now: float, person: Person) -> Table:
    """Seat someone: in the lobby, back in their own seat, or in a computer's."""
    table.require_open()
    guests.require_welcome(table, person.id)
    number = table.seat_of(person.id)
    if number is not None:
        return check_in(table.with_seat(number, person=person), now, person.id)
    if table.stage is Stage.LOBBY:
        setup = table.setup
        if setup.is_eased:  # the game is no longer one alone
            setup = setup.changed(computers=Setup().computers)
        guest = table.guest(person.id)
        seat = Seat(person, side=guest.side, side_is_kept=True) if guest else Seat(person)
        return replace(table, setup=setup, seats=(*table.seats, seat), last_click=now)
    table = table.with_seat(
        sides.latecomers_seat(table, person.id),
        person=person,
        presence=Presence.AWAY,
        joined_at_move=len(table.moves),
        removal=None,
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
        if table.is_on_break:  # or coming back would start a clock that has long run out
            table = table.with_seat(number, wants_pause=True)
        table = table.with_seat(number, presence=Presence.PRESENT, misses=0, say_until=None)
    return table.changed(last_click=now)


def leave(table: Table, now: float, user_id: int) -> Table:
    """Give up a seat. During a game a computer minds it, and its owner may come back."""
    table.require_open()
    number = table.require_seat(user_id)
    table = votes.withdraw(replace(table, last_click=now), number)
    if table.stage is Stage.PLAYING:
        table = table.with_seat(number, presence=Presence.LEFT, say_until=None, chosen=())
    else:
        table = sides.kept(table)
        if table.setup.private or table.welcome_of(user_id):
            table = guests.mark(table, user_id, Welcome.ADMITTED)
        table = replace(table, seats=table.seats[:number] + table.seats[number + 1 :])
    return votes.settle(table) if table.seats else close(table, Stage.ENDED)


def bar(table: Table, now: float, user_id: int, removal: Removal) -> Table:
    """Have someone leave, or lose their invitation, for good."""
    is_guest = table.welcome_of(user_id) is not None
    if not table.stage.is_open or not (is_guest or table.seat_of(user_id) is not None):
        return table
    if table.welcome_of(user_id) is Welcome.BARRED:
        return table
    if table.holds(user_id):
        table = leave(table, now, user_id)
    if (number := table.seat_of(user_id)) is not None:
        table = table.with_seat(number, removal=removal)
    return guests.mark(table, user_id, Welcome.BARRED, removal)


def bar_and_erase(table: Table, now: float, user_id: int, removal: Removal) -> Table:
    if not table.stage.is_open:
        return table
    table = bar(table, now, user_id, removal)
    table = guests.mark(erase(table, now, user_id), user_id, Welcome.BARRED, removal)
    return table if table.kind.is_public else close(table, Stage.ENDED)


def kick(table: Table, now: float, user_id: int, moderator_id: int) -> Table:
    """Bar someone, and end a game that was theirs alone."""
    is_rival = table.game is not None and table.seat_of(moderator_id) is not None
    barred = bar(
        table, now, user_id, Removal(Role.RIVAL if is_rival else Role.KICKER, moderator_id)
    )
    is_alone = table.people == 1 and table.seat_of(user_id) is not None
    is_ended = is_alone and barred.is_open
    return end_as_moderator(barred, Moderator(moderator_id, "")) if is_ended else barred


def rename(table: Table, _now: float, user_id: int, name: str, username: str) -> Table:
    return _with_person(table, user_id, name=name, username=username)


def prefer(table: Table, _now: float, user_id: int, preferences: Preferences) -> Table:
    return _with_person(table, user_id, preferences=preferences)


def vote_to_end(table: Table, now: float, user_id: int) -> Table:
    """Ask to stop, or agree to. The game ends once everyone with a say has."""
    table.require_open()
    if table.kind.is_organised:
        raise RefusalError(Refusal.TOURNAMENT_GAME)
    return votes.cast(check_in(table, now, user_id), table.require_seat(user_id))


def end_as_moderator(table: Table, moderator: Moderator) -> Table:
    table.require_open()
    return replace(table, stage=Stage.ENDED, ended_by=moderator)


def close(table: Table, stage: Stage) -> Table:
    """Stop an open table without a winner."""
    return replace(table, stage=stage) if table.stage.is_open else table


def lose_channel(table: Table, _now: float, channel_id: int) -> Table:
    """Close a table whose channel has gone, or move it from a thread to its tournament's."""
    if table.channel_id != channel_id:
        return table
    if channel_id == table.home_channel_id or not table.stage.is_open:
        return close(table, Stage.GONE)
    home = table.place._replace(channel_id=table.home_channel_id)
    return replace(table, place=home, awaits_call=True)


def erase(table: Table, now: float, user_id: int) -> Table:
    """Take every trace of a person from an open table, leaving the game to the others."""
    if table.seat_of(user_id) is None or not table.stage.is_open:
        return table
    table = unname(leave(table, now, user_id), user_id)
    if table.game:  # or they could join again as a stranger, and see a second hand
        table = replace(table, shut_in_deal=len(table.game.deals))
    return table if table.people else close(table, Stage.ENDED)


def unname(table: Table, user_id: int) -> Table:
    """Remove a person's id and names, and nothing that the result depends on."""
    if table.ended_by and table.ended_by.id == user_id:
        table = replace(table, ended_by=Moderator(None, ""))
    others = (guest for guest in table.guests if guest.id != user_id)
    table = replace(
        table,
        guests=tuple(
            it._replace(removal=it.removal and it.removal.without(user_id)) for it in others
        ),
        seats=tuple(
            replace(it, removal=it.removal and it.removal.without(user_id)) for it in table.seats
        ),
    )
    number = table.seat_of(user_id)
    return table if number is None else table.with_seat(number, person=None)


def _with_person(table: Table, user_id: int, **changes: Any) -> Table:
    if (person := table.person(user_id)) is None:
        return table
    return table.with_seat(table.require_seat(user_id), person=person._replace(**changes))
