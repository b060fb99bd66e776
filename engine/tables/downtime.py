"""Time in which nobody could click, which is held against nobody."""

from collections.abc import Callable, Hashable


class Downtime:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.ended_at = 0.0
        self._clock = clock
        self._causes: set[Hashable] = set()

    @property
    def is_on(self) -> bool:
        return bool(self._causes)

    def begin(self, cause: Hashable) -> None:
        """Stop every table's clocks until `end` is called with this cause. Twice is as once."""
        self._causes.add(cause)

    def end(self, cause: Hashable) -> None:
        self._causes.discard(cause)
        self.ended_at = self._clock()
