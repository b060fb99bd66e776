"""What a button means, written into its `custom_id` so that it outlives the process.

Buttons stay in Discord for ever: add actions freely, but never rename one or reorder its parts.
"""

from enum import StrEnum

from engine.rules import Rules
from engine.tables import Setup

_PREFIX = "hearts"


class Action(StrEnum):
    # Their first part is a table's id.
    JOIN = "join"
    LEAVE = "leave"
    DEAL = "deal"
    SET = "set"  # + the select's name
    HAND = "hand"
    REFRESH = "refresh"
    RETURN = "return"
    SCORES = "scores"
    PICK = "pick"  # + turn, card
    UNPICK = "unpick"  # + turn, card
    PASS = "pass"  # + turn, three cards joined by "+"
    PLAY = "play"  # + turn, card
    HINT = "hint"
    AGREE = "agree"
    REMATCH = "rematch"
    REVIEW = "review"
    SHARE = "share"
    DROP = "drop"  # + the setup of the game to start in its place, if any
    RULES = "rules"
    # The rest name no table.
    END = "end"
    STANDINGS = "standings"  # + control, order, period, page
    DAILY = "daily"  # + day
    PREFER = "prefer"  # + preference, 0 or 1
    FORGET = "forget"
    DEFAULTS = "defaults"  # + the select's name
    RESET = "reset"
    CANCEL = "cancel"


def write(action: Action, *parts: object) -> str:
    return ":".join([_PREFIX, action, *map(str, parts)])


def read(custom_id: str) -> tuple[Action, list[str]]:
    """Return a button's action and parts, or raise `ValueError`."""
    prefix, action, *parts = custom_id.split(":")
    if prefix != _PREFIX:
        raise ValueError("not one of this bot's buttons")
    return Action(action), parts


def pack_setup(setup: Setup) -> str:
    """Write a setup short enough to ride in a button."""
    values = (setup.players, setup.computers, setup.speed, *dict(setup.rules).values())
    numbers = (int(value) if isinstance(value, bool) else value for value in values)
    return ",".join("" if value is None else str(value) for value in numbers)


def unpack_setup(packed: str) -> Setup:
    players, computers, speed, *rest = (value or None for value in packed.split(","))
    rules = Rules.model_validate(dict(zip(Rules.model_fields, rest, strict=False)), strict=False)
    own = {"players": players, "computers": computers, "speed": speed, "rules": rules}
    return Setup.model_validate(own)
