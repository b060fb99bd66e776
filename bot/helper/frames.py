"""What the bot and its helper send each other through a pipe."""

import pickle
from typing import Any, NamedTuple

HEADER_BYTES = 4
BEAT_SECONDS = 0.5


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
