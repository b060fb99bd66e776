"""Say why a move is a good one."""

from typing import NamedTuple

from engine.rules import Cards


class Hint(NamedTuple):
    cards: Cards
    reason: str
