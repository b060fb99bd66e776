"""A helper itself. It ends when its input does, so it never outlives the bot."""

import asyncio
import logging
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress

from bot.helper.frames import BEAT_SECONDS, HEADER_BYTES, Answer, Beat, LogLine, Request, framed
from engine.background import Background

_NICENESS = 10


class _Pipe(logging.Handler):
    """Carries answers, and log lines for the bot to format."""

    def __init__(self) -> None:
        super().__init__()
        self._out, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print would garble it

    def send(self, message: Answer | LogLine | Beat) -> None:
        self.acquire()
        try:
            self._out.write(framed(message))
            self._out.flush()
        finally:
            self.release()

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[0]
        text = record.getMessage() + (f" ({error.__name__})" if error else "")
        self.send(LogLine(record.name, record.levelno, text))


def _beat(pipe: _Pipe) -> None:
    while True:
        pipe.send(Beat(time.process_time()))
        time.sleep(BEAT_SECONDS)


async def _serve(pipe: _Pipe) -> None:
    from engine.computer import Thinker  # slow, so only once the beat has begun

    thinker, background, loop = Thinker(), Background(), asyncio.get_running_loop()
    owners: dict[type[object], object] = {Thinker: thinker}

    async def answer(request: Request) -> None:
        try:
            if request.owner not in owners:
                owners[request.owner] = request.owner()
            value = await getattr(owners[request.owner], request.method)(*request.arguments)
            pipe.send(Answer(request.number, value))
        except Exception:  # the bot then does the work itself, and so gets the traceback
            pipe.send(Answer(request.number, has_failed=True))

    def read_requests() -> None:
        while header := sys.stdin.buffer.read(HEADER_BYTES):
            request = pickle.loads(sys.stdin.buffer.read(int.from_bytes(header)))
            loop.call_soon_threadsafe(background.spawn, answer(request))

    try:
        await asyncio.to_thread(read_requests)
    finally:
        await thinker.close()


def _take_only_idle_time() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    if sys.platform == "linux":
        # A process that is merely nice finishes its time slice while a click waits for the core.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def main(*, can_wait: bool) -> None:
    # Ctrl+C and some service managers signal every process, and the bot has clicks to finish.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if can_wait:
        _take_only_idle_time()
    logging.basicConfig(handlers=[pipe := _Pipe()])
    threading.Thread(target=_beat, args=[pipe], daemon=True).start()
    asyncio.run(_serve(pipe))
