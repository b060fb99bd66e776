"""Which way the cards go before each deal."""

from enum import StrEnum

from engine.rules.options import Rules

PASS_SIZE = 3


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    HOLD = "hold"

    def offset(self, players: int) -> int:
        """Count the seats clockwise from the giver to the receiver."""
        steps = {self.LEFT: 1, self.RIGHT: players - 1, self.ACROSS: players // 2, self.HOLD: 0}
        return steps[self]


def pass_direction(deal_number: int, players: int, rules: Rules) -> Direction:
    """Return the direction for a deal, counting deals from 1.

    >>> [pass_direction(number, 3, Rules()).value for number in (1, 2, 3, 4)]
    ['left', 'right', 'hold', 'left']
    """
    if not rules.passing:
        return Direction.HOLD
    cycle = [way for way in Direction if way is not Direction.ACROSS or players % 2 == 0]
    if rules.always_pass:
        cycle.remove(Direction.HOLD)
    return cycle[(deal_number - 1) % len(cycle)]
