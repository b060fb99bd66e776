"""What a button or select means, written into its `custom_id` so that it outlives the process.

Each is declared once, by its name and the types of its parts: `TableButton[int, Card]("play")`.
Buttons stay in Discord for ever: never rename one or reorder its parts. A part may be added at the
end as `int | None`, and is None in a button that was posted without it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, TypeVarTuple, get_args

from cogs.ui.message import Component, Style, button
from cogs.ui.setup.packed import pack_setup, unpack_setup
from engine.rules import Card, Cards, card
from engine.tables import Setup
from engine.tournaments.tournament import Tournament

_PREFIX, _STAMP = "hearts", "~"
_LARGEST_NUMBER = 2**62  # SQLite's integers end soon after


class Subject(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def opened_at(self) -> float: ...


_Parts = TypeVarTuple("_Parts")
_Subject = TypeVar("_Subject", bound=Subject)


def number(text: str) -> int:
    if abs(value := int(text)) > _LARGEST_NUMBER:
        raise ValueError("too large")
    return value


def stamp(opened_at: float) -> str:
    """Tell a subject from another with its number, which a restored database gives out again."""
    return f"{_STAMP}{round(opened_at * 1000) % 16**6:x}"


class _Format(NamedTuple):
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


_FORMATS: dict[object, _Format] = {
    int: _Format(number),
    int | None: _Format(number),
    bool: _Format(lambda text: bool(number(text)), lambda flag: str(int(flag))),
    Card: _Format(card, lambda it: it.code),
    Cards: _Format(
        lambda text: () if text == "-" else tuple(map(card, text.split("+"))),
        lambda cards: "+".join(it.code for it in cards) or "-",
    ),
    Setup | None: _Format(unpack_setup, pack_setup),
}


class Click(NamedTuple):
    name: str
    parts: list[str]
    stamp: str | None

    @classmethod
    def read(cls, custom_id: str) -> "Click":
        prefix, name, *parts = custom_id.split(":")
        if prefix != _PREFIX:
            raise ValueError("not one of this bot's buttons")
        found = next((part for part in parts if part.startswith(_STAMP)), None)
        return cls(name, [part for part in parts if part != found], found)


class Action:
    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, parts: Sequence[str]) -> list[Any]:
        """Give a click's parts their declared types, or raise `ValueError`."""
        if len(parts) > len(self._types) or set(self._types[len(parts) :]) - {int | None}:
            raise ValueError("not this button's parts")
        return [
            None if text is None else it.read(text)
            for it, text in zip_longest(self._formats, parts)
        ]

    def _write(self, parts: Sequence[object]) -> list[str]:
        return [it.write(part) for it, part in zip(self._formats, parts, strict=True)]

    @cached_property
    def _types(self) -> tuple[Any, ...]:
        return get_args(vars(self)["__orig_class__"])

    @cached_property
    def _formats(self) -> list[_Format]:
        return [_FORMATS.get(it) or _Format(it) for it in self._types]  # text, or an enum of it


class Button(Action, Generic[*_Parts]):
    def id(self, *parts: *_Parts) -> str:
        return ":".join([_PREFIX, self.name, *self._write(parts)])


class CommandButton(Button[*_Parts]):
    """It is answered as a typed command is, and so leaves its own message alone."""

    def __call__(self, label: str, *parts: *_Parts, style: Style = Style.GREY) -> Component:
        return button(label, self.id(*parts), style)


class _ButtonAbout(Action, Generic[_Subject, *_Parts]):
    def id(self, subject: _Subject, *parts: *_Parts) -> str:
        return _write_about(self, subject.id, subject.opened_at, parts)

    def __call__(
        self, subject: _Subject, label: str, *parts: *_Parts, style: Style = Style.GREY
    ) -> Component:
        return button(label, self.id(subject, *parts), style)


class TableButton(_ButtonAbout[Subject, *_Parts]):
    """Its handler is given the table, then the parts."""


class TournamentButton(_ButtonAbout[Tournament, *_Parts]):
    """Its handler is given the tournament, then the parts."""


class ChallengeButton(_ButtonAbout[Subject, *_Parts]):
    """It is made from a challenge or one of its deals. Its handler is given the challenge."""


@lru_cache(maxsize=32_768)  # every edit of a panel writes the same ones again
def _write_about(
    action: Action, subject_id: int, opened_at: float, parts: tuple[object, ...]
) -> str:
    written = action._write(parts)
    written.insert(len(parts) - (Card in action._types), stamp(opened_at))  # a card comes last
    return ":".join([_PREFIX, action.name, str(subject_id), *written])
