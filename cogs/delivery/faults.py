"""Discord's many errors, sorted by what should be done about them."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeVar

import discord

_T = TypeVar("_T")
_BACKOFFS = (0.25, 1, 8, 15, 30, 60)  # most faults are blips; the rest are outages
_QUICK_PAUSES = (0.05, 0.2, 0.5)  # four tries fit in an answer's 3 s and a token's limit


class Fault(Enum):
    PASSING = auto()  # try again later
    DEAD_TOKEN = auto()
    ALREADY_ANSWERED = auto()
    MESSAGE_GONE = auto()
    PLACE_GONE = auto()
    NEEDS_NEW_MESSAGE = auto()
    FORBIDDEN = auto()
    DMS_CLOSED = auto()
    AUTOMOD = auto()
    MALFORMED = auto()  # our own mistake: sending it again would not help


_BY_CODE = {
    10003: Fault.PLACE_GONE,
    10004: Fault.PLACE_GONE,
    10008: Fault.MESSAGE_GONE,
    10015: Fault.DEAD_TOKEN,
    10062: Fault.DEAD_TOKEN,
    30046: Fault.NEEDS_NEW_MESSAGE,  # too many edits of an old message
    40003: Fault.PASSING,  # opening DMs too fast
    40060: Fault.ALREADY_ANSWERED,
    50007: Fault.DMS_CLOSED,
    50027: Fault.DEAD_TOKEN,
    50083: Fault.NEEDS_NEW_MESSAGE,  # the thread is archived
    50278: Fault.DMS_CLOSED,
    160005: Fault.FORBIDDEN,  # the thread is locked
    200000: Fault.AUTOMOD,
}
_BY_STATUS = {
    401: Fault.FORBIDDEN,
    403: Fault.FORBIDDEN,
    404: Fault.MESSAGE_GONE,
    408: Fault.PASSING,
    429: Fault.PASSING,
}


class DeliveryError(Exception):
    """A failed request. It leaves out the URL and the body, which hold tokens and hands."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(f"{fault.name.lower()} ({detail})")
        self.fault = fault


def classify(error: Exception) -> DeliveryError:
    if not isinstance(error, discord.HTTPException):
        return DeliveryError(Fault.PASSING, type(error).__name__)
    otherwise = Fault.PASSING if error.status >= 500 else Fault.MALFORMED
    fault = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, otherwise)
    return DeliveryError(fault, f"status {error.status}, code {error.code}")


async def insist(request: Callable[[], Awaitable[_T]]) -> _T:
    """Make a request that cannot wait for a backoff, trying again at once if the fault may pass."""
    for pause in _QUICK_PAUSES:
        try:
            return await request()
        except DeliveryError as error:
            if error.fault is not Fault.PASSING:
                raise
        await asyncio.sleep(pause)
    return await request()


def backoff(failures: int) -> float:
    """Return the seconds to wait after this many failures in a row."""
    return _BACKOFFS[min(failures, len(_BACKOFFS)) - 1]
