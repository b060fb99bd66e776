"""The middle of the table during play: a trick's cards in front of those who played them."""

from functools import cache

from PIL import Image

from cogs.art import cards, colours, symbols
from cogs.art.canvas import Canvas
from cogs.art.cards import CARD_RADIUS, CARD_SIZE
from cogs.art.facts import shown_trick, signed
from cogs.art.geometry import CENTRE, Box, Point
from cogs.art.lettering import Style, lettering
from cogs.art.seating import spots
from cogs.art.shapes import Stencil
from engine.rules import PublicView, Trick, points

_CAPTION = Style(34, stretch=80)
_TAG = Style(30, stretch=80)
_SHADOW = colours.mix(colours.FELT_EDGE, colours.BLACK, 0.2)


def paint_trick(canvas: Canvas, game: PublicView) -> None:
    trick = shown_trick(game)
    played = dict(trick.plays) if trick else {}
    for seat, spot in enumerate(spots(game.players)):
        if trick is None or seat not in played:
            _paint_empty_place(canvas, spot.card, is_due=seat == game.to_play)
        elif seat == trick.winner:
            canvas.rounded(Box.around(spot.card, CARD_SIZE).grown(7), CARD_RADIUS + 7, colours.ROSE)
            canvas.sprite(cards.face(played[seat]), spot.card)
            _paint_tag(canvas, _winners_tag(trick, game), spot.card)
        elif trick.is_complete:
            canvas.sprite(cards.faded_face(played[seat]), spot.card)
        else:
            x, y = spot.card
            canvas.rounded(Box.around((x + 2, y + 6), CARD_SIZE), CARD_RADIUS, _SHADOW)
            canvas.sprite(cards.face(played[seat]), spot.card)
    if trick:
        _paint_caption(canvas, trick)


def _winners_tag(trick: Trick, game: PublicView) -> str:
    if not trick.is_complete:
        return "winning"
    cost = points(trick.cards, game.rules)
    return f"took {signed(cost)}" if cost else "took it"


def _paint_tag(canvas: Canvas, words: str, card_at: Point) -> None:
    at = (card_at[0], card_at[1] + CARD_SIZE[1] / 2 + 3)
    canvas.rounded(Box.around(at, (CARD_SIZE[0] + 14, 36)), 12, colours.ROSE)
    canvas.text(words, (at[0], at[1] - 3), _TAG, colours.WHITE)


def _paint_caption(canvas: Canvas, trick: Trick) -> None:
    x, y = CENTRE
    if trick.is_complete:
        canvas.text("Last trick", CENTRE, _CAPTION, colours.PAPER)
    elif trick.suit is not None:
        pip, gap = 34, 8
        left = x - (lettering("Follow", _CAPTION).mask.width + gap + pip) / 2
        word = canvas.text("Follow", (left, y), _CAPTION, colours.CHALK, align="left")
        symbol = symbols.SUIT_SYMBOLS[trick.suit]
        canvas.symbol(symbol, (word.right + gap + pip / 2, y), pip, colours.PAPER)


def _paint_empty_place(canvas: Canvas, at: Point, *, is_due: bool) -> None:
    box = Box.around(at, CARD_SIZE)
    if is_due:
        canvas.fill(box, colours.GOLD, _outline(5))
        canvas.text("to", (at[0], at[1] - 22), _CAPTION, colours.GOLD)
        canvas.text("play", (at[0], at[1] + 16), _CAPTION, colours.GOLD)
    else:
        canvas.fill(box, colours.mix(colours.FELT, colours.PAPER, 0.2), _outline(3))


@cache
def _outline(thickness: int) -> Image.Image:
    stencil = Stencil(Box(0, 0, *CARD_SIZE))
    stencil.rounded(stencil.box, CARD_RADIUS)
    stencil.rounded(stencil.box.grown(-thickness), CARD_RADIUS - thickness, erase=True)
    return stencil.mask()
