"""Smooth-edged masks. Pillow's edges are jagged, so each is drawn large and scaled down."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.art.primitives.geometry import Box, Point, polar


class Stencil:
    """A mask being drawn for one box of a picture, in that picture's coordinates."""

    def __init__(self, box: Box, oversample: int = 4) -> None:
        self.box = box
        self._scale = oversample
        self._image = Image.new("L", (box.width * oversample, box.height * oversample))
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, corners: Sequence[Point], *, erase: bool = False) -> None:
        self._pen.polygon(self._scaled(corners), fill=0 if erase else 255)

    def disc(self, centre: Point, radius: float, *, erase: bool = False) -> None:
        x, y = centre
        bounds = self._scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._pen.ellipse(bounds, fill=0 if erase else 255)

    def rounded(self, box: Box, radius: float, *, erase: bool = False) -> None:
        (left, top), (right, bottom) = self._scaled([box[:2], box[2:]])
        bounds = (left, top, right - 1, bottom - 1)  # Pillow's bounds are inclusive
        self._pen.rounded_rectangle(bounds, radius * self._scale, fill=0 if erase else 255)

    def line(self, points: Sequence[Point], width: float, *, erase: bool = False) -> None:
        """Draw through the points, with round ends and corners."""
        self._pen.line(self._scaled(points), 0 if erase else 255, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2 - 1 / self._scale, erase=erase)

    def arrowhead(self, base: Point, angle: float, length: float) -> None:
        wings = [polar(base, length * 0.65, angle + side) for side in (-90, 90)]
        self.polygon([*wings, polar(base, length, angle)])

    def mask(self) -> Image.Image:
        return self._image.reduce(self._scale)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        left, top = self.box[:2]
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in points]


@lru_cache(maxsize=64)
def corner_masks(radius: int) -> tuple[Image.Image, ...]:
    """Return the quarters of a disc: top left, top right, bottom left, bottom right."""
    stencil = Stencil(Box(0, 0, 2 * radius, 2 * radius))
    stencil.rounded(stencil.box, radius)
    disc = stencil.mask()
    return tuple(
        disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)
    )


def curve(start: Point, *segments: tuple[Point, Point, Point]) -> list[Point]:
    """Trace cubic Bézier segments, each given as two control points and an end."""
    steps = 20
    traced = [start]
    for segment in segments:
        controls = (traced[-1], *segment)
        for step in range(1, steps + 1):
            t = step / steps
            weights = [math.comb(3, k) * t**k * (1 - t) ** (3 - k) for k in range(4)]
            x, y = (
                sum(weight * value for weight, value in zip(weights, axis, strict=True))
                for axis in zip(*controls, strict=True)
            )
            traced.append((x, y))
    return traced
