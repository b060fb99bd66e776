"""The surface that everything is painted on."""

from typing import Literal

from PIL import Image

from cogs.art.primitives.colours import Colour
from cogs.art.primitives.geometry import Box, Point
from cogs.art.primitives.lettering import Style, lettering
from cogs.art.primitives.shapes import Stencil, corner_masks
from cogs.art.primitives.symbols import Symbol, symbol_mask

_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    """Paints on an image. Text, symbols and sprites are centred, and return the box they cover."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def text(
        self,
        words: str,
        at: Point,
        style: Style,
        colour: Colour,
        *,
        align: Literal["left", "centre", "right"] = "centre",
        room: int | None = None,
    ) -> Box:
        mask, rise = lettering(words, style, room)
        left, top = round(at[0] - mask.width * _SHARE_LEFT_OF_ANCHOR[align]), round(at[1] - rise)
        box = Box(left, top, left + mask.width, top + mask.height)
        self.fill(box, colour, mask)
        return box

    def symbol(self, symbol: Symbol, at: Point, size: int, colour: Colour) -> Box:
        box = Box.around(at, (size, size))
        self.fill(box, colour, symbol_mask(symbol, size))
        return box

    def sprite(self, sprite: Image.Image, at: Point) -> Box:
        box = Box.around(at, sprite.size)
        self.image.paste(sprite, box, sprite)
        return box

    def rounded(self, box: Box, radius: int, colour: Colour) -> None:
        # Painting through a mask is slow, so only the corners use one.
        inner = box.grown(-radius)
        self.fill(box._replace(top=inner.top, bottom=inner.bottom), colour)
        self.fill(box._replace(left=inner.left, right=inner.right), colour)
        corners = [(x, y) for y in (box.top, inner.bottom) for x in (box.left, inner.right)]
        for (x, y), mask in zip(corners, corner_masks(radius), strict=True):
            self.fill(Box(x, y, x + radius, y + radius), colour, mask)

    def disc(self, at: Point, radius: int, colour: Colour) -> None:
        self.rounded(Box.around(at, (2 * radius, 2 * radius)), radius, colour)

    def stencil(self, stencil: Stencil, colour: Colour) -> None:
        self.fill(stencil.box, colour, stencil.mask())

    def fill(self, box: Box, colour: Colour, mask: Image.Image | None = None) -> None:
        self.image.paste(colour, box, mask)


def blank_sprite(size: tuple[int, int], edge: Colour) -> Canvas:
    """Start a see-through image. It is tinted like its edge, or the edge would have a fringe."""
    return Canvas(Image.new("RGBA", size, (*edge, 0)))
