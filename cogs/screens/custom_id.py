"""What a button means, written into its `custom_id` so that it outlives the process.

Buttons stay in Discord for ever: add actions freely, but never rename one or reorder its parts.
"""

from enum import StrEnum

from engine.rules import Rules
from engine.tables import Setup, Table, TableView

_PREFIX = "hearts"
_STAMP = "~"
_SHORTENED = "!"  # after the speed, since new rules go at the end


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
    ASK_TO_END = "ask"  # + deal
    AGREE = "agree"  # + vote
    PLAY_ON = "playon"  # + vote
    CLOSE = "close"  # + deal
    REMATCH = "rematch"
    REVIEW = "review"
    SHARE = "share"
    DROP = "drop"  # + the setup of the game to start in its place, if any; progress
    RULES = "rules"
    # The rest name no table.
    END = "end"  # + a digest of the tables listed
    STANDINGS = "standings"  # + control, order, period, page
    DAILY = "daily"  # + day
    PREFER = "prefer"  # + preference, 0 or 1
    FORGET = "forget"  # + the newest table sat at
    DEFAULTS = "defaults"  # + the select's name
    RESET = "reset"  # + the games counted
    CANCEL = "cancel"


def write(action: Action, *parts: object) -> str:
    return ":".join([_PREFIX, action, *map(str, parts)])


def at_table(action: Action, table: TableView, *parts: object) -> str:
    """Write a table's button. A card's code may follow, so that it comes last."""
    return write(action, table.id, *parts, stamp(table))


def stamp(table: Table | TableView) -> str:
    """Tell a table from another with its number, which a restored database gives out again."""
    return f"{_STAMP}{round(table.opened_at * 1000) % 16**6:x}"


def read(custom_id: str) -> tuple[Action, list[str], str | None]:
    """Return a button's action, parts and stamp if it has one, or raise `ValueError`."""
    prefix, action, *parts = custom_id.split(":")
    if prefix != _PREFIX:
        raise ValueError("not one of this bot's buttons")
    found = next((part for part in parts if part.startswith(_STAMP)), None)
    return Action(action), [part for part in parts if part != found], found


def pack_setup(setup: Setup) -> str:
    """Write a setup short enough to ride in a button."""
    speed = setup.speed + _SHORTENED * setup.is_shortened
    values = (setup.players, setup.computers, speed, *dict(setup.rules).values())
    numbers = (int(value) if isinstance(value, bool) else value for value in values)
    return ",".join("" if value is None else str(value) for value in numbers)


def unpack_setup(packed: str) -> Setup:
    players, computers, speed, *rest = (value or None for value in packed.split(","))
    rules = Rules.model_validate(dict(zip(Rules.model_fields, rest, strict=False)), strict=False)
    speed, shortened, _ = (speed or "").partition(_SHORTENED)
    own = {"players": players, "computers": computers, "speed": speed, "rules": rules}
    return Setup.model_validate(own | {"is_shortened": bool(shortened)})
