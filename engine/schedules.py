"""What a server has happen every week or every day, and when each next falls due."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from enum import StrEnum
from functools import cache
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel.core import Locale, get_global

from engine.tables.errors import Refusal, RefusalError

UNUSED_WEEKS = 3
_HOUR = 3600
_SHORTEST_WEEK = 6 * 24 * _HOUR
_WHEN_AND_WHERE = ("channel_id", "weekday", "minute", "zone")
_TIME = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d))?(?:h|uhr|([ap])\.?m\.?)?")
_AREAS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific".split()


class Event(StrEnum):
    TOURNAMENT = "tournament"
    CHALLENGE = "challenge"
    DAILY = "daily"

    @property
    def is_weekly(self) -> bool:
        return self is not Event.DAILY

    @property
    def seconds_ahead(self) -> int:
        """How long before its time it is posted."""
        return 24 * _HOUR if self is Event.TOURNAMENT else 0

    @property
    def seconds_late(self) -> int:
        """How long after its time it is still worth posting."""
        return {self.TOURNAMENT: 0, self.CHALLENGE: 72 * _HOUR, self.DAILY: 6 * _HOUR}[self]


class Trouble(StrEnum):
    CHANNEL_GONE = "channel_gone"
    NO_ACCESS = "no_access"
    NO_ROOM = "no_room"  # for one more tournament or challenge


class Schedule(NamedTuple):
    place_id: int
    event: Event
    channel_id: int
    weekday: int  # 0 is Monday
    minute: int  # of the day
    zone: str
    moderator_id: int | None = None
    next_at: float = 0  # nothing earlier is owed
    last_at: float | None = None
    last_id: int | None = None
    unused: int = 0  # times in a row
    is_paused: bool = False
    trouble: Trouble | None = None
    id: int | None = None

    def first_after(self, moment: float) -> float:
        """A time that the clocks skip comes an hour later, and one that they repeat comes once."""
        zone = ZoneInfo(self.zone)
        today, at = datetime.fromtimestamp(moment, zone).date(), time(*divmod(self.minute, 60))
        days = (today + timedelta(days=it) for it in count(-1))
        fitting = (it for it in days if it.weekday() == self.weekday or not self.event.is_weekly)
        moments = (datetime.combine(it, at, zone).timestamp() for it in fitting)
        return next(it for it in moments if it > moment)

    def upcoming(self, now: float) -> float:
        """Return its next time, which may have just passed. Those long missed are skipped."""
        return max(self.next_at, self.first_after(now - self.event.seconds_late))

    def started_afresh(self, now: float) -> "Schedule":
        """Return it as a manager has just set it. A new time does not repeat the latest."""
        earliest = now
        if self.last_at and self.event is Event.CHALLENGE:
            earliest = self.last_at + _SHORTEST_WEEK
        elif self.last_at:
            that_day = datetime.fromtimestamp(self.last_at, ZoneInfo(self.zone))
            earliest = that_day.replace(hour=23, minute=59, second=59).timestamp()
        next_at = self.first_after(max(now, earliest))
        return self._replace(next_at=next_at, unused=0, is_paused=False, trouble=None)

    def is_elsewhere_than(self, other: "Schedule") -> bool:
        return any(getattr(self, it) != getattr(other, it) for it in _WHEN_AND_WHERE)

    def having_run(self, at: float, *, was_used: bool) -> "Schedule":
        """Count one time. `was_used` is about the time before, and may pause it instead."""
        unused = 0 if was_used or self.last_at is None else self.unused + 1
        if unused >= UNUSED_WEEKS * (1 if self.event.is_weekly else 7):
            return self._replace(is_paused=True, last_at=None, last_id=None)
        return self._replace(next_at=self.first_after(at), last_at=at, unused=unused, trouble=None)


def read_minute(typed: str) -> int:
    """Read a time of day as people type it.

    >>> [read_minute(it) for it in ("19:30", "7.30 PM", "19h30", "12am", "8")]
    [1170, 1170, 1170, 0, 480]
    """
    if found := _TIME.fullmatch("".join(typed.lower().split())):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "p")) * 60 + minute
        if not half and hour < 24:
            return hour * 60 + minute
    raise RefusalError(Refusal.BAD_TIME)


def read_zone(typed: str) -> str:
    """Find a zone by its whole name, its city or its country, in any case."""
    wanted = _folded(typed)
    whole = [it for it in zones() if _folded(it) == wanted]
    cities = [it for it in zones() if _folded(it).endswith(f"/{wanted}")]
    found = whole or cities or [it for it in zones() if _folded(_country_of(it)) == wanted != ""]
    if len(found) != 1:
        raise RefusalError(Refusal.BAD_ZONE)
    return found[0]


def zones_like(typed: str) -> list[str]:
    wanted = _folded(typed)
    found = [it for it in zones() if wanted in _folded(f"{it}/{_country_of(it)}")]
    return sorted(found, key=lambda it: f"/{wanted}" not in _folded(f"/{it}/{_country_of(it)}"))


@cache
def zones() -> list[str]:
    """Leave out names such as EST and Etc/GMT+1, which do not mean what they seem to."""
    return ["UTC", *sorted(it for it in available_timezones() if it.partition("/")[0] in _AREAS)]


@cache
def _country_of(zone: str) -> str:
    usual_name = get_global("zone_aliases").get(zone, zone)
    return str(Locale("en").territories.get(get_global("zone_territories").get(usual_name), ""))


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.strip().casefold().replace("_", " "))
    return "".join(it for it in letters if not unicodedata.combining(it))
