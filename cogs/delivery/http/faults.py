"""Discord's many errors, sorted by what should be done about them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar

import discord

_T = TypeVar("_T")
_BACKOFFS = (0.25, 1, 8, 15, 30, 60)  # most faults are blips; the rest are outages
_QUICK_PAUSES = (0.05, 0.2, 0.5)  # four tries fit in an answer's 3 s and a token's limit
_PATIENCE = 30  # the longest rate limit that someone who has just clicked is made to sit through


class Fault(Enum):
    TRANSIENT = auto()  # try again later
    DEAD_TOKEN = auto()
    ALREADY_ANSWERED = auto()
    MESSAGE_GONE = auto()
    PLACE_GONE = auto()
    NEEDS_NEW_MESSAGE = auto()
    FORBIDDEN = auto()
    DMS_CLOSED = auto()
    DMS_SUSPENDED = auto()  # the bot's, whoever they are for
    FILE_REFUSED = auto()  # the message may do without it
    AUTOMOD = auto()
    NEEDS_ENTRY_POINT = auto()  # a command sync left out the one that starts an Activity
    MALFORMED = auto()  # our own mistake: sending it again would not help


_BY_CODE = {
    10003: Fault.PLACE_GONE,
    10004: Fault.PLACE_GONE,
    10008: Fault.MESSAGE_GONE,
    10015: Fault.DEAD_TOKEN,
    10062: Fault.DEAD_TOKEN,
    20026: Fault.DMS_SUSPENDED,
    30046: Fault.NEEDS_NEW_MESSAGE,  # too many edits of an old message
    40003: Fault.TRANSIENT,  # opening DMs too fast
    40094: Fault.DEAD_TOKEN,  # it has no follow-up left
    40060: Fault.ALREADY_ANSWERED,
    50007: Fault.DMS_CLOSED,
    50027: Fault.DEAD_TOKEN,
    160006: Fault.FORBIDDEN,  # too many active threads
    50083: Fault.NEEDS_NEW_MESSAGE,  # the thread is archived
    50240: Fault.NEEDS_ENTRY_POINT,
    50278: Fault.DMS_CLOSED,
    160005: Fault.FORBIDDEN,  # the thread is locked
    200000: Fault.AUTOMOD,
    400001: Fault.FILE_REFUSED,
}
_BY_STATUS = {
    401: Fault.FORBIDDEN,
    403: Fault.FORBIDDEN,
    404: Fault.MESSAGE_GONE,
    408: Fault.TRANSIENT,
    429: Fault.TRANSIENT,
}


class DeliveryError(Exception):
    """A failed request. It leaves out the URL and the body, which hold tokens and hands."""

    def __init__(self, fault: Fault, detail: str, *, code: int = 0, wait: float = 0) -> None:
        super().__init__(f"{fault.name.lower()} ({detail})")
        self.fault = fault
        self.code = code
        self.wait = wait  # the seconds that a rate limit has left to run


def classify(error: Exception, *, had_file: bool = False) -> DeliveryError:
    if not isinstance(error, discord.HTTPException):
        return DeliveryError(Fault.TRANSIENT, type(error).__name__)
    otherwise = Fault.TRANSIENT if error.status >= 500 else Fault.MALFORMED
    fault = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, otherwise)
    if had_file and fault is Fault.MALFORMED:
        fault = Fault.FILE_REFUSED
    return DeliveryError(fault, f"status {error.status}, code {error.code}", code=error.code)


@contextmanager
def unless_transient() -> Iterator[None]:
    """Give a request up, unless another try might do better."""
    try:
        yield
    except DeliveryError as error:
        if error.fault is Fault.TRANSIENT:
            raise


async def retry_at_once(
    request: Callable[[], Awaitable[_T]], *, patience: float = _PATIENCE, may_double: bool = True
) -> _T:
    """Make a request that cannot wait for a backoff, repeating it after a transient fault.

    It sits through rate limits for `patience` seconds in all. Unless it `may_double`, it is tried
    again only after one of those, since any other failed try may have landed.
    """
    for pause in _QUICK_PAUSES:
        try:
            return await request()
        except DeliveryError as error:
            is_safe = may_double or error.wait
            if error.fault is not Fault.TRANSIENT or not is_safe or error.wait > max(patience, 0):
                raise
            patience -= error.wait
            await asyncio.sleep(max(pause, error.wait))
    return await request()


def backoff(failures: int) -> float:
    """Return the seconds to wait after this many failures in a row."""
    return _BACKOFFS[min(failures, len(_BACKOFFS)) - 1]
