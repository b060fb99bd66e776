"""Card faces and backs, for the table and for emojis."""

from functools import cache

from PIL import Image

from cogs.art.primitives import symbols
from cogs.art.primitives.canvas import Canvas, blank_sprite
from cogs.art.primitives.colours import (
    CARD_BACK,
    CARD_EDGE,
    FADE,
    FELT,
    GOLD,
    OLD_GOLD,
    PAPER,
    SUIT_INKS,
    mix,
)
from cogs.art.primitives.geometry import Box
from cogs.art.primitives.lettering import SLAB, Style, lettering
from cogs.art.primitives.shapes import Stencil
from cogs.words import Words
from engine.rules import Card

CARD_SIZE = (126, 172)
CARD_RADIUS = 14
EMOJI_SIZE = (128, 128)

_CROWNED = ("Q", "K")


def face(card: Card, say: Words, *, is_faded: bool = False) -> Image.Image:
    # Cached by label, so that languages share every card but the joker.
    label = say("Joker") if card.is_joker else card.rank_label
    return _faded_face(card, label) if is_faded else _face(card, label)


@cache
def _face(card: Card, label: str) -> Image.Image:
    """Draw a card with one big rank and one big pip: rows of small ones are lost on a phone."""
    canvas = blank_sprite(CARD_SIZE, PAPER)
    canvas.rounded(Box(0, 0, *CARD_SIZE), CARD_RADIUS, PAPER)
    ink, pip = SUIT_INKS[card.suit], symbols.SUIT_SYMBOLS[card.suit]
    if card.is_joker:
        canvas.text(label, (63, 34), Style(40, SLAB), ink, room=CARD_SIZE[0] - 12)
    else:
        canvas.text(label, (10, 36), Style(66, SLAB), ink, align="left")
        if label in _CROWNED:
            canvas.symbol(symbols.crown, (98, 31), 38, OLD_GOLD)
        else:
            canvas.symbol(pip, (103, 27), 26, ink)
    canvas.symbol(pip, (63, 110), 74, ink)
    return canvas.image


@cache
def _faded_face(card: Card, label: str) -> Image.Image:
    bright = _face(card, label)
    faded = Image.blend(bright, Image.new("RGBA", CARD_SIZE, FELT), FADE)
    faded.putalpha(bright.getchannel("A"))
    return faded


def paint_small_face(canvas: Canvas, card: Card, box: Box, *, is_marked: bool) -> None:
    """Paint a card of a hand. A marked one is light on dark, which shows without colour too."""
    ink, pip = SUIT_INKS[card.suit], symbols.SUIT_SYMBOLS[card.suit]
    canvas.rounded(box, 9, GOLD if is_marked else PAPER)
    x, room = box.centre[0], box.width - 10
    if is_marked:
        box = box.grown(-4)
        canvas.rounded(box, 5, ink)
        ink = PAPER
    if card.is_joker:
        canvas.symbol(pip, box.centre, _stepped(room), ink)
    else:
        style = Style(_stepped(min(box.height * 0.57, room * 1.35)), SLAB)
        canvas.text(card.rank_label, (x, box.top + box.height * 0.28), style, ink, room=room)
        size = _stepped(min(box.height * 0.37, room))
        canvas.symbol(pip, (x, box.top + box.height * 0.75), size, ink)


def _stepped(size: float) -> int:
    """Round a size down, so that few fonts and pips need caching."""
    return int(size) // 4 * 4


@cache
def back(size: tuple[int, int]) -> Image.Image:
    canvas = blank_sprite(size, PAPER)
    box = Box(0, 0, *size)
    radius, border = box.width // 9, box.width // 16
    canvas.rounded(box, radius, PAPER)
    canvas.rounded(box.grown(-border), radius - border // 2, CARD_BACK)
    canvas.rounded(box.grown(-2 * border), radius // 2, mix(CARD_BACK, PAPER, 0.4))
    canvas.rounded(box.grown(-2 * border - 2), radius // 2, CARD_BACK)
    canvas.symbol(symbols.heart, box.centre, box.width * 2 // 5, PAPER)
    return canvas.image


def emoji_face(card: Card) -> Image.Image:
    """Draw a card as a square tile, edged so that it stands out from white as well as black."""
    canvas = blank_sprite(EMOJI_SIZE, CARD_EDGE)
    tile = Box(0, 0, *EMOJI_SIZE)
    canvas.rounded(tile, 20, CARD_EDGE)
    canvas.rounded(tile.grown(-3), 17, PAPER)
    ink, pip = SUIT_INKS[card.suit], symbols.SUIT_SYMBOLS[card.suit]
    if card.is_joker:
        canvas.symbol(pip, tile.centre, 104, ink)
    else:
        _emoji_rank(canvas, card)
        canvas.symbol(pip, (93, 92), 58, ink)
    return canvas.image


def empty_slot() -> Image.Image:
    """Draw a hollow tile, in a grey that shows on dark and light themes."""
    canvas = blank_sprite(EMOJI_SIZE, CARD_EDGE)
    tile = Box(0, 0, *EMOJI_SIZE)
    canvas.rounded(tile, 20, CARD_EDGE)
    hollow = Stencil(tile)
    hollow.rounded(tile.grown(-7), 13)
    canvas.image.paste((*CARD_EDGE, 40), tile, hollow.mask())
    return canvas.image


def _emoji_rank(canvas: Canvas, card: Card) -> None:
    # A wide rank is squeezed, not shrunk: at 22 pixels its height is what makes it legible.
    mask = lettering(card.rank_label, Style(88, SLAB)).mask
    mask = mask.crop(mask.getbbox())
    # The ten needs more width than the rest, so it stops above the pip.
    mask = mask.resize((70, 56) if card.rank == 10 else (min(mask.width, 52), mask.height))
    canvas.fill(Box(10, 9, 10 + mask.width, 9 + mask.height), SUIT_INKS[card.suit], mask)
