"""A seat's name plate: who sits there, their points this deal and their total."""

from collections.abc import Sequence

from cogs.art import colours, symbols
from cogs.art.canvas import Canvas
from cogs.art.colours import Colour
from cogs.art.facts import figure, signed
from cogs.art.geometry import Box, Point
from cogs.art.lettering import SLAB, Style, lettering
from cogs.art.names import seat_name
from cogs.art.scenes import Sitter, TableScene

PLATE_SIZE = (236, 108)

_PADDING = 14
_GAP = 8
_ROBOT = 32
_AWAY = (74, 34)
_NAME = Style(40)
_SCORE = Style(38, SLAB)
_NOTE = Style(30, stretch=80)


def paint_plate(canvas: Canvas, scene: TableScene, seat: int, at: Point) -> None:
    """Paint a plate, in gold if the table is waiting for this seat."""
    game = scene.game
    is_due = seat == game.to_play or seat in game.to_pass
    ink, soft_ink = (colours.ROOM, colours.ROOM) if is_due else (colours.WHITE, colours.MUTED)
    box = Box.around(at, PLATE_SIZE)
    canvas.rounded(box, 22, colours.MOON if is_due else colours.PLATE_EDGE)
    canvas.rounded(box.grown(-3), 19, colours.GOLD if is_due else colours.PLATE)

    left, right = box.left + _PADDING, box.right - _PADDING
    paint_name(canvas, scene.sitters, seat, (left, box.top + 30), right - left, ink, soft_ink)

    y = box.bottom - 30
    chip = _paint_points(canvas, game.points[seat], (left, y))
    total = canvas.text(figure(game.totals[seat]), (right, y), _SCORE, ink, align="right")
    if total.left - chip.right >= lettering("total", _NOTE).mask.width + 3 * _GAP // 2:
        canvas.text("total", (total.left - _GAP, y + 3), _NOTE, soft_ink, align="right")


def paint_name(
    canvas: Canvas,
    sitters: Sequence[Sitter],
    seat: int,
    start: Point,
    room: int,
    ink: Colour,
    soft_ink: Colour,
) -> None:
    """Write a name, and at the far end of its room mark a computer or someone who is away."""
    left, y = start
    sitter = sitters[seat]
    if sitter.is_away:
        badge = Box.around((left + room - _AWAY[0] / 2 + 4, y + 1), _AWAY)
        canvas.rounded(badge, 12, colours.MUTED)
        canvas.text("away", (badge.centre[0], y - 3), Style(30, stretch=70), colours.ROOM)
        room -= badge.width
    elif sitter.is_computer:
        canvas.symbol(symbols.robot, (left + room - _ROBOT / 2, y - 1), _ROBOT, soft_ink)
        room -= _ROBOT + _GAP
    canvas.text(seat_name(sitters, seat, _NAME, room), start, _NAME, ink, align="left", room=room)


def _paint_points(canvas: Canvas, points: int, start: Point) -> Box:
    if points > 0:
        ground, ink = colours.ROSE, colours.WHITE
    elif points < 0:
        ground, ink = colours.MINT, colours.ROOM
    else:
        ground, ink = colours.ROOM, colours.MUTED
    words, style = signed(points) if points else "+0", Style(34, SLAB)
    width = lettering(words, style).mask.width + 2 * _GAP
    chip = Box.around((start[0] - 2 + width / 2, start[1]), (width, 40))
    canvas.rounded(chip, 12, ground)
    canvas.text(words, chip.centre, style, ink)
    return chip
