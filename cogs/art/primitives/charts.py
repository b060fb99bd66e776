"""Axes and lines, for the charts of scores and ratings."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

from PIL import Image

from cogs.art.primitives import colours
from cogs.art.primitives.canvas import Canvas, blank_sprite
from cogs.art.primitives.colours import Colour
from cogs.art.primitives.geometry import Box, Point
from cogs.art.primitives.lettering import Style
from cogs.art.primitives.shapes import Stencil
from cogs.art.primitives.symbols import Symbol
from cogs.words import Words

_LABEL = Style(30, stretch=80)
_MOST_GAPS = 5.5  # between labels on an axis; more could not be read on a phone
_MOST_DOTS = 16
_MARKER = 28
_GRID = colours.mix(colours.PLATE, colours.PLATE_EDGE, 0.6)


@dataclass(frozen=True, slots=True)
class Chart:
    """Maps steps, from 0 at the left, and values to points in a box."""

    box: Box
    steps: int
    top_value: float
    bottom_value: float

    def point(self, step: float, value: float) -> Point:
        down = (value - self.top_value) / (self.bottom_value - self.top_value)
        across = step / self.steps
        return self.box.left + across * self.box.width, self.box.top + down * self.box.height

    def points(self, values: Iterable[float]) -> list[Point]:
        return [self.point(step, value) for step, value in enumerate(values)]

    def paint_grid(self, canvas: Canvas, say: Words) -> None:
        low, high = sorted((self.top_value, self.bottom_value))
        for value in round_numbers(low, high):
            y = round(self.point(0, value)[1])
            canvas.fill(Box(self.box.left, y - 1, self.box.right, y + 1), _GRID)
            at = (self.box.left - 16, y)
            canvas.text(say.number(value), at, _LABEL, colours.MUTED, align="right")

    def paint_steps(self, canvas: Canvas, title: str, say: Words) -> None:
        right, y = self.box.left - 8, self.box.bottom + 42
        canvas.text(title, (right, y), _LABEL, colours.MUTED, align="right", room=right - 8)
        for step in round_numbers(1, self.steps):
            canvas.text(say.number(step), (self.point(step, 0)[0], y), _LABEL, colours.MUTED)

    def paint_line(
        self,
        canvas: Canvas,
        values: Iterable[float],
        colour: Colour,
        width: int,
        shape: Symbol | None = None,
    ) -> None:
        """Paint a line with a dot, or else a shape, at each step."""
        points = self.points(values)
        paint_path(canvas, points, colour, width)
        for point in points if self.steps <= _MOST_DOTS else points[-1:]:
            if shape:
                canvas.sprite(_marker(shape, colour), point)
            else:
                canvas.disc(point, width + 2, colour)


@cache
def _marker(shape: Symbol, colour: Colour) -> Image.Image:
    canvas = blank_sprite((_MARKER, _MARKER), colour)
    canvas.symbol(shape, (_MARKER / 2, _MARKER / 2), _MARKER, colour)
    return canvas.image


def paint_path(canvas: Canvas, points: Sequence[Point], colour: Colour, width: int) -> None:
    xs, ys = zip(*points, strict=True)
    bounds = Box(int(min(xs)), int(min(ys)), int(max(xs)), int(max(ys))).grown(width)
    stencil = Stencil(bounds, oversample=2)
    stencil.line(points, width)
    canvas.stencil(stencil, colour)


def round_numbers(low: float, high: float) -> range:
    """Choose a few round whole numbers to label an axis with.

    >>> list(round_numbers(-26, 104))
    [0, 50, 100]
    """
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(size for size in sizes if (high - low) / size <= _MOST_GAPS)
    return range(math.ceil(low / gap) * gap, math.floor(high) + 1, gap)
