import asyncio
from functools import partial

import pytest

from cogs.delivery.scheduling.batches import BATCH, Batches
from cogs.delivery.scheduling.limits import Limits
from engine.background import Background


class Bench:
    def __init__(self):
        self.background = Background()
        self.batches = Batches(self.background, Limits())
        self.done = []

    def want(self, key, name=None):
        self.batches.want(key, partial(self.done.append, name or key))

    async def finish(self):
        await self.background.close(5)


@pytest.fixture
def bench():
    return Bench()


async def test_newer_work_takes_the_place_of_what_waits_under_its_key(bench):
    bench.want("panel", "old")
    bench.want("other")
    bench.want("panel", "new")
    assert len(bench.batches) == 2
    await bench.finish()
    assert (bench.done, len(bench.batches)) == (["new", "other"], 0)


async def test_work_rests_after_each_batch_but_does_not_stop(bench, monkeypatch):
    loop, keys = asyncio.get_running_loop(), list(range(1, 2 * BATCH + 2))
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", partial(float, loop.time()))
        for key in keys:
            bench.want(key)
        for _ in range(20):
            await asyncio.sleep(0)
        assert bench.done == keys[:BATCH]
    await bench.finish()
    assert bench.done == keys


async def test_a_piece_that_fails_is_logged_and_the_rest_go_on(bench, caplog):
    bench.batches.want("broken", partial(int, "x"))
    bench.want("next")
    await bench.finish()
    bench.want("later")
    await bench.finish()
    assert bench.done == ["next", "later"]
    assert [record.exc_info[0] for record in caplog.records] == [ValueError]


@pytest.fixture
async def stall(bench, monkeypatch):
    """Hold the loop up for so long while a piece of work waits, then let the second run out."""
    loop, lost = asyncio.get_running_loop(), [0]
    real = loop.time
    monkeypatch.setattr(loop, "time", lambda: real() + sum(lost))

    async def stall(seconds, then=0):
        bench.want("panel")
        lost.append(seconds)
        await asyncio.sleep(2 * Limits().rest_seconds)
        lost.append(then)

    return stall


async def test_a_stall_makes_work_late_for_a_second_but_is_not_too_much_work(bench, stall):
    await stall(20)
    assert (bench.batches.is_late(), bench.batches.is_behind()) == (True, False)
    await stall(0, then=1)
    assert not bench.batches.is_late()


async def test_work_that_is_late_again_and_again_is_behind_until_it_has_caught_up(bench, stall):
    for _ in range(5):
        assert not bench.batches.is_behind()
        await stall(0.5, then=1)
    assert bench.batches.is_behind()
    await stall(0, then=30)
    assert not bench.batches.is_behind()
