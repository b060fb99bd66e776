"""Who sits where: sides in a lobby, and the seats that are drawn at the deal."""

import random

from engine.tables.table import Table


def in_lobby(table: Table) -> list[int]:
    """Return each person's side. Those who have not chosen one fill the places that are left."""
    free = _side_of_each_seat(table)
    if table.setup.pairs_people:
        free.sort()
    chosen: list[int | None] = []
    for seat in table.seats:
        is_granted = table.setup.rules.partners and seat.side in free
        chosen.append(free.pop(free.index(seat.side or 0)) if is_granted else None)
    return [free.pop(0) if side is None else side for side in chosen]


def at_deal(table: Table, seed: int | None) -> list[int]:
    """Return the seat that each person in a lobby is dealt into: with no seed, as they joined."""
    sides, seats = in_lobby(table), _side_of_each_seat(table)
    names, order = sorted(set(seats)), list(range(len(seats)))
    if seed is not None and table.people > 1:
        rng = random.Random(seed)
        rng.shuffle(order)
        if len(names) > 2:  # two sides are neighbours anyway, and so keep their marks
            rng.shuffle(names)
    taken: list[int] = []
    for side in sides:
        taken.append(next(at for at in order if seats[at] == names[side] and at not in taken))
    return taken


def _side_of_each_seat(table: Table) -> list[int]:
    size = table.setup.size_for(len(table.seats))
    return [table.setup.rules.side(seat, size)[0] for seat in range(size)]
