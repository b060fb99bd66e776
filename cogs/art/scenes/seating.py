"""Where each seat is. Seat 0 is at the bottom, and the rest follow clockwise."""

import math
from typing import NamedTuple

from cogs.art.primitives.geometry import CENTRE, WIDTH, Point


class Spot(NamedTuple):
    """The middles of a seat's name plate and of the card it plays."""

    plate: Point
    card: Point

    @property
    def bearing(self) -> float:
        """The angle at which the seat lies from the middle of the table."""
        return math.degrees(math.atan2(self.card[1] - CENTRE[1], self.card[0] - CENTRE[0]))

    def mirrored(self) -> "Spot":
        return Spot(*((WIDTH - x, y) for x, y in self))


_BOTTOM = Spot((480, 658), (480, 488))
_TOP = Spot((480, 62), (480, 212))
# From the bottom up. The right side mirrors the left.
_LEFT_SIDES = {
    2: (),
    3: (Spot((136, 236), (336, 232)),),
    4: (Spot((126, 360), (322, 360)),),
    5: (Spot((126, 452), (322, 448)), Spot((186, 188), (392, 208))),
    6: (Spot((126, 478), (322, 468)), Spot((126, 242), (322, 246))),
}


def spots(players: int) -> tuple[Spot, ...]:
    left = _LEFT_SIDES[players]
    top = () if players % 2 else (_TOP,)
    return (_BOTTOM, *left, *top, *(spot.mirrored() for spot in reversed(left)))
