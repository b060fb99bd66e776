"""Make a display name, which may be anything, into one that can be drawn."""

import unicodedata
from functools import lru_cache

from cogs.art.namesakes import needs_number, numbered
from cogs.art.primitives.lettering import Style, fitted, has_glyph, lettering
from cogs.art.scene import SeatedScene, Sitter
from cogs.words import ENGLISH, Words

# Unicode's marks (M) can spill over other text and its controls (C) can reverse it. Letters with
# no capitals (Lo), such as Hindi's, need text shaping, which not every build of Pillow has.
_UNDRAWN_CATEGORIES = ("M", "C", "Lo")


@lru_cache(maxsize=4096)
def drawn_name(sitter: Sitter, say: Words = ENGLISH) -> str:
    """Return the name that pictures show.

    >>> drawn_name(Sitter("🔥 𝓐𝓭𝓪 🔥", "ada99")), drawn_name(Sitter("李明", "liming"))
    ('Ada', 'liming')
    """
    return _drawable(sitter.name) or _drawable(sitter.fallback_name) or say("Player")


def seat_name(scene: SeatedScene, seat: int, style: Style, room: int) -> str:
    """Return a seat's drawn name, with its number if it would look like another once fitted."""
    others = [drawn_name(sitter, scene.say) for sitter in scene.sitters]
    name = others.pop(seat)
    shown, _ = fitted(name, style, room)
    is_numbered = scene.sitters[seat].is_numbered or needs_number(shown, others)
    return numbered(name, seat) if is_numbered else name


def side_names(scene: SeatedScene, side: tuple[int, ...], style: Style, room: int) -> str:
    """List the names of a side. Each is cut to its share of the room, so that neither is lost."""
    joining_words = scene.say.listing([""] * len(side))
    share = (room - lettering(joining_words, style).mask.width) // len(side)
    names = (seat_name(scene, seat, style, share) for seat in side)
    return scene.say.listing(fitted(name, style, share)[0] for name in names)


def _drawable(name: str) -> str | None:
    """Drop what cannot be drawn. Return None if that is most of the letters."""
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
