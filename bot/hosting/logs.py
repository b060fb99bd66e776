"""A log that a host can paste anywhere: it holds no token and no hand."""

import logging
import re
import sqlite3
import sys
import threading
import traceback
from collections.abc import Iterator

import aiohttp
import discord

from bot.connection import certificates
from bot.settings import Settings

log = logging.getLogger(__name__)

_OWN_PACKAGES = ("bot", "cogs", "engine")
_HIDDEN = "[hidden]"
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
_NETWORK_ERRORS = (aiohttp.ClientError, OSError, discord.ConnectionClosed)
# The text of any other error may quote a value, and so a card or a message.
_ERRORS_WITH_SAFE_TEXT = (OSError, sqlite3.Error, ImportError, discord.ConnectionClosed)


def configure(settings: Settings) -> None:
    """Send everything to standard error through one formatter, uncaught errors included."""
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.discord_token.get_secret_value()))
    # Below WARNING, discord.py and aiosqlite log whole payloads.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    for package in _OWN_PACKAGES:
        logging.getLogger(package).setLevel(level)
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: log.critical("The bot crashed", exc_info=error)
    threading.excepthook = lambda crash: log.error("A thread crashed", exc_info=crash.exc_value)


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        # Whole words only, or a test token such as "x" would hide letters all over the log.
        self._token = re.compile(rf"(?<![a-zA-Z]){re.escape(token)}(?![a-zA-Z])")

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "asyncio":  # the rest may quote a callback's arguments or result
            message = re.split(r"[(\n]", message, maxsplit=1)[0]
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"]
        if error := record.exc_info and record.exc_info[1]:
            if record.name.startswith("discord.shard") and isinstance(error, _NETWORK_ERRORS):
                lines[0] += f" ({_summary(error)})"  # an outage needs no traceback
                if isinstance(error, aiohttp.ClientConnectorCertificateError):
                    lines.append(certificates.remedy(error.certificate_error))
            else:
                lines += _trace(error, seen=set())
        text = "\n".join(map(_printable, lines))
        return _TOKEN_IN_URL.sub(rf"\1{_HIDDEN}", self._token.sub(_HIDDEN, text))


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    """Yield a traceback's lines, causes first."""
    seen.add(id(error))
    causes = [error.__cause__ if error.__suppress_context__ else error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes += error.exceptions
    for cause in causes:
        if cause is not None and id(cause) not in seen:
            yield from _trace(cause, seen)
    yield "Traceback (most recent call last):"
    yield from "".join(traceback.format_tb(error.__traceback__)).splitlines()
    yield _summary(error)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, discord.HTTPException):
        return f"{name}: status {error.status}, code {error.code}"
    if isinstance(error, aiohttp.ClientResponseError):  # such as a proxy's refusal
        return f"{name}: status {error.status}"
    return f"{name}: {error}" if isinstance(error, _ERRORS_WITH_SAFE_TEXT) else name


def _printable(line: str) -> str:
    """Spell out line breaks and terminal codes, so that no name can pose as a log line."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in line)
