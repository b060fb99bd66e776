"""The picture of a game under way."""

import re

from PIL import Image

from cogs.art import backdrops, cards, colours, facts, symbols
from cogs.art.canvas import Canvas
from cogs.art.geometry import CENTRE, HEIGHT, WIDTH
from cogs.art.lettering import SLAB, SLOT, Style, fitted, two_lines
from cogs.art.names import seat_name
from cogs.art.passing import paint_pass
from cogs.art.plates import paint_plate
from cogs.art.scenes import TableScene
from cogs.art.seating import spots
from cogs.art.tricks import paint_trick
from cogs.words import Words
from engine.rules import Direction, PublicView

_MARGIN = 20
_HEADING = Style(44, SLAB)
_NOTE = Style(34, stretch=85)
_MOON_RADIUS = 122
_SHOOTER, _SHOOTER_ROOM = Style(46, is_name=True), 196
# Each is a line's distance below the middle of the moon, its type size and its room.
_MOON_LINES = ((-48, 36, _SHOOTER_ROOM), (2, 36, 224), (46, 54, 190))
_STOCK_AT = (176, 340)


def table_picture(scene: TableScene) -> Image.Image:
    game, say = scene.game, scene.say
    shooter = facts.moon_shooter(game)
    canvas = Canvas(backdrops.table(at_night=shooter is not None).copy())
    _paint_corners(canvas, game, say)
    for seat, spot in enumerate(spots(game.players)):
        paint_plate(canvas, scene, seat, spot.plate)
    if game.stock_size:
        _paint_stock(canvas, game.stock_size, say)
    if game.to_pass:
        paint_pass(canvas, game)
    if shooter is not None:
        _paint_moon(canvas, scene, shooter)
    elif game.to_pass:
        _paint_pass_caption(canvas, game, say)
    else:
        paint_trick(canvas, game, say)
    return canvas.image


def _paint_corners(canvas: Canvas, game: PublicView, say: Words) -> None:
    left, right, bottom = _MARGIN, WIDTH - _MARGIN, HEIGHT - 36
    for words, y, style, ink, room in (
        (facts.deal_heading(game, say), 36, _HEADING, colours.WHITE, 330),
        (facts.trick_heading(game, say), 82, _NOTE, colours.MUTED, 220),
        (facts.pass_heading(game, say), bottom, _NOTE, colours.MUTED, 260),
    ):
        canvas.text(words, (left, y), style, ink, align="left", room=room)
    if game.rules.deals is None:
        ending = say("Ends at {target}", target=say.number(game.rules.target))
        canvas.text(ending, (right, bottom), _NOTE, colours.MUTED, align="right", room=260)

    if game.hearts_broken:
        icon = canvas.symbol(symbols.broken_heart, (right - 32, 54), 64, colours.ROSE)
        state, ink = say("Hearts broken"), colours.WHITE
    else:
        icon = canvas.symbol(symbols.heart, (right - 32, 54), 64, colours.PLATE_EDGE)
        state, ink = say("Hearts unbroken"), colours.MUTED
    for line, y in zip(two_lines(state), (34, 70), strict=True):
        canvas.text(line, (icon.left - 12, y), _NOTE, ink, align="right", room=170)


def _paint_stock(canvas: Canvas, size: int, say: Words) -> None:
    x, y = _STOCK_AT
    for layer in range(1 + size // 10):  # the pile thins as it is drawn
        canvas.sprite(cards.back((104, 142)), (x + 11 * layer, y))
    label = say("Stock {cards}", cards=say.number(size))
    canvas.text(label, (x + 11, y + 100), _NOTE, colours.PAPER, room=170)


def _paint_pass_caption(canvas: Canvas, game: PublicView, say: Words) -> None:
    x, y = CENTRE
    size, room = (38, 130) if game.direction is Direction.ACROSS else (54, 250)  # inside the arrows
    for line, drop in zip(two_lines(facts.pass_heading(game, say)), (-0.6, 0.4), strict=True):
        canvas.text(line, (x, y + size * drop), Style(size, SLAB), colours.PAPER, room=room)


def _paint_moon(canvas: Canvas, scene: TableScene, shooter: int) -> None:
    x, y = CENTRE
    canvas.sprite(backdrops.full_moon(_MOON_RADIUS), CENTRE)
    name = seat_name(scene, shooter, _SHOOTER, _SHOOTER_ROOM)
    name, name_style = fitted(name, _SHOOTER, _SHOOTER_ROOM)
    # The name has a line to itself, with any punctuation that touches it.
    sentence = scene.say("{name} shot the moon!", name=SLOT)
    before, named, after = parts = re.split(f" *([^ ]*{SLOT}[^ ]*) *", sentence, maxsplit=1)
    lines = parts if before and after else [*two_lines(before), named, *two_lines(after)]
    for line, (drop, size, room) in zip(filter(None, lines), _MOON_LINES, strict=False):
        style = name_style._replace(is_name=False) if line == named else Style(size, SLAB)
        canvas.text(line.replace(SLOT, name), (x, y + drop), style, colours.NIGHT_EDGE, room=room)
