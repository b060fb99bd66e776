"""People's names, made safe to put in a message."""

import re
import unicodedata
from functools import lru_cache

from cogs.art import Sitter
from engine.tables import Occupant, Presence, TableView

_COMPUTERS = ("Cog", "Chip", "Bolt", "Gizmo", "Pixel", "Byte")  # by seat
_FORGOTTEN = "Former player"
_LONGEST = 32
_LONGEST_AT_TABLE = 20  # a name comes up several times in one message
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=^\d)\.")
# A zero-width space after these stops mentions, links, invites and :emoji: codes.
_TRIGGERS = re.compile(r"@|:(?=\S)|\.(?=\w\w)")
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


@lru_cache(maxsize=4096)
def plain(name: str, longest: int = _LONGEST) -> str:
    r"""Return a name that shows as typed, pings nobody and leaves its line's direction alone.

    >>> plain("**Ada**")
    '\\*\\*Ada\\*\\*'
    """
    name = " ".join(name.split())
    kept = "".join(
        letter
        for letter in (name if len(name) <= longest else name[: longest - 1] + "…")
        if unicodedata.category(letter) != "Cc"
        and unicodedata.bidirectional(letter) not in _BIDI_CONTROLS
    )
    escaped = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", kept)) or "Player"
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in kept):
        return f"\u2068{escaped}\u2069"
    return escaped


def raw_name(occupant: Occupant, seat: int) -> str:
    if occupant.is_computer:
        return _COMPUTERS[seat]
    return _FORGOTTEN if occupant.user_id is None else occupant.name


def seat_names(table: TableView, you: int | None = None) -> list[str]:
    """Name each seat for a message, calling one of them "You"."""
    return [
        "You" if seat == you else plain(raw_name(occupant, seat), _LONGEST_AT_TABLE)
        for seat, occupant in enumerate(table.occupants)
    ]


def tag(occupant: Occupant) -> str:
    """Return what follows a name to say that a computer is playing the seat."""
    if occupant.is_computer:
        return "\u00a0🤖"
    return "" if occupant.presence is Presence.PRESENT else f" ({occupant.presence})"


def sitters(table: TableView) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(
            name=raw_name(occupant, seat),
            fallback_name=occupant.username or f"Player {seat + 1}",
            is_computer=occupant.is_computer,
            is_away=occupant.presence is not Presence.PRESENT,
        )
        for seat, occupant in enumerate(table.occupants)
    )
