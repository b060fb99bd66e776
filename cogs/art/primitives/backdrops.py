"""What lies behind everything else: the table by day and by night, and the moon."""

import random
from functools import cache

from PIL import Image, ImageOps

from cogs.art.primitives import colours, symbols
from cogs.art.primitives.canvas import Canvas, blank_sprite
from cogs.art.primitives.colours import mix
from cogs.art.primitives.geometry import CENTRE, HEIGHT, WIDTH, Box, polar
from cogs.art.primitives.shapes import Stencil

_TABLE = Box.around(CENTRE, (860, 628))
_RAIL = 22
# Each is a distance from the middle, an angle and a radius, with lengths in moon radii.
_CRATERS = ((0.72, 215, 0.15), (0.7, 40, 0.2), (0.8, 130, 0.1), (0.78, 300, 0.11), (0.82, 95, 0.06))


def plain(height: int = HEIGHT) -> Image.Image:
    return Image.new("RGB", (WIDTH, height), colours.DARK)


@cache
def table(*, at_night: bool) -> Image.Image:
    """Return the empty table. It is shared, so paint on a copy."""
    canvas = Canvas(plain())
    lit, shaded = (
        (colours.NIGHT, colours.NIGHT_EDGE) if at_night else (colours.FELT, colours.FELT_EDGE)
    )
    for inset, colour in (
        (0, colours.WOOD),
        (4, colours.WOOD_LIGHT),
        (8, colours.WOOD),
        (_RAIL - 5, mix(shaded, colours.BLACK, 0.4)),
    ):
        canvas.stencil(_oval(_TABLE.grown(-inset)), colour)
    felt = _TABLE.grown(-_RAIL)
    # The gradient is 181 at the middle of each edge, and 255 only in the corners.
    gradient = ImageOps.colorize(Image.radial_gradient("L"), lit, shaded, None, 50, 190)
    canvas.image.paste(gradient.resize((felt.width, felt.height)), felt, _oval(felt).mask())
    if at_night:
        _scatter_stars(canvas, felt)
    return canvas.image


def _oval(box: Box) -> Stencil:
    stencil = Stencil(box, oversample=2)
    middle_x, middle_y = box.centre
    circle = (polar((0, 0), 0.5, angle) for angle in range(360))
    stencil.polygon([(middle_x + x * box.width, middle_y + y * box.height) for x, y in circle])
    return stencil


def _scatter_stars(canvas: Canvas, felt: Box) -> None:
    rng = random.Random(7)  # the same sky every time
    for angle in range(0, 360, 7):
        x, y = polar((0, 0), rng.uniform(0.36, 0.47), angle)
        at = (CENTRE[0] + x * felt.width, CENTRE[1] + y * felt.height)
        canvas.symbol(symbols.sparkle, at, rng.choice((10, 14, 24)), colours.MOON)


@cache
def full_moon(radius: int) -> Image.Image:
    canvas = blank_sprite((2 * radius, 2 * radius), colours.MOON)
    middle = (radius, radius)
    canvas.disc(middle, radius, colours.MOON)
    for distance, angle, size in _CRATERS:
        canvas.disc(polar(middle, distance * radius, angle), round(size * radius), colours.CRATER)
    return canvas.image


@cache
def sun(radius: int) -> Image.Image:
    """Return a sun to stand in for a moon of this radius. Its rays reach further."""
    size = round(2.16 * radius)
    canvas = blank_sprite((size, size), colours.GOLD)
    canvas.symbol(symbols.sun, (size / 2, size / 2), size, colours.GOLD)
    return canvas.image
