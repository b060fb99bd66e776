"""Who may sit at a table: invitations, privacy, and people who have been removed."""

from collections.abc import Iterable
from dataclasses import replace

from engine.tables import outcome
from engine.tables.errors import Refusal, RefusalError
from engine.tables.seat import Guest, Removal, Welcome
from engine.tables.table import Table


def require_welcome(table: Table, user_id: int) -> None:
    """Refuse someone who may not take a seat, or take their own back."""
    welcome = table.welcome_of(user_id)
    if welcome is Welcome.BARRED:
        raise RefusalError(Refusal.BARRED)
    if table.seat_of(user_id) is not None:
        return
    if table.undos or (table.setup.private and welcome is None):
        raise RefusalError(Refusal.PRIVATE)
    if not table.free_seats:
        raise RefusalError(Refusal.FULL)
    if welcome is not Welcome.INVITED and table.free_seats <= len(table.expected):
        raise RefusalError(Refusal.SEATS_HELD)
    if table.is_shut_for_this_deal:
        raise RefusalError(Refusal.SHUT_FOR_THIS_DEAL)


def hold_seats(table: Table, guests: Iterable[Guest]) -> Table:
    for guest in guests:
        if table.seat_of(guest.id) is None and table.welcome_of(guest.id) is not Welcome.INVITED:
            table = table.with_guest(guest)
    if len(table.expected) > table.free_seats:
        raise RefusalError(Refusal.NO_SEAT_TO_HOLD)
    return table


def require_player_of(earlier: Table, user_id: int) -> None:
    """Refuse a rematch to someone who neither made a move nor sat through from the start."""
    number = earlier.seat_of(user_id)
    if number is not None:
        has_stayed = earlier.holds(user_id) and not earlier.seats[number].is_latecomer
        if (
            has_stayed
            or earlier.people == 1
            or (outcome.has_played(earlier, number) and not earlier.seats[number].removal)
        ):
            return
    raise RefusalError(Refusal.NOT_YOUR_REMATCH)


def as_rematch(table: Table, earlier: Table) -> Table:
    """Invite to a new lobby those who were still at an earlier table, partners on one side."""
    rules, others = earlier.setup.rules, []
    for number, seat in enumerate(earlier.seats):
        side = rules.side(number, len(earlier.seats))[0] if rules.partners else None
        if seat.person and (own := table.seat_of(seat.person.id)) is not None:
            table = table.with_seat(own, side=side, side_is_kept=True)
        elif seat.person and earlier.holds(seat.person.id):
            others.append(Guest(*seat.person[:3], side=side))
    return hold_seats(replace(table, is_rematch=True), others[: table.free_seats])


def mark(table: Table, user_id: int, welcome: Welcome, removal: Removal | None = None) -> Table:
    """Note someone for whom no seat is held. No name is kept, as none is shown."""
    return table.with_guest(Guest(user_id, "", "", welcome, removal=removal))


def set_private(table: Table, _now: float, user_id: int, is_private: bool) -> Table:
    """Lock or unlock a game under way."""
    table.require_open()
    table.require_game()
    if not table.kind.is_run_by_its_players:
        raise RefusalError(Refusal.TOURNAMENT_GAME)
    if table.undos:
        raise RefusalError(Refusal.LOCKED_BY_UNDO)
    if not table.holds(user_id) or table.seats[table.require_seat(user_id)].is_latecomer:
        raise RefusalError(Refusal.FOUNDERS_LOCK)
    return replace(table, setup=table.setup.changed(private=is_private))
