"""Points and boxes, in pixels from the top left. Angles are degrees clockwise from the right."""

import math
from typing import NamedTuple, Self

Point = tuple[float, float]

# A phone shows a picture at under a third of this width, so English text is 30 pixels or more.
WIDTH, HEIGHT = 960, 720
CENTRE = (WIDTH // 2, HEIGHT // 2)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, size: tuple[int, int]) -> Self:
        left, top = round(centre[0] - size[0] / 2), round(centre[1] - size[1] / 2)
        return cls(left, top, left + size[0], top + size[1])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


def polar(origin: Point, radius: float, angle: float) -> Point:
    turn = math.radians(angle)
    return origin[0] + radius * math.cos(turn), origin[1] + radius * math.sin(turn)
