"""A seat's name plate: who sits there, their points this deal and their total."""

from cogs.art.primitives import colours, symbols
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.geometry import Box, Point
from cogs.art.primitives.lettering import SLAB, Style, lettering
from cogs.art.scene import SeatedScene, TableScene
from cogs.art.scenes.names import seat_name
from cogs.words import Words

PLATE_SIZE = (236, 108)

# Each is the colour of a name, then of the notes beside it.
_ON_GOLD, _ON_PLATE = (colours.DARK, colours.DARK), (colours.WHITE, colours.MUTED)
_PADDING = 14
_GAP = 8
_ROBOT = 32
_SIDE_MARK = 30
_AWAY = (74, 34)
_NAME = Style(40, is_name=True)
_SCORE = Style(38, SLAB)
_NOTE = Style(30, stretch=80)
_LEAST_NOTE_ROOM = 63


def paint_plate(canvas: Canvas, scene: TableScene, seat: int, at: Point) -> None:
    """Paint a plate, in gold if the table is waiting for this seat."""
    game, say = scene.game, scene.say
    is_due = seat == game.to_play or seat in game.to_pass
    ink, soft_ink = _ON_GOLD if is_due else _ON_PLATE
    box = Box.around(at, PLATE_SIZE)
    canvas.rounded(box, 22, colours.MOON if is_due else colours.PLATE_EDGE)
    canvas.rounded(box.grown(-3), 19, colours.GOLD if is_due else colours.PLATE)

    left, right = box.left + _PADDING, box.right - _PADDING
    paint_name(canvas, scene, seat, (left, box.top + 30), right - left, on_gold=is_due)

    y = box.bottom - 30
    chip = paint_points(canvas, game.points[seat], (left, y), say)
    total = canvas.text(say.number(game.totals[seat]), (right, y), _SCORE, ink, align="right")
    if (room := total.left - chip.right - 3 * _GAP // 2) >= _LEAST_NOTE_ROOM:
        note = say.in_context("before a score", "total")
        canvas.text(note, (total.left - _GAP, y + 3), _NOTE, soft_ink, align="right", room=room)


def paint_name(
    canvas: Canvas, scene: SeatedScene, seat: int, at: Point, room: int, on_gold: bool
) -> None:
    """Write a name after its side's shape, and mark a computer or someone who is away."""
    left, y = at
    sitter = scene.sitters[seat]
    ink, soft_ink = _ON_GOLD if on_gold else _ON_PLATE
    if sitter.is_away:
        badge = Box.around((left + room - _AWAY[0] / 2 + 4, y + 1), _AWAY)
        canvas.rounded(badge, 12, colours.MUTED)
        away, style = scene.say.in_context("badge on a name", "away"), Style(30, stretch=70)
        canvas.text(away, (badge.centre[0], y - 3), style, colours.DARK, room=badge.width - 4)
        room -= badge.width
    elif sitter.is_computer:
        canvas.symbol(symbols.robot, (left + room - _ROBOT / 2, y - 1), _ROBOT, soft_ink)
        room -= _ROBOT + _GAP
    if scene.game.rules.partners:
        shape = symbols.SIDE_SYMBOLS[scene.game.side(seat)[0]]
        canvas.symbol(shape, (left + _SIDE_MARK / 2 - 2, y), _SIDE_MARK, ink)
        left, room = left + _SIDE_MARK + 4, room - _SIDE_MARK - 4
    canvas.text(seat_name(scene, seat, _NAME, room), (left, y), _NAME, ink, align="left", room=room)


def paint_points(canvas: Canvas, points: int, start: Point, say: Words) -> Box:
    if points > 0:
        ground, ink = colours.ROSE, colours.WHITE
    elif points < 0:
        ground, ink = colours.MINT, colours.DARK
    else:
        ground, ink = colours.DARK, colours.MUTED
    words, style = say.signed(points), Style(34, SLAB)
    width = lettering(words, style).mask.width + 2 * _GAP
    chip = Box.around((start[0] - 2 + width / 2, start[1]), (width, 40))
    canvas.rounded(chip, 12, ground)
    canvas.text(words, chip.centre, style, ink)
    return chip
