"""The middle of the table during the pass: who has chosen, and where their cards go."""

from functools import cache

from PIL import Image

from cogs.art.primitives import cards, colours, symbols
from cogs.art.primitives.canvas import Canvas, blank_sprite
from cogs.art.primitives.geometry import CENTRE, Box, Point, polar
from cogs.art.primitives.shapes import Stencil
from cogs.art.scenes.seating import spots
from engine.rules import Direction, PublicView

_RING_RADIUS = 180
_RING = Box.around(CENTRE, (410, 410))
_PILE_SIZE = (88, 80)
_BACK_SIZE = (54, 72)
_PILE_CLEARANCE = 19  # degrees of the ring left free on each side of a pile
_SHAFT, _HEAD = 10, 26
_HEAD_DEGREES = 8
_CAPTION_RADIUS = 76  # left free for words where arrows cross the table


def paint_pass(canvas: Canvas, game: PublicView) -> None:
    canvas.fill(_RING, colours.PAPER, _arrows(game.players, game.direction))
    for seat, spot in enumerate(spots(game.players)):
        at = polar(CENTRE, _RING_RADIUS, spot.bearing)
        if seat in game.to_pass:
            _paint_still_choosing(canvas, at)
        else:
            canvas.sprite(_passed_pile(), at)


def _paint_still_choosing(canvas: Canvas, at: Point) -> None:
    canvas.disc(at, 40, colours.GOLD)
    for offset in (-20, 0, 20):
        canvas.disc((at[0] + offset, at[1]), 7, colours.DARK)


@cache
def _passed_pile() -> Image.Image:
    canvas = blank_sprite(_PILE_SIZE, colours.PAPER)
    for corner in ((0, 8), (17, 4), (34, 0)):
        canvas.image.alpha_composite(cards.back(_BACK_SIZE), corner)
    canvas.disc((52, 42), 24, colours.MINT)
    canvas.symbol(symbols.tick, (52, 42), 30, colours.DARK)
    return canvas.image


@cache
def _arrows(players: int, direction: Direction) -> Image.Image:
    stencil = Stencil(_RING, oversample=3)
    bearings = [spot.bearing for spot in spots(players)]
    for seat, bearing in enumerate(bearings):
        target = bearings[(seat + direction.offset(players)) % players]
        if direction is Direction.ACROSS and players > 2:
            _straight_arrow(stencil, target)
        elif direction is Direction.RIGHT:
            _curved_arrow(stencil, bearing, -((bearing - target) % 360))
        else:
            _curved_arrow(stencil, bearing, (target - bearing) % 360)
    return stencil.mask()


def _straight_arrow(stencil: Stencil, bearing: float) -> None:
    base = polar(CENTRE, _CAPTION_RADIUS + 18, bearing)
    stencil.line([polar(CENTRE, _CAPTION_RADIUS, bearing), base], _SHAFT)
    stencil.arrowhead(base, bearing, _HEAD)


def _curved_arrow(stencil: Stencil, start: float, sweep: float) -> None:
    way = 1 if sweep > 0 else -1
    first = start + way * _PILE_CLEARANCE
    last = start + sweep - way * (_PILE_CLEARANCE + _HEAD_DEGREES)
    angles = [first + (last - first) * step / 24 for step in range(25)]
    path = [polar(CENTRE, _RING_RADIUS, angle) for angle in angles]
    stencil.line(path, _SHAFT)
    stencil.arrowhead(path[-1], last + way * (90 + _HEAD_DEGREES / 2), _HEAD)
