"""What a button means, written into its `custom_id` so that it outlives the process.

Buttons stay in Discord for ever: add actions freely, but never rename one or reorder its parts.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple, Self

from cogs.ui.setup.packed import unpack_setup
from engine.rules import Cards, card
from engine.store.standings.leaderboard import Order
from engine.store.standings.periods import Period
from engine.tables import Table, TableView
from engine.tournaments.tournament import Tournament

_PREFIX = "hearts"
_STAMP = "~"
_LARGEST_NUMBER = 2**62  # SQLite's integers end soon after

_Reader = Callable[[str], Any]


def number(text: str) -> int:
    if abs(value := int(text)) > _LARGEST_NUMBER:
        raise ValueError("too large")
    return value


def _table(text: str) -> int:
    return number(text)


def _tournament(text: str) -> int:
    return number(text)


def _state(text: str) -> int:
    """Read the state that a button was offered for. Those from version 1.0 lack this part."""
    return number(text)


def _cards(text: str) -> Cards:
    return () if text == "-" else tuple(map(card, text.split("+")))


class Action(StrEnum):
    """Each has its name in the `custom_id`, then a reader for each part that follows it."""

    readers: tuple[_Reader, ...]

    def __new__(cls, name: str, *readers: _Reader) -> Self:
        action = str.__new__(cls, name)
        action._value_, action.readers = name, readers
        return action

    JOIN = "join", _table
    LEAVE = "leave", _table
    DEAL = "deal", _table
    SET = "set", _table, str  # the select's name
    OPTIONS = "options", _table
    SET_OPTION = "option", _table, str  # the control's name
    INVITE = "invite", _table
    ACCEPT = "accept", _table
    SIDE = "side", _table, number
    LOCK = "lock", _table, number  # 0 or 1
    PAUSE = "pause", _table
    AGREE_TO_PAUSE = "pausetoo", _table
    UNPAUSE = "unpause", _table
    START_ALIKE = "alike", _table
    HAND = "hand", _table
    REFRESH = "refresh", _table
    RETURN = "return", _table
    SCORES = "scores", _table
    RULES = "rules", _table
    PICK = "pick", _table, number, card  # the number is the turn
    UNPICK = "unpick", _table, number, card
    PASS = "pass", _table, number, _cards
    PLAY = "play", _table, number, card
    HINT = "hint", _table
    REVIEW = "review", _table
    REPLAY = "replay", _table, number, number  # the deal and the trick
    STEP = "step", _table, str, number, number  # the control's name, then the same
    RECORD = "record", _table
    INSTANT = "instant", _table, number  # 0 or 1
    REMATCH = "rematch", _table
    SHARE = "share", _table
    DROP = "drop", _table, unpack_setup, _state  # the game to start in its place; progress
    ASK_TO_END = "ask", _table, number  # the deal
    CLOSE = "close", _table, number  # the deal
    AGREE = "agree", _table, _state  # the vote
    PLAY_ON = "playon", _table, number  # the vote
    WITHDRAW = "withdraw", _table, number  # the vote
    END = "end", _state  # a digest of the tables listed
    STANDINGS = "standings", str, Order, Period, number  # the control's name first, the page last
    DAILY = "daily", str  # the day
    PREFER = "prefer", str, number  # a preference, and 0 or 1
    LANGUAGE = "language"
    FORGET = "forget", _state  # a digest of the seats taken
    DEFAULTS = "defaults", str  # the select's name
    UNDO_DEFAULTS = "undo-defaults", unpack_setup, number  # 1 if its level was chosen
    STOP_ANNOUNCING = "unannounce"
    RESET = "reset", _state  # the games finished
    REMOVE_MEMBER = "remove", number, number  # the person, and the games they have finished
    HALL = "hall", str, number  # the control's name, and the page
    JOIN_TOURNAMENT = "t-join", _tournament
    LEAVE_TOURNAMENT = "t-withdraw", _tournament
    CONFIRM_WITHDRAWAL = "t-confirm", _tournament
    START_TOURNAMENT = "t-start", _tournament
    TOURNAMENT_STANDINGS = (
        "t-standings",
        _tournament,
        str,
        number,
    )  # the control's name, and the page
    MANAGE_TOURNAMENT = "t-manage", _tournament
    PICK_ENTRANT = "t-pick", _tournament
    REMOVE_ENTRANT = "t-remove", _tournament, number  # the person
    ASK_TO_CANCEL = "t-ask", _tournament
    CANCEL_TOURNAMENT = "t-cancel", _tournament, number  # the round
    LEARN = "learn"
    CANCEL = "cancel"


class Click(NamedTuple):
    action: Action
    arguments: list[Any]
    stamp: str | None

    @property
    def table_id(self) -> int | None:
        return self.arguments[0] if _table in self.action.readers else None

    @property
    def tournament_id(self) -> int | None:
        return self.arguments[0] if _tournament in self.action.readers else None


def write(action: Action, *parts: object) -> str:
    return ":".join([_PREFIX, action, *map(str, parts)])


def at_table(action: Action, table: TableView, *parts: object) -> str:
    """Write a table's button. A card's code may follow, so that it comes last."""
    return _at_table(action, table.id, table.opened_at, parts)


def in_tournament(action: Action, tournament: Tournament, *parts: object) -> str:
    return write(action, tournament.id, *parts, stamp(tournament))


def stamp(table: Table | TableView | Tournament) -> str:
    """Tell a table from another with its number, which a restored database gives out again."""
    return _stamp(table.opened_at)


@lru_cache(maxsize=16_384)  # every edit of a panel writes the same few again
def _at_table(action: Action, table_id: int, opened_at: float, parts: tuple[object, ...]) -> str:
    return write(action, table_id, *parts, _stamp(opened_at))


def _stamp(opened_at: float) -> str:
    return f"{_STAMP}{round(opened_at * 1000) % 16**6:x}"


def read(custom_id: str) -> Click:
    """Read one of this bot's buttons, or raise `ValueError`."""
    prefix, name, *parts = custom_id.split(":")
    if prefix != _PREFIX:
        raise ValueError("not one of this bot's buttons")
    found = next((part for part in parts if part.startswith(_STAMP)), None)
    parts = [part for part in parts if part != found]
    action = Action(name)
    readers = action.readers[:-1] if action.readers[len(parts) :] == (_state,) else action.readers
    return Click(action, [read(part) for read, part in zip(readers, parts, strict=True)], found)
