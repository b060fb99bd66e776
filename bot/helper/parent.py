"""The bot's end. Whatever a helper cannot do is done in the bot's own process."""

import asyncio
import itertools
import logging
import pickle
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE
from typing import Self, TypeVar

from bot.helper.frames import BEAT_SECONDS, HEADER_BYTES, Answer, Beat, LogLine, Request, framed
from engine.child_process import python_command
from engine.listeners import Listeners
from engine.window import Window

log = logging.getLogger(__name__)

_T = TypeVar("_T")
_EXIT_SECONDS = 0.5
_SILENT_SECONDS = 3
_STARVED = "gets too little processor time"
_STARVED_LOOKS, _STARVED_SHARE = 4, 0.15
_REPLACEMENTS, _REST_SECONDS = 3, 60
_ALONE = "so for a minute the bot draws and thinks by itself, which is slower when it is busy"


@dataclass
class _Call:
    request: bytes
    answer: asyncio.Future[Answer]
    patience: float
    is_second_try: bool = False


class Helper:
    """Keeps one helper process alive: one that ends or hangs is replaced, and its work redone.

    One that `can_wait` uses only idle processor time, which keeps clicks quick on a full machine.
    Another program may leave it none, so its replacement has an ordinary share.
    """

    def __init__(self, *, can_wait: bool) -> None:
        self.lasting_troubles = Listeners[str]()
        self._can_wait = can_wait
        self._numbers = itertools.count()
        self._waiting: dict[int, _Call] = {}
        self._child: asyncio.subprocess.Process | None = None
        self._is_resting = False
        self._silent_for = self._unanswered_for = self._processor_seconds = 0.0

    async def __aenter__(self) -> Self:
        self._supervising = asyncio.create_task(self._supervise())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._supervising.cancel()
        await asyncio.wait([self._supervising])

    async def call(
        self,
        owner: type[object],
        own_method: Callable[..., Awaitable[_T]],
        *arguments: object,
        patience: float = 15,
    ) -> _T:
        """Have the helper's `owner` run its method of the same name, or else run `own_method`.

        A helper that answers nothing at all for `patience` seconds has hung.
        """
        if not self._is_resting:
            number = next(self._numbers)
            request = framed(Request(number, owner, own_method.__name__, arguments))
            call = _Call(request, asyncio.get_running_loop().create_future(), patience)
            self._waiting[number] = call
            self._send(call)
            try:
                answer = await call.answer
            finally:
                del self._waiting[number]
            if not answer.has_failed:
                value: _T = answer.value
                return value
        return await own_method(*arguments)

    async def _supervise(self) -> None:
        replacements = Window(_REPLACEMENTS, _REST_SECONDS)
        while True:
            try:
                trouble = await self._run_one()
                is_lasting = not replacements.admit(asyncio.get_running_loop().time())
            except OSError as error:
                trouble, is_lasting = f"cannot be started ({error.strerror})", True
            outcome = _ALONE if is_lasting else "so another takes its place"
            level = logging.INFO if trouble == _STARVED else logging.WARNING
            log.log(level, "A helper process %s, %s", trouble, outcome)
            for number, call in self._waiting.items():
                if is_lasting or call.is_second_try:  # it may be what ends them
                    self._receive(Answer(number, has_failed=True))
                call.is_second_try = True
            if is_lasting:
                self.lasting_troubles(trouble)
                self._is_resting = True
                await asyncio.sleep(_REST_SECONDS)
                self._is_resting = False

    async def _run_one(self) -> str:
        """Run a helper for as long as it works, and say what became of it."""
        program = f"from bot.helper.child import main; main(can_wait={self._can_wait})"
        # An error's text might name a card, so nothing of the child's goes straight to the log.
        self._child = child = await asyncio.create_subprocess_exec(
            *python_command(program), stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        listening = asyncio.create_task(self._listen(child))
        try:
            for call in self._waiting.values():
                self._send(call)
            if trouble := await self._watch(listening):
                self._can_wait = False
                with suppress(ProcessLookupError):
                    child.kill()
                return trouble
            await listening
            return f"ended (status {child.returncode})"
        finally:
            self._child = None
            await _end(child, listening)

    async def _watch(self, listening: asyncio.Task[None]) -> str | None:
        """Count looks and not seconds, so that a bot that was itself held up blames no helper."""
        self._silent_for = self._unanswered_for = self._processor_seconds = 0
        used: deque[float] = deque(maxlen=_STARVED_LOOKS + 1)  # at each look, while it has work
        least = _STARVED_SHARE * _STARVED_LOOKS * BEAT_SECONDS
        while not (await asyncio.wait([listening], timeout=BEAT_SECONDS))[0]:
            self._silent_for += BEAT_SECONDS
            self._unanswered_for += BEAT_SECONDS
            used.append(self._processor_seconds)
            if not self._waiting:
                self._unanswered_for = 0
                used.clear()
            is_stuck = any(self._unanswered_for > it.patience for it in self._waiting.values())
            if is_stuck or self._silent_for > _SILENT_SECONDS:
                return "stopped answering"
            is_short = len(used) == used.maxlen and used[-1] - used[0] < least
            if self._can_wait and is_short and self._silent_for < _STARVED_LOOKS * BEAT_SECONDS:
                return _STARVED
        return None

    def _send(self, call: _Call) -> None:
        if self._child and self._child.stdin and not call.answer.done():
            self._child.stdin.write(call.request)

    async def _listen(self, child: asyncio.subprocess.Process) -> None:
        assert child.stdout is not None
        with suppress(asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await child.stdout.readexactly(HEADER_BYTES))
                self._receive(pickle.loads(await child.stdout.readexactly(size)))
        await child.wait()

    def _receive(self, message: Answer | LogLine | Beat) -> None:
        self._silent_for = 0
        if isinstance(message, LogLine):
            logging.getLogger(message.logger).log(message.level, "%s", message.text)
        elif isinstance(message, Beat):
            self._processor_seconds = message.processor_seconds
        else:
            self._unanswered_for = 0
            if (call := self._waiting.get(message.number)) and not call.answer.done():
                call.answer.set_result(message)


async def _end(child: asyncio.subprocess.Process, listening: asyncio.Task[None]) -> None:
    assert child.stdin is not None
    child.stdin.close()
    try:
        await asyncio.wait([listening], timeout=_EXIT_SECONDS)
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await asyncio.wait([listening], timeout=_EXIT_SECONDS)
