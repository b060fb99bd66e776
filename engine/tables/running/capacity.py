"""How many tables may be in play at once, so that new ones do not slow those under way."""

import logging
import math

from engine.listeners import Listeners
from engine.tables.errors import Refusal, RefusalError
from engine.tables.running.registry import Clock
from engine.tables.table import Table

log = logging.getLogger(__name__)

_IDLE_SECONDS = 120  # after which a table costs only its timer, as most slow games do
_WARNING_SECONDS = 3600


class Capacity:
    def __init__(self, clock: Clock, most_in_play: float) -> None:
        self.refusals = Listeners[int]()  # the tables in play
        self._clock = clock
        self._most_in_play = most_in_play
        self._last_clicks: dict[int, float] = {}  # by open table
        self._warned_at = -math.inf

    def in_play(self) -> int:
        """Count the open tables at which someone has clicked of late."""
        since = self._clock() - _IDLE_SECONDS
        self._last_clicks = {table: at for table, at in self._last_clicks.items() if at > since}
        return len(self._last_clicks)

    def require_room(self) -> None:
        if (in_play := self.in_play()) < self._most_in_play:
            return
        self.refusals(in_play)
        if (now := self._clock()) > self._warned_at + _WARNING_SECONDS:
            self._warned_at = now
            log.warning("New tables are refused while %d are in play", self._most_in_play)
        raise RefusalError(Refusal.BOT_FULL)

    def note(self, table: Table) -> None:
        if table.stage.is_open:
            self._last_clicks[table.id] = table.last_click
        else:
            self._last_clicks.pop(table.id, None)
