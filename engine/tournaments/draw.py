"""Dividing a round's people into tables."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations

_ONLY_WITH_THREES = {3: [3], 6: [3, 3], 7: [4, 3], 11: [4, 4, 3]}
_MOST_SWAPS_TRIED = 4000
_RISK = 0.02  # the share of swaps for the worse that are kept, to get out of a dead end


def table_sizes(people: int) -> list[int]:
    """Return fours, with fives for the remainder, and threes only where fives cannot do it.

    >>> table_sizes(9), table_sizes(11), table_sizes(14)
    ([5, 4], [4, 4, 3], [5, 5, 4])
    """
    tables, fives = divmod(people, 4)
    return _ONLY_WITH_THREES.get(people) or [5] * fives + [4] * (tables - fives)


def draw_tables(
    people: Sequence[int], earlier: Iterable[Sequence[int]], rng: random.Random
) -> list[tuple[int, ...]]:
    """Seat people at random, then swap them until as few as can be found meet again."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    order = rng.sample(people, len(people))
    bounds = pairwise(accumulate(table_sizes(len(people)), initial=0))
    tables = [order[start:end] for start, end in bounds]

    def repeats(person: int, table: list[int]) -> int:
        return sum(met[person, other] ** 2 for other in table)  # a third meeting is much worse

    cost = least = sum(repeats(person, table) for table in tables for person in table) // 2
    best = [tuple(table) for table in tables]
    for _ in range(_MOST_SWAPS_TRIED if len(tables) > 1 else 0):
        if not least:
            break
        one, other = rng.sample(tables, 2)
        first, second = one.pop(rng.randrange(len(one))), other.pop(rng.randrange(len(other)))
        change = repeats(first, other) + repeats(second, one)
        change -= repeats(first, one) + repeats(second, other)
        if change <= 0 or rng.random() < _RISK**change:
            first, second, cost = second, first, cost + change
        one.append(first)
        other.append(second)
        if cost < least:
            best, least = [tuple(table) for table in tables], cost
    return [tuple(rng.sample(table, len(table))) for table in best]
