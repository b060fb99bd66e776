"""What is tried, and how each try went."""

from enum import Enum, auto
from typing import NamedTuple


class Probe(Enum):
    PRIVATE_ANSWER = auto()
    PRIVATE_EDIT = auto()
    POST = auto()
    EDIT = auto()
    EDIT_OF_ANSWER = auto()  # with the bot's token, of a message that an interaction's token made
    PICTURE = auto()
    EMOJIS = auto()
    DM = auto()
    THREAD = auto()
    EVENTS = auto()
    ROLES = auto()


class Cause(Enum):
    REFUSED = auto()
    NO_ANSWER = auto()  # a passing fault, which says nothing of the settings
    NOT_TRIED = auto()  # it needs a public message
    NO_THREADS_HERE = auto()
    NOT_IN_THREAD = auto()  # a private one


class Failure(NamedTuple):
    cause: Cause
    detail: str = ""  # for a bug report, so never a name or an id


Results = dict[Probe, Failure | None]
