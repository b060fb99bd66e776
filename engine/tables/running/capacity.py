"""How many tables may be in play at once, so that new ones do not slow those under way."""

import logging
from collections.abc import Callable

from engine.listeners import Listeners
from engine.tables.errors import Refusal, RefusalError
from engine.tables.running.registry import Clock
from engine.tables.table import Table
from engine.window import Window

log = logging.getLogger(__name__)

USUAL_LIMIT = 750
ALWAYS_ROOM_FOR = 20  # with fewer, it is not the tables that hold the machine up
_IDLE_SECONDS = 120  # after which a table costs only its timer, as most slow games do
_WARNING_SECONDS = 3600


class Capacity:
    """A limit that is given is kept to exactly. The usual one is lower while `is_behind`."""

    def __init__(
        self, clock: Clock, limit: int | None = None, is_behind: Callable[[], bool] = lambda: False
    ) -> None:
        self.refusals_at_limit = Listeners[int]()  # both are told the tables in play
        self.refusals_when_behind = Listeners[int]()
        self._clock, self._limit, self._is_behind = clock, limit, is_behind
        self._last_clicks: dict[int, float] = {}  # by open table
        self._warnings = Window(1, _WARNING_SECONDS)

    def in_play(self) -> int:
        """Count the open tables at which someone has clicked of late."""
        since = self._clock() - _IDLE_SECONDS
        self._last_clicks = {table: at for table, at in self._last_clicks.items() if at > since}
        return len(self._last_clicks)

    def require_room(self) -> None:
        in_play = self.in_play()
        if in_play >= (self._limit or USUAL_LIMIT):
            self.refusals_at_limit(in_play)
            why = f"while {in_play} are in play"
        elif self._limit is None and in_play >= ALWAYS_ROOM_FOR and self._is_behind():
            self.refusals_when_behind(in_play)
            why = f"while this machine is falling behind, with {in_play} in play"
        else:
            return
        if self._warnings.admit(self._clock()):
            log.warning("New tables are refused %s", why)
        raise RefusalError(Refusal.BOT_FULL)

    def note(self, table: Table) -> None:
        if table.stage.is_open:
            self._last_clicks[table.id] = table.last_click
        else:
            self._last_clicks.pop(table.id, None)
