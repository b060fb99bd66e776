"""What a message is believed to show, while edits and answers race to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

_State = TypeVar("_State")


class Shown(Generic[_State]):
    __slots__ = ("_raced", "_writers", "state")

    def __init__(self) -> None:
        self.state: _State | None = None  # None when unknown
        self._writers = 0
        self._raced = False

    @property
    def is_settled(self) -> bool:
        return not self._writers

    @contextmanager
    def writing(self, state: _State) -> Iterator[None]:
        """Wrap a request. If it fails, or overlaps another, nobody knows what landed last."""
        self._raced = self._writers > 0 or self._raced
        self._writers += 1
        self.state = state
        try:
            yield
        except BaseException:
            self.state = None
            raise
        finally:
            self._writers -= 1
            if self._raced and not self._writers:
                self.state, self._raced = None, False
