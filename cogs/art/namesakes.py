"""Telling apart people whose names look alike, in pictures and in text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile

SEAT_NUMBER = re.compile(r" ?\(\d\)$")

# Hangul fillers, the empty Braille cell and the null notehead: the usual ways to have no name.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # Persian and emojis need them
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεηικμνορτυχl10", "abekmhopctyxijsabehikmnoptyxiio")


@lru_cache(maxsize=4096)
def visible(name: str) -> str:
    """Drop what shows as nothing or steers the text around it. A blank name becomes empty."""
    kept = "".join(
        letter
        for letter in " ".join(name.split())
        if letter not in _BLANKS
        and (unicodedata.category(letter) not in ("Cc", "Cf") or _JOINERS.match(letter))
    )
    return " ".join("".join(dropwhile(lambda letter: not _has_ink(letter), kept)).split())


def looks_like(shown: str, others: Iterable[str]) -> bool:
    """Say whether a name, which may have been cut short, could be read as one of the others."""
    own = _outline(shown)
    if shown.endswith("…"):
        return any(_outline(other).startswith(own) for other in others)
    return own in map(_outline, others)


def needs_number(shown: str, others: Iterable[str]) -> bool:
    """Say whether a seat needs its number: also if its name ends like another seat's number."""
    return bool(SEAT_NUMBER.search(shown)) or looks_like(shown, others)


def numbered(name: str, seat: int) -> str:
    return f"{name} ({seat + 1})"


def cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"


@lru_cache(maxsize=4096)
def _outline(name: str) -> str:
    """Reduce a name to what a glance takes in: no case, decoration or choice of alphabet."""
    plain = unicodedata.normalize("NFKC", name.rstrip("…")).casefold()
    letters = "".join(filter(str.isalnum, plain)) or "".join(filter(_has_ink, plain))
    return letters.translate(_LOOKALIKES)


def _has_ink(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category[0] in "LNPS" or category == "Cn"  # an emoji newer than Python is unassigned
