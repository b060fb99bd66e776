"""The suits and other small symbols. Each is designed on a square 100 units wide."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from cogs.art.primitives.geometry import Box, Point, polar
from cogs.art.primitives.shapes import Stencil, curve
from engine.rules import Suit

Symbol = Callable[[Stencil], None]


@lru_cache(maxsize=128)
def symbol_mask(symbol: Symbol, size: int) -> Image.Image:
    stencil = Stencil(Box(0, 0, 100, 100))
    symbol(stencil)
    return stencil.mask().resize((size, size), Image.Resampling.HAMMING)


def _mirrored(right_half: list[Point]) -> list[Point]:
    return right_half + [(100 - x, y) for x, y in reversed(right_half)]


def _stem(stencil: Stencil) -> None:
    stencil.polygon(_mirrored(curve((53, 55), ((53, 80), (58, 92), (69, 99)))))


def heart(stencil: Stencil) -> None:
    half = curve(
        (50, 25),
        ((54, 11), (63, 4), (74, 4)),
        ((89, 4), (98, 16), (98, 31)),
        ((98, 56), (66, 72), (50, 98)),
    )
    stencil.polygon(_mirrored(half))


def broken_heart(stencil: Stencil) -> None:
    heart(stencil)
    stencil.line([(52, 18), (40, 42), (60, 56), (47, 76), (50, 98)], 9, erase=True)


def diamond(stencil: Stencil) -> None:
    half = curve((50, 0), ((62, 19), (76, 36), (92, 50)), ((76, 64), (62, 81), (50, 100)))
    stencil.polygon(_mirrored(half))


def spade(stencil: Stencil) -> None:
    half = curve(
        (50, 0),
        ((64, 23), (95, 36), (95, 59)),
        ((95, 73), (85, 81), (74, 81)),
        ((63, 81), (55, 75), (50, 64)),
    )
    stencil.polygon(_mirrored(half))
    _stem(stencil)


def club(stencil: Stencil) -> None:
    for leaf in ((50, 23), (23, 59), (77, 59)):
        stencil.disc(leaf, 22)
        stencil.line([leaf, (50, 54)], 14)
    _stem(stencil)


def jesters_cap(stencil: Stencil) -> None:
    half = curve(
        (50, 14),
        ((58, 24), (62, 36), (62, 48)),
        ((72, 28), (92, 30), (93, 56)),
        ((82, 48), (76, 60), (77, 80)),
    )
    stencil.polygon(_mirrored(half))
    for bell in ((50, 10), (8, 60), (92, 60)):
        stencil.disc(bell, 7.5)
    stencil.rounded(Box(20, 84, 80, 97), 5)


def crown(stencil: Stencil) -> None:
    stencil.polygon(_mirrored([(50, 16), (68, 52), (92, 30), (83, 76)]))
    for pearl in ((50, 15), (8, 29), (92, 29)):
        stencil.disc(pearl, 7.5)
    stencil.rounded(Box(16, 81, 84, 92), 4)


def robot(stencil: Stencil) -> None:
    stencil.rounded(Box(10, 28, 90, 92), 18)
    stencil.rounded(Box(0, 48, 100, 72), 5)
    stencil.line([(50, 30), (50, 12)], 9)
    stencil.disc((50, 11), 10)
    for eye in ((33, 58), (67, 58)):
        stencil.disc(eye, 10, erase=True)


def tick(stencil: Stencil) -> None:
    stencil.line([(14, 54), (39, 78), (86, 24)], 20)


def crescent(stencil: Stencil) -> None:
    stencil.disc((50, 50), 48)
    stencil.disc((72, 34), 38, erase=True)


def sparkle(stencil: Stencil) -> None:
    stencil.polygon([polar((50, 50), 14 if tip % 2 else 50, tip * 45) for tip in range(8)])


def sun(stencil: Stencil) -> None:
    stencil.polygon([polar((50, 50), 42 if tip % 2 else 50, tip * 9) for tip in range(40)])


def triangle(stencil: Stencil) -> None:
    stencil.polygon([(50, 2), (100, 94), (0, 94)])


def circle(stencil: Stencil) -> None:
    stencil.disc((50, 50), 47)


def square(stencil: Stencil) -> None:
    stencil.polygon(_mirrored([(92, 8), (92, 92)]))


# By a side's first seat. The text beside a picture uses the same shapes.
SIDE_SYMBOLS: tuple[Symbol, ...] = (triangle, circle, square)
SUIT_SYMBOLS: dict[Suit, Symbol] = {
    Suit.CLUBS: club,
    Suit.DIAMONDS: diamond,
    Suit.SPADES: spade,
    Suit.HEARTS: heart,
    Suit.JOKER: jesters_cap,
}
