"""Drawing for the bot: one picture at a time, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cogs.art.pictures import draw
from cogs.art.scene import Scene


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="drawing")

    async def paint(self, scene: Scene) -> bytes:
        return await self.run(partial(draw, scene))

    async def run(self, drawing: Callable[[], bytes]) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._thread, drawing)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
