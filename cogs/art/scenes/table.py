"""The picture of a game under way."""

import re

from PIL import Image

from cogs.art import facts
from cogs.art.primitives import backdrops, cards, colours, symbols
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.geometry import CENTRE, HEIGHT, WIDTH
from cogs.art.primitives.lettering import SLAB, SLOT, Style, fitted, two_lines
from cogs.art.scene import TableScene
from cogs.art.scenes.names import seat_name
from cogs.art.scenes.passing import paint_pass
from cogs.art.scenes.plates import paint_plate
from cogs.art.scenes.seating import spots
from cogs.art.scenes.tricks import paint_trick
from cogs.words import Words, phrase
from engine.rules import Direction, PublicView

_MARGIN = 20
_HEADING = Style(44, SLAB)
_NOTE = Style(34, stretch=85)
_MOON_RADIUS = 122
# A name's style and room, then each line's distance below the middle, type size and room.
_ONE_SHOOTER = Style(46, is_name=True), 196, ((-48, 36, 196), (2, 36, 224), (46, 54, 190))
_TWO_SHOOTERS = (
    Style(38, is_name=True),
    156,
    ((-66, 34, 180), (-22, 34, 228), (22, 34, 228), (64, 42, 180)),
)
# By whether it was a sun. Each is for one seat, then for partners.
_ANNOUNCEMENTS = {
    False: (phrase("{name} shot the moon!"), phrase("{names} shot the moon!")),
    True: (phrase("{name} shot the sun!"), phrase("{names} shot the sun!")),
}
_STOCK_AT = (176, 340)


def table_picture(scene: TableScene) -> Image.Image:
    game, say = scene.game, scene.say
    shooters = facts.moon_shooters(game)
    canvas = Canvas(backdrops.table(at_night=bool(shooters)).copy())
    _paint_corners(canvas, game, say)
    for seat, spot in enumerate(spots(game.players)):
        paint_plate(canvas, scene, seat, spot.plate)
    if game.stock_size:
        _paint_stock(canvas, game.stock_size, say)
    if game.to_pass:
        paint_pass(canvas, game)
    if shooters:
        _paint_moon(canvas, scene, shooters)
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


def _paint_moon(canvas: Canvas, scene: TableScene, shooters: tuple[int, ...]) -> None:
    x, y = CENTRE
    disc = backdrops.sun if scene.game.was_sun else backdrops.full_moon
    canvas.sprite(disc(_MOON_RADIUS), CENTRE)
    style, name_room, places = _ONE_SHOOTER if len(shooters) == 1 else _TWO_SHOOTERS
    names = (
        fitted(seat_name(scene, seat, style, name_room), style, name_room) for seat in shooters
    )
    for line, (drop, size, room) in zip(_moon_lines(scene, len(shooters)), places, strict=False):
        name, line_style = next(names) if SLOT in line else ("", Style(size, SLAB))
        words, line_style = line.replace(SLOT, name), line_style._replace(is_name=False)
        canvas.text(words, (x, y + drop), line_style, colours.NIGHT_EDGE, room=room)


def _moon_lines(scene: TableScene, shooters: int) -> list[str]:
    """Break the announcement so that each name, as a `SLOT`, is on a different line."""
    say, (one, two) = scene.say, _ANNOUNCEMENTS[scene.game.was_sun]
    sentence = say(one, name=SLOT) if shooters == 1 else say(two, names=SLOT)
    # Punctuation that touches a name stays with it.
    before, named, after = re.split(f" *([^ ]*{SLOT}[^ ]*) *", sentence, maxsplit=1)
    names = two_lines(named.replace(SLOT, say.listing([SLOT] * shooters)))
    if before and after:
        return list(filter(None, [before, *names, after]))
    return list(filter(None, [*two_lines(before), *names, *two_lines(after)]))
