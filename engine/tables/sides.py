"""Who sits where: sides in a lobby, the seats that are drawn at the deal, and a latecomer's."""

import random
from dataclasses import replace

from engine.tables.errors import Refusal, RefusalError
from engine.tables.seat import Guest, Welcome
from engine.tables.table import Table

_PARTNERS = 2


def size(table: Table) -> int:
    """Return the seats that a lobby would be dealt to. A partner's place waits for them."""
    return table.setup.size_for(len(table.seats) + len(_guests(table)))


def in_lobby(table: Table) -> list[int]:
    """Return each person's side."""
    return _line_up(table)[: len(table.seats)]


def kept(table: Table) -> Table:
    """Fix everyone on the side that the lobby shows, so that another's move does not move them."""
    if not table.setup.rules.partners:
        return table
    sides = _line_up(table)
    for number, seat in enumerate(table.seats):
        if seat.side != sides[number]:
            table = table.with_seat(number, side=sides[number], side_is_kept=True)
    return _with_guests_on(table, sides[len(table.seats) :]) if table.setup.pairs_people else table


def released(table: Table) -> Table:
    """Let those who did not choose their side be placed afresh."""
    seats = (
        replace(it, side=None, side_is_kept=False) if it.side_is_kept else it for it in table.seats
    )
    guests = (guest._replace(side=None) for guest in table.guests)
    return replace(table, seats=tuple(seats), guests=tuple(guests))


def choose(table: Table, number: int, side: int) -> Table:
    """Move someone to a side. If it is full, the last there who did not choose it swaps."""
    table = kept(table)
    if not table.setup.rules.partners or side not in _side_of_each_seat(table):
        raise RefusalError(Refusal.NO_SUCH_SIDE)
    there = [at for at, seat in enumerate(table.seats) if seat.side == side and at != number]
    held = [guest for guest in _guests(table) if guest.side == side]
    if len(there) + len(held) >= _PARTNERS:
        may_move = [at for at in there if _may_displace(table, number, at)]
        if held or not may_move:
            raise RefusalError(Refusal.SIDE_FULL)
        table = table.with_seat(may_move[-1], side=table.seats[number].side)
    return table.with_seat(number, side=side, side_is_kept=False)


def at_deal(table: Table, seed: int | None) -> tuple[list[int], tuple[Guest, ...]]:
    """Return each person's seat (with no seed, as they joined), and the guests with their sides."""
    sides, seats = _line_up(table), _side_of_each_seat(table)
    names, order = sorted(set(seats)), list(range(len(seats)))
    if table.people == 1:  # someone alone has the first seat
        names[0], names[sides[0]] = names[sides[0]], names[0]
    elif seed is not None:
        rng = random.Random(seed)
        rng.shuffle(order)
        if len(names) > 2:  # two sides are neighbours anyway, and so keep their marks
            rng.shuffle(names)
    taken: list[int] = []
    for side in sides[: len(table.seats)]:
        taken.append(next(at for at in order if seats[at] == names[side] and at not in taken))
    return taken, _with_guests_on(table, [names[it] for it in sides[len(table.seats) :]]).guests


def latecomers_seat(table: Table, user_id: int) -> int:
    """Return a computer's seat: a guest's is beside their partner, and nobody else gets it."""
    free = [at for at, seat in enumerate(table.seats) if seat.person is None]
    for guest in _guests(table):
        on_side = (
            at for at in free if table.setup.rules.side(at, len(table.seats))[0] == guest.side
        )
        if (held := next(on_side, None)) is not None:
            if guest.id == user_id:
                return held
            free.remove(held)
    return free[0]


def _line_up(table: Table) -> list[int]:
    """Return the sides of the people, then of the guests. Those with none fill what is left."""
    free, guests = _side_of_each_seat(table), _guests(table)
    wishes = [*(seat.side for seat in table.seats), *(guest.side for guest in guests)]
    order, found = list(range(len(wishes))), dict[int, int]()
    if table.setup.pairs_people:
        free.sort()
        order.sort(key=lambda at: not (at >= len(table.seats) or _was_asked(table, at)))
    for at in order:
        if table.setup.rules.partners and (side := wishes[at]) is not None and side in free:
            found[at] = free.pop(free.index(side))
    for at in order:
        if at not in found:
            found[at] = free.pop(0)
    return [found[at] for at in range(len(wishes))]


def _may_displace(table: Table, mover: int, other: int) -> bool:
    """A stranger cannot part people who were invited to play together."""
    has_guests = any(guest.welcome is Welcome.INVITED for guest in table.guests)
    is_intruding = has_guests and _was_asked(table, other) and not _was_asked(table, mover)
    return table.seats[other].side_is_kept and not is_intruding


def _was_asked(table: Table, number: int) -> bool:
    person = table.seats[number].person
    return number == 0 or (person is not None and table.welcome_of(person.id) is Welcome.INVITED)


def _guests(table: Table) -> tuple[Guest, ...]:
    return table.expected if table.setup.rules.partners else ()


def _with_guests_on(table: Table, sides: list[int]) -> Table:
    by_id = dict(zip((guest.id for guest in _guests(table)), sides, strict=True))
    guests = (guest._replace(side=by_id.get(guest.id, guest.side)) for guest in table.guests)
    return replace(table, guests=tuple(guests))


def _side_of_each_seat(table: Table) -> list[int]:
    players = size(table)
    return [table.setup.rules.side(seat, players)[0] for seat in range(players)]
