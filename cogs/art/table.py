"""The picture of a game under way."""

from PIL import Image

from cogs.art import backdrops, cards, colours, facts, symbols
from cogs.art.canvas import Canvas
from cogs.art.geometry import CENTRE, HEIGHT, WIDTH
from cogs.art.lettering import SLAB, Style
from cogs.art.names import seat_name
from cogs.art.passing import paint_pass
from cogs.art.plates import paint_plate
from cogs.art.scenes import TableScene
from cogs.art.seating import spots
from cogs.art.tricks import paint_trick
from engine.rules import Direction, PublicView

_MARGIN = 20
_HEADING = Style(44, SLAB)
_NOTE = Style(34, stretch=85)
_MOON_RADIUS = 122
_STOCK_AT = (176, 340)


def table_picture(scene: TableScene) -> Image.Image:
    game = scene.game
    shooter = facts.fresh_moon(game)
    canvas = Canvas(backdrops.table(at_night=shooter is not None).copy())
    _paint_corners(canvas, game)
    for seat, spot in enumerate(spots(game.players)):
        paint_plate(canvas, scene, seat, spot.plate)
    if game.stock_size:
        _paint_stock(canvas, game.stock_size)
    if game.to_pass:
        paint_pass(canvas, game)
    if shooter is not None:
        _paint_moon(canvas, scene, shooter)
    elif game.to_pass:
        _paint_pass_caption(canvas, game)
    else:
        paint_trick(canvas, game)
    return canvas.image


def _paint_corners(canvas: Canvas, game: PublicView) -> None:
    left, right, bottom = _MARGIN, WIDTH - _MARGIN, HEIGHT - 36
    canvas.text(facts.deal_heading(game), (left, 36), _HEADING, colours.WHITE, align="left")
    canvas.text(facts.trick_heading(game), (left, 82), _NOTE, colours.MUTED, align="left")
    canvas.text(facts.pass_heading(game), (left, bottom), _NOTE, colours.MUTED, align="left")
    if game.rules.deals is None:
        ending = f"Ends at {game.rules.target}"
        canvas.text(ending, (right, bottom), _NOTE, colours.MUTED, align="right")

    if game.hearts_broken:
        state, heart, tint, ink = "broken", symbols.broken_heart, colours.ROSE, colours.WHITE
    else:
        state, heart, tint, ink = "unbroken", symbols.heart, colours.PLATE_EDGE, colours.MUTED
    icon = canvas.symbol(heart, (right - 32, 54), 64, tint)
    canvas.text("Hearts", (icon.left - 12, 34), _NOTE, ink, align="right")
    canvas.text(state, (icon.left - 12, 70), _NOTE, ink, align="right")


def _paint_stock(canvas: Canvas, size: int) -> None:
    x, y = _STOCK_AT
    for layer in range(1 + size // 10):  # the pile thins as it is drawn
        canvas.sprite(cards.back((104, 142)), (x + 11 * layer, y))
    canvas.text(f"Stock {size}", (x + 11, y + 100), _NOTE, colours.PAPER)


def _paint_pass_caption(canvas: Canvas, game: PublicView) -> None:
    x, y = CENTRE
    verb, way = facts.pass_heading(game).split()
    size = 38 if game.direction is Direction.ACROSS else 54  # arrows across leave less room
    canvas.text(verb, (x, y - size * 0.6), Style(size, SLAB), colours.PAPER)
    canvas.text(way, (x, y + size * 0.4), Style(size, SLAB), colours.PAPER)


def _paint_moon(canvas: Canvas, scene: TableScene, shooter: int) -> None:
    x, y = CENTRE
    ink = colours.NIGHT_EDGE
    canvas.sprite(backdrops.full_moon(_MOON_RADIUS), CENTRE)
    style, room = Style(46), 196
    canvas.text(seat_name(scene.sitters, shooter, style, room), (x, y - 48), style, ink, room=room)
    canvas.text("shot the", (x, y + 2), Style(36, SLAB), ink)
    canvas.text("moon!", (x, y + 46), Style(54, SLAB), ink)
