"""Text as masks: the fonts, what they can draw, and making words fit a width."""

from functools import lru_cache
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped, unused-ignore]
from PIL import Image, ImageDraw, ImageFont

from cogs.art.namesakes import SEAT_NUMBER

SANS = "Noto Sans"  # wide coverage, for names
SLAB = "Roboto Slab"  # for ranks and scores

_BOLD = 700
_SMALLEST = 30
_NOT_A_CHARACTER = "\uffff"


class Style(NamedTuple):
    size: int
    family: str = SANS
    stretch: int = 92  # per cent of normal width; only the sans can vary it


class Lettering(NamedTuple):
    """Words cropped to their ink."""

    mask: Image.Image
    rise: int  # from the middle of a capital letter up to the top of the mask


@lru_cache(maxsize=48)
def _font(style: Style) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(fontpkg.path(style.family), style.size)
    font.set_variation_by_axes([_BOLD, style.stretch] if style.family == SANS else [_BOLD])
    return font


# At about 6 KB each, this holds the names and scores of some 500 tables.
@lru_cache(maxsize=3072)
def lettering(text: str, style: Style, room: int | None = None) -> Lettering:
    """Set text. To fit the room it is narrowed, then made smaller, then cut short."""
    if room is not None:
        text, style = fitted(text, style, room)
    font = _font(style)
    left, top, right, bottom = map(round, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return Lettering(mask, -top - _cap_height(style) // 2)


@lru_cache(maxsize=48)
def _cap_height(style: Style) -> int:
    return -round(_font(style).getbbox("H", anchor="ls")[1])


@lru_cache(maxsize=3072)
def fitted(text: str, style: Style, room: int) -> tuple[str, Style]:
    """Return the words and style that fit a room. A seat's number is never cut off."""
    narrow = style._replace(stretch=75)
    small = narrow._replace(size=max(_SMALLEST, round(style.size * 0.8)))
    for choice in (style, narrow, small):
        width = _width(text, choice)
        if width <= room:
            return text, choice
    name = SEAT_NUMBER.sub("", text)
    ending = "…" + text[len(name) :].strip()
    kept = len(name) * room // width
    while kept and _width(name[:kept].rstrip() + ending, small) > room:
        kept -= 1
    return name[:kept].rstrip() + ending, small


def _width(text: str, style: Style) -> int:
    left, _, right, _ = _font(style).getbbox(text)
    return round(right - left)


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    """Say whether the sans draws a character as something other than a blank or an empty box."""
    ink = _ink(character)
    return any(ink) and ink != _ink(_NOT_A_CHARACTER)


def _ink(character: str) -> bytes:
    return bytes(_font(Style(_SMALLEST)).getmask(character))
