"""A message that is kept showing the latest state of something."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.scheduling.outbox import Job, Outbox

_State = TypeVar("_State")


class Shown(Generic[_State]):
    """What a message is believed to show, while edits and answers race to change it."""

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


class LiveMessage(ABC, Generic[_State]):
    """Only the newest state is ever sent. The outbox says when, and tries a failure again."""

    def __init__(self, outbox: Outbox) -> None:
        self.shown = Shown[_State]()
        self.holds = 0
        self._outbox = outbox
        self._key: Hashable | None = None  # of its job, while it can be written

    def refresh(self) -> None:
        if self._key is None or self._is_held():
            return
        state = self._wanted()
        if self._needs_writing(state):
            self._outbox.want(self._key, self._job(state, partial(self._send, self._key)))
            return
        self._outbox.drop(self._key)
        if self.shown.is_settled:  # else an overtaken edit may yet land on it
            self._caught_up(state)

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Hold back edits while a click is handled, since its answer may carry the change."""
        self.holds += 1
        try:
            yield
        finally:
            self.holds -= 1
            self.refresh()

    def stop(self) -> None:
        self._outbox.drop(self._key)
        self._key = None

    async def _send(self, key: Hashable) -> None:
        state = self._wanted()
        if key == self._key and not self._is_held() and self._needs_writing(state):
            try:
                await self._write(state)
            except DeliveryError as error:
                if key == self._key:
                    await self._failed(state, error)
        self.refresh()

    def _is_held(self) -> bool:
        return self.holds > 0

    @abstractmethod
    def _wanted(self) -> _State: ...

    @abstractmethod
    def _needs_writing(self, state: _State) -> bool: ...

    @abstractmethod
    def _job(self, state: _State, send: Callable[[], Awaitable[None]]) -> Job: ...

    @abstractmethod
    async def _write(self, state: _State) -> None:
        """Make at most one request, inside `shown.writing`."""

    @abstractmethod
    async def _failed(self, state: _State, error: DeliveryError, /) -> None:
        """Raise the error to have it tried again, or else see that it does not recur."""

    @abstractmethod
    def _caught_up(self, state: _State) -> None:
        """Note that there is nothing to write, or nothing that can be written."""
