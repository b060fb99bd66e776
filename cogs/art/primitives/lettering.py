"""Text as masks: the fonts, what they can draw, and making words fit a width."""

from functools import lru_cache
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped, unused-ignore]
from PIL import Image, ImageDraw, ImageFont

from cogs.art.namesakes import SEAT_NUMBER

SANS = "Noto Sans"  # wide coverage, for names
SLAB = "Roboto Slab"  # for ranks and scores
SLOT = "\0"  # fills a slot of a sentence, to find where a name or a symbol is to be painted

_BOLD = 700
_SMALLEST_NAME = 30
_NOT_A_CHARACTER = "\uffff"


class Style(NamedTuple):
    size: int
    family: str = SANS
    stretch: int = 92  # per cent of normal width; only the sans can vary it
    is_name: bool = False


class Lettering(NamedTuple):
    mask: Image.Image  # cropped to the letters
    rise: int  # from the middle of a capital letter up to the top of the mask


@lru_cache(maxsize=96)
def _font(style: Style) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(fontpkg.path(style.family), style.size)
    font.set_variation_by_axes([_BOLD, style.stretch] if style.family == SANS else [_BOLD])
    return font


# At about 6 KB each, this holds the names and scores of some 500 tables.
@lru_cache(maxsize=3072)
def lettering(text: str, style: Style, room: int | None = None) -> Lettering:
    """Render text, in at most `room` pixels of width."""
    if room is not None:
        text, style = fitted(text, style, room)
    font = _font(style)
    left, top, right, bottom = map(round, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return Lettering(mask, -top - _cap_height(style) // 2)


@lru_cache(maxsize=96)
def _cap_height(style: Style) -> int:
    return -round(_font(style).getbbox("H", anchor="ls")[1])


@lru_cache(maxsize=3072)
def fitted(text: str, style: Style, room: int) -> tuple[str, Style]:
    """Narrow text to fit, then shrink it. Only a name is cut short, and never its seat number."""
    narrow = style._replace(stretch=min(style.stretch, 75))
    name_size = max(_SMALLEST_NAME, round(style.size * 0.8))
    sizes = [name_size] if style.is_name else range(style.size - 2, 0, -2)
    for choice in (style, narrow, *(narrow._replace(size=size) for size in sizes)):
        width = _width(text, choice)
        if width <= room:
            return text, choice
    name = SEAT_NUMBER.sub("", text)
    ending = "…" + text[len(name) :].strip()
    kept = len(name) * room // width
    while kept and _width(name[:kept].rstrip() + ending, choice) > room:
        kept -= 1
    return name[:kept].rstrip() + ending, choice


def two_lines(sentence: str) -> tuple[str, str]:
    """Break at the space nearest the middle. A single word leaves the second line empty."""
    spaces = [index for index, letter in enumerate(sentence) if letter == " "]
    at = min(spaces, key=lambda index: abs(2 * index + 1 - len(sentence)), default=len(sentence))
    return sentence[:at], sentence[at + 1 :]


def _width(text: str, style: Style) -> int:
    left, _, right, _ = _font(style).getbbox(text)
    return round(right - left)


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    """Say whether the sans draws a character as something other than a blank or an empty box."""
    ink = _ink(character)
    return any(ink) and ink != _ink(_NOT_A_CHARACTER)


def _ink(character: str) -> bytes:
    return bytes(_font(Style(_SMALLEST_NAME)).getmask(character))
