"""Time in which one of the bot's connections was down, which only its own tables get back."""

from collections.abc import Callable

from engine.tables.place import Place, Venue
from engine.tables.setup import Speed
from engine.tables.table import Table

# Seconds lost, by the number of shards that there were and then by shard. Earlier numbers are
# kept, so that a server's total stays the same when Discord asks for more shards.
Losses = dict[int, dict[int, float]]

_DMS = 0


class Shards:
    """`playing_time` stands still while the whole bot is down, so that nothing counts twice."""

    def __init__(self, clock: Callable[[], float], playing_time: Callable[[], float]) -> None:
        self.count = 1
        self.returns: dict[int, float] = {}  # when each last came back
        self._clock = clock
        self._playing_time = playing_time
        self._losses: Losses = {}
        self._down_since: dict[int, float] = {}

    @property
    def are_all_down(self) -> bool:
        return len(self._down_since) >= self.count

    def start(self, losses: Losses) -> None:
        self._losses = losses
        self._down_since = dict.fromkeys(self._down_since, self._playing_time())

    def lose(self, shard: int) -> None:
        self._down_since.setdefault(shard, self._playing_time())

    def regain(self, shard: int) -> None:
        if shard in self._down_since:
            self._losses = self._with_outages([shard])
            del self._down_since[shard]
            self.returns[shard] = self._clock()

    def losses(self) -> Losses:
        """Return what to store, which includes the outages under way."""
        return self._with_outages(list(self._down_since))

    def lost_by(self, place: Place) -> float:
        if not self._losses:
            return 0
        return sum(lost.get(_shard_of(place, count), 0) for count, lost in self._losses.items())

    def stop(self, table: Table) -> bool:
        return bool(self._down_since) and any(it in self._down_since for it in self._used(table))

    def back_at(self, table: Table) -> float:
        return max(self.returns.get(it, 0) for it in self._used(table))

    def _used(self, table: Table) -> tuple[int, ...]:
        """A slow game is played from DMs too, and a server without the bot may be on no shard."""
        own = _shard_of(table.place, self.count)
        needs_dms = table.setup.speed is Speed.SLOW or table.place.venue is not Venue.SERVER
        return (own, _DMS) if needs_dms else (own,)

    def _with_outages(self, shards: list[int]) -> Losses:
        if self.count == 1:
            return self._losses
        lost = dict(self._losses.get(self.count, {}))
        for shard in shards:
            lost[shard] = lost.get(shard, 0) + self._playing_time() - self._down_since[shard]
        return self._losses | {self.count: lost}


def _shard_of(place: Place, count: int) -> int:
    return (place.id >> 22) % count if place.venue.is_server else _DMS
