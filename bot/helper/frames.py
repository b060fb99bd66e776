"""What the bot and its helper send each other through a pipe."""

import copyreg
import pickle
from typing import Any, NamedTuple

from engine.rules import ALL_CARDS, Card, card

HEADER_BYTES = 4
BEAT_SECONDS = 0.5

# Cards are most of what is sent, and a look-up pickles them three times as fast.
copyreg.pickle(Card, {it: (card, (it.code,)) for it in ALL_CARDS}.__getitem__)


class Request(NamedTuple):
    number: int
    owner: type[object]  # the helper has one object of each class that it serves
    method: str
    arguments: tuple[object, ...]


class Answer(NamedTuple):
    number: int
    value: Any = None
    has_failed: bool = False


class LogLine(NamedTuple):
    logger: str
    level: int
    text: str


class Beat(NamedTuple):
    """A sign of life."""

    processor_seconds: float


def framed(message: Request | Answer | LogLine | Beat) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(body).to_bytes(HEADER_BYTES) + body
