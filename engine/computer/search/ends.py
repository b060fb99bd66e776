"""What the playouts of a search return."""

from typing import NamedTuple

from engine.computer.model.kernel import Integers


class Ends(NamedTuple):
    """How playouts ended, by world and move."""

    scores: Integers  # also by seat, with any moon added
    moons: Integers  # what the moon was worth, or 0
    shooters: Integers  # the first seat of the side
    taken: Integers  # the cards taken by the side that made the move
    trick_won: Integers  # the cards of the move's own trick, if its seat took them
