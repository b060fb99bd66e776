"""People's names, made distinct and safe to put in a message."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple, Protocol

from cogs.art import Sitter
from cogs.art.namesakes import cut, looks_like, needs_number, numbered, visible
from cogs.words import Words
from engine.tables import Occupant, Presence, TableView

_COMPUTERS = ("Cog", "Chip", "Bolt", "Gizmo", "Pixel", "Byte")  # by seat
_LONGEST = 32
_SHORT = 20  # for a name that comes up several times in one message, or beside a username
_CLUB_TAG = re.compile(r".{9,}[\W_]")  # long enough to fill a name plate
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=^\d)\.")
# A zero-width space after these stops mentions, links, invites and :emoji: codes.
_TRIGGERS = re.compile(r"@|:(?=\S)|\.(?=\w\w)")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


class Listed(Protocol):
    """Someone in a list of standings."""

    @property
    def user_id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def username(self) -> str: ...
    @property
    def has_namesake(self) -> bool: ...  # anywhere in the server, so perhaps on another page


class _SeatName(NamedTuple):
    name: str
    is_numbered: bool
    short: str  # with its number, if it has one
    escaped: str


@lru_cache(maxsize=4096)
def plain(name: str, longest: int = _LONGEST) -> str:
    r"""Return a name that shows as typed, pings nobody and leaves its line's direction alone.

    >>> plain("**Ada**")
    '\\*\\*Ada\\*\\*'
    """
    kept = cut(visible(name), longest)
    escaped = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", kept)) or "?"
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in kept):
        return f"\u2068{escaped}\u2069"
    return escaped


def known_as(say: Words, name: str, username: str) -> str:
    """Return a display name, or the username if that is blank or one of the bot's own words."""
    name = visible(name)
    return name if name and not looks_like(name, _reserved(say)) else username or say("Player")


def anonymous(say: Words, seat: int) -> str:
    return say("Player {n}", n=seat + 1)


def distinct_names(say: Words, table: TableView) -> list[str]:
    """Give each seat a short name, not escaped, that cannot be taken for another's."""
    return [it.short for it in _seat_names(say, table.occupants)]


def seat_names(say: Words, table: TableView, you: int | None = None) -> list[str]:
    """Name each seat for a message, calling one of them "You"."""
    names = [it.escaped for it in _seat_names(say, table.occupants)]
    if you is not None:
        names[you] = say("You")
    return names


def whole_names(say: Words, table: TableView) -> list[str]:
    """Name each seat with nothing cut off, for a screen reader."""
    names = [_whole_name(say, occupant, seat) for seat, occupant in enumerate(table.occupants)]
    return [
        plain(name)
        + (f" ({seat + 1})" if needs_number(name, names[:seat] + names[seat + 1 :]) else "")
        for seat, name in enumerate(names)
    ]


def listed_names(say: Words, people: Iterable[Listed]) -> dict[int, str]:
    """Name people for a message, by id, adding the usernames of those who look alike.

    An id below 0 stands for someone who was erased.
    """
    everyone = {person.user_id: person for person in people}
    by_id = {key: person for key, person in everyone.items() if key >= 0}
    short = {key: cut(known_as(say, it.name, it.username), _LONGEST) for key, it in by_id.items()}
    full = {key: f"{cut(short[key], _SHORT)} ({it.username or key})" for key, it in by_id.items()}
    par = say("Par"), say("Par") + " 🤖"
    shown = dict.fromkeys(everyone, say("Former player"))
    for key, name in short.items():
        others = (names[other] for names in (short, full) for other in by_id if other != key)
        is_username = name == by_id[key].username
        is_alike = (by_id[key].has_namesake and not is_username) or looks_like(
            name, [*others, *par]
        )
        shown[key] = plain(full[key], len(full[key])) if is_alike else plain(name)
    return shown


def tagged(say: Words, table: TableView, names: Sequence[str]) -> list[str]:
    """Add to each name whether a computer is playing the seat."""
    removed = say("(removed)")
    tags = {Presence.AWAY: say("(away)"), Presence.LEFT: say("(left)"), Presence.PRESENT: ""}
    return [
        f"{name}\u00a0🤖"
        if who.is_computer
        else f"{name} {removed if removal else tags[who.presence]}".rstrip()
        for name, who, removal in zip(names, table.occupants, table.removals, strict=True)
    ]


def sitters(say: Words, table: TableView) -> tuple[Sitter, ...]:
    names = _seat_names(say, table.occupants)
    return tuple(
        Sitter(
            name=names[seat].name,
            fallback_name=occupant.username or anonymous(say, seat),
            is_computer=occupant.is_computer,
            is_away=occupant.presence is not Presence.PRESENT,
            is_numbered=names[seat].is_numbered,
        )
        for seat, occupant in enumerate(table.occupants)
    )


@lru_cache(maxsize=4096)
def _seat_names(say: Words, occupants: tuple[Occupant, ...]) -> tuple[_SeatName, ...]:
    whole = [_whole_name(say, occupant, seat) for seat, occupant in enumerate(occupants)]
    names = [_without_club_tag(name, whole) for name in whole]
    found = []
    for seat, name in enumerate(names):
        reserved = () if occupants[seat].user_id is None else _reserved(say)
        others = (*names[:seat], *names[seat + 1 :], *reserved)
        is_numbered = needs_number(short := cut(name, _SHORT), others)
        short = numbered(short, seat) if is_numbered else short
        found.append(_SeatName(name, is_numbered, short, plain(short)))
    return tuple(found)


def _whole_name(say: Words, occupant: Occupant, seat: int) -> str:
    if occupant.is_computer:
        return _COMPUTERS[seat]
    if occupant.user_id is None:
        return say("Former player")
    return known_as(say, occupant.name, occupant.username)


def _reserved(say: Words) -> tuple[str, ...]:
    return say("You"), say("Former player")


def _without_club_tag(name: str, everyone: Sequence[str]) -> str:
    """Drop a long start that others share, so that the part which differs is not cut off."""
    shared = (commonprefix([name, other]) for other in everyone if other != name)  # noqa: RUF071
    club_tag = _CLUB_TAG.match(max(shared, key=len, default=""))
    rest = visible(name[club_tag.end() :]) if club_tag else ""
    return f"…{rest}" if rest else name
