"""The waits that Discord has asked for with a 429, and what each one holds back."""

import asyncio
import logging
import math
from collections.abc import Hashable, Mapping
from enum import Enum
from typing import Any

from discord.http import Route

from engine.listeners import Listeners
from engine.recent import Recent
from engine.tables.running.downtime import Downtime

log = logging.getLogger(__name__)

BRIEF_SECONDS = 2  # a click can still be answered after such a wait, so nobody notices it
_UNSTATED_SECONDS = 60
_MARGIN_SECONDS = 0.02  # a timer can fire a little early
_WARNING_SECONDS = 600  # waits that end this close together share one warning


class Scope(Enum):
    """What waits, in the words of the host's log."""

    ROUTE = "Only requests like that one wait"
    BOT_TOKEN = "Boards, nudges and DMs wait, and turn clocks are stopped"
    EVERYTHING = (
        "Every request waits, and turn clocks are stopped. Restarting will not help: "
        "see whether another program shares this address or this token"
    )


def seconds_asked(headers: Mapping[str, str], body: Any) -> float:
    told = body if isinstance(body, dict) else {}
    try:
        seconds = float(told.get("retry_after", headers.get("Retry-After", "")))
    except (TypeError, ValueError):
        return _UNSTATED_SECONDS
    return seconds if 0 <= seconds < math.inf else _UNSTATED_SECONDS


def read_limit(route: Route, headers: Mapping[str, str], body: Any) -> tuple[Scope, float]:
    """Return what a 429 holds back, and for how many seconds."""
    told, seconds = body if isinstance(body, dict) else {}, seconds_asked(headers, body)
    if "Via" not in headers or not told:  # a ban of the whole address
        return Scope.EVERYTHING, seconds
    if told.get("global") or "X-RateLimit-Global" in headers:
        # Interaction tokens are outside the bot token's global limit, so clicks are still answered.
        return (Scope.EVERYTHING if route.webhook_token else Scope.BOT_TOKEN), seconds
    return Scope.ROUTE, seconds


class RateLimits:
    def __init__(self, downtime: Downtime) -> None:
        self._downtime = downtime
        self._bot_wide_until: dict[Scope, float] = {}
        self._route_until: Recent[Hashable, float] = Recent(20_000)
        self._warned_until = {True: -math.inf, False: -math.inf}  # by whether it was bot-wide
        self._clock_stops: dict[Scope, asyncio.TimerHandle] = {}
        self.bot_wide_waits = Listeners[float]()

    def bot_wide_wait(self) -> float:
        """Return the seconds left of a wait on the whole bot, if it is long enough to notice."""
        ends = (it.when() for scope, it in self._clock_stops.items() if scope is not Scope.ROUTE)
        return max(0, max(ends, default=0) - asyncio.get_running_loop().time())

    def wait(self, route: Route) -> float:
        """Return the seconds until a request may go: 0 if it may now."""
        until = max(
            self._bot_wide_until.get(Scope.EVERYTHING, 0),
            0 if route.webhook_token else self._bot_wide_until.get(Scope.BOT_TOKEN, 0),
            self._route_until.get(_key(route), 0),
        )
        seconds = until - asyncio.get_running_loop().time()
        return seconds + _MARGIN_SECONDS if seconds > 0 else 0

    def impose(self, route: Route, scope: Scope, seconds: float) -> None:
        until, is_bot_wide = asyncio.get_running_loop().time() + seconds, scope is not Scope.ROUTE
        if is_bot_wide:
            self._bot_wide_until[scope] = max(until, self._bot_wide_until.get(scope, 0))
        else:
            self._route_until[_key(route)] = max(until, self._route_until.get(_key(route), 0))
        if seconds <= BRIEF_SECONDS:
            return
        if until > self._warned_until[is_bot_wide]:
            self._warned_until[is_bot_wide] = until + _WARNING_SECONDS
            what = f"{route.method} {route.path}"  # with its placeholders, so with no token
            log.warning("Discord rate-limited %s for %.0f s. %s", what, seconds, scope.value)
        if is_bot_wide or _answers_a_click(route):
            self._stop_clocks(scope, until)
        if is_bot_wide:
            self.bot_wide_waits(self.bot_wide_wait())

    def note_success(self, route: Route) -> None:
        """Start the clocks that a refused answer stopped, if clicks are being answered again."""
        if Scope.ROUTE in self._clock_stops and _answers_a_click(route):
            self._start_clocks(Scope.ROUTE)

    def close(self) -> None:
        for timer in self._clock_stops.values():
            timer.cancel()

    def _stop_clocks(self, scope: Scope, until: float) -> None:
        if timer := self._clock_stops.get(scope):
            timer.cancel()
            until = max(until, timer.when())
        loop = asyncio.get_running_loop()
        self._clock_stops[scope] = loop.call_at(until, self._start_clocks, scope)
        self._downtime.begin(scope)

    def _start_clocks(self, scope: Scope) -> None:
        self._clock_stops.pop(scope).cancel()
        self._downtime.end(scope)


def _key(route: Route) -> Hashable:
    return route.webhook_token or (route.key, route.channel_id)


def _answers_a_click(route: Route) -> bool:
    return route.path.endswith("/callback")
