"""The bot's end. Whatever a helper cannot do is done in the bot's own process."""

import asyncio
import itertools
import logging
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Self, TypeVar

from bot.helper.frames import HEADER_BYTES, Answer, LogLine, Request, framed
from engine.child_process import python_command

log = logging.getLogger(__name__)

_T = TypeVar("_T")
_EXIT_SECONDS = 0.5
_ALONE = "so the bot draws and thinks by itself, which is slower when it is busy"


class Helper:
    def __init__(self, *, can_wait: bool) -> None:
        self._program = f"from bot.helper.child import main; main({can_wait=})"
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Answer]] = {}
        self._requests: asyncio.StreamWriter | None = None
        self._listening: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        try:
            # An error's text might name a card, so nothing of the child's goes straight to the log.
            child = await asyncio.create_subprocess_exec(
                *python_command(self._program), stdin=PIPE, stdout=PIPE, stderr=DEVNULL
            )
        except OSError as error:
            log.warning("A helper process cannot be started (%s), %s", error.strerror, _ALONE)
        else:
            self._requests = child.stdin
            self._listening = asyncio.create_task(self._listen(child))
        return self

    async def __aexit__(self, *_: object) -> None:
        requests, self._requests = self._requests, None
        if requests and self._listening:
            requests.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._listening, _EXIT_SECONDS)

    async def call(
        self, owner: type[object], own_method: Callable[..., Awaitable[_T]], *arguments: object
    ) -> _T:
        """Have the helper's `owner` run its method of the same name, or else run `own_method`."""
        if self._requests:
            number = next(self._numbers)
            self._requests.write(framed(Request(number, owner, own_method.__name__, arguments)))
            self._waiting[number] = asyncio.get_running_loop().create_future()
            try:
                answer = await self._waiting[number]
            finally:
                del self._waiting[number]
            if not answer.has_failed:
                value: _T = answer.value
                return value
        return await own_method(*arguments)

    async def _listen(self, child: asyncio.subprocess.Process) -> None:
        assert child.stdout is not None
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    size = int.from_bytes(await child.stdout.readexactly(HEADER_BYTES))
                    self._receive(pickle.loads(await child.stdout.readexactly(size)))
            await child.wait()
        finally:
            if self._requests:
                log.warning("A helper process ended (status %s), %s", child.returncode, _ALONE)
            self._requests = None
            for number in self._waiting:
                self._receive(Answer(number, has_failed=True))
            with suppress(ProcessLookupError):
                child.kill()

    def _receive(self, message: Answer | LogLine) -> None:
        if isinstance(message, LogLine):
            logging.getLogger(message.logger).log(message.level, "%s", message.text)
        elif (waiting := self._waiting.get(message.number)) and not waiting.done():
            waiting.set_result(message)
