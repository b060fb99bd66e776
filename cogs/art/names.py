"""Make a display name, which may be anything, into one that can be drawn."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cogs.art.lettering import Style, fitted, has_glyph
from cogs.art.namesakes import needs_number, numbered
from cogs.art.scenes import Sitter

# Stacked marks would spill over other text, and controls can reverse it. "Lo" is the letters of
# scripts without capitals: those the font has need shaping, which not every Pillow can do.
_UNDRAWN_CATEGORIES = ("M", "C", "Lo")


@lru_cache(maxsize=4096)
def drawn_name(sitter: Sitter) -> str:
    """Return the name that pictures show.

    >>> drawn_name(Sitter("🔥 𝓐𝓭𝓪 🔥", "ada99")), drawn_name(Sitter("李明", "liming"))
    ('Ada', 'liming')
    """
    return _drawable(sitter.name) or _drawable(sitter.fallback_name) or "Player"


def seat_name(sitters: Sequence[Sitter], seat: int, style: Style, room: int) -> str:
    """Return a seat's drawn name, numbered if what fits the room could be another seat's."""
    others = [drawn_name(sitter) for sitter in sitters]
    name = others.pop(seat)
    shown, _ = fitted(name, style, room)
    is_numbered = sitters[seat].is_numbered or needs_number(shown, others)
    return numbered(name, seat) if is_numbered else name


def _drawable(name: str) -> str | None:
    """Drop what cannot be drawn, unless that loses the name itself."""
    plain = unicodedata.normalize("NFKC", name)  # turns decorative alphabets into letters
    kept = "".join(each for each in plain if each.isspace() or _can_draw(each))
    if not any(map(str.isalnum, kept)) or 2 * _letters(kept) < _letters(plain):
        return None
    return " ".join(kept.split())


def _can_draw(character: str) -> bool:
    category = unicodedata.category(character)
    return not category.startswith(_UNDRAWN_CATEGORIES) and has_glyph(character)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
