"""The middle of the table during play: a trick's cards in front of those who played them."""

from functools import cache

from PIL import Image

from cogs.art.facts import shown_trick
from cogs.art.primitives import cards, colours, symbols
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.cards import CARD_RADIUS, CARD_SIZE
from cogs.art.primitives.geometry import CENTRE, Box, Point
from cogs.art.primitives.lettering import SLOT, Style, fitted, lettering, two_lines
from cogs.art.primitives.shapes import Stencil
from cogs.art.scenes.seating import spots
from cogs.words import Words
from engine.rules import PublicView, Trick, points

_CAPTION = Style(34, stretch=80)
_CAPTION_ROOM = 164  # between the cards of a table of four
_TAG = Style(30, stretch=80)
_SHADOW = colours.mix(colours.FELT_EDGE, colours.BLACK, 0.2)


def paint_trick(canvas: Canvas, game: PublicView, say: Words) -> None:
    trick = shown_trick(game)
    played = dict(trick.plays) if trick else {}
    for seat, spot in enumerate(spots(game.players)):
        if trick is None or seat not in played:
            _paint_empty_place(canvas, spot.card, say, is_due=seat == game.to_play)
        elif seat == trick.winner:
            canvas.rounded(Box.around(spot.card, CARD_SIZE).grown(7), CARD_RADIUS + 7, colours.ROSE)
            canvas.sprite(cards.face(played[seat], say), spot.card)
            _paint_tag(canvas, winners_tag(trick, game, say), spot.card)
        elif trick.is_complete:
            canvas.sprite(cards.face(played[seat], say, is_faded=True), spot.card)
        else:
            x, y = spot.card
            canvas.rounded(Box.around((x + 2, y + 6), CARD_SIZE), CARD_RADIUS, _SHADOW)
            canvas.sprite(cards.face(played[seat], say), spot.card)
    if trick:
        _paint_caption(canvas, trick, say)


def winners_tag(trick: Trick, game: PublicView, say: Words) -> str:
    if not trick.is_complete:
        return say.in_context("tag on a card", "winning")
    cost = points(trick.cards, game.rules)
    return say("took {points}", points=say.signed(cost)) if cost else say("took it")


def _paint_tag(canvas: Canvas, words: str, card_at: Point) -> None:
    at = (card_at[0], card_at[1] + CARD_SIZE[1] / 2 + 3)
    canvas.rounded(Box.around(at, (CARD_SIZE[0] + 14, 36)), 12, colours.ROSE)
    canvas.text(words, (at[0], at[1] - 3), _TAG, colours.WHITE, room=CARD_SIZE[0] + 4)


def _paint_caption(canvas: Canvas, trick: Trick, say: Words) -> None:
    x, y = CENTRE
    if trick.is_complete:
        canvas.text(
            say.in_context("in a picture", "Last trick"),
            CENTRE,
            _CAPTION,
            colours.PAPER,
            room=_CAPTION_ROOM,
        )
    elif trick.suit is not None:
        # Translators: {suit} is drawn as its symbol.
        before, _, after = say("Follow {suit}", suit=SLOT).partition(SLOT)
        pip = _CAPTION.size
        words, style = fitted(before + after, _CAPTION, _CAPTION_ROOM - pip)
        left = x - (lettering(words, style).mask.width + pip) / 2
        x = canvas.text(before, (left, y), style, colours.SAGE, align="left").right
        canvas.symbol(symbols.SUIT_SYMBOLS[trick.suit], (x + pip / 2, y), pip, colours.PAPER)
        canvas.text(after, (x + pip, y), style, colours.SAGE, align="left")


def _paint_empty_place(canvas: Canvas, at: Point, say: Words, *, is_due: bool) -> None:
    box = Box.around(at, CARD_SIZE)
    if is_due:
        canvas.fill(box, colours.GOLD, _outline(5))
        for line, drop in zip(two_lines(say("to play")), (-22, 16), strict=True):
            canvas.text(line, (at[0], at[1] + drop), _CAPTION, colours.GOLD, room=box.width - 20)
    else:
        canvas.fill(box, colours.mix(colours.FELT, colours.PAPER, 0.2), _outline(3))


@cache
def _outline(thickness: int) -> Image.Image:
    stencil = Stencil(Box(0, 0, *CARD_SIZE))
    stencil.rounded(stencil.box, CARD_RADIUS)
    stencil.rounded(stencil.box.grown(-thickness), CARD_RADIUS - thickness, erase=True)
    return stencil.mask()
