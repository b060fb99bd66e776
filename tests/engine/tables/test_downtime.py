import asyncio

import pytest

from engine.tables.running import downtime as module
from engine.tables.running.downtime import Downtime
from tests.engine.games import dealt_table


class Clocks:
    loop, calendar = 0.0, 1000.0

    def advance(self, seconds):
        self.loop += seconds
        self.calendar += seconds


@pytest.fixture
def clocks(monkeypatch):
    made = Clocks()
    monkeypatch.setattr(module, "_loop_time", lambda: made.loop)
    return made


@pytest.fixture
def downtime(clocks):
    made = Downtime(lambda: clocks.calendar)
    made.start(None)
    return made


def test_overlapping_causes_count_once(clocks, downtime):
    for step, cause in ((downtime.begin, "a"), (downtime.begin, "b"), (downtime.end, "a")):
        step(cause)
        clocks.advance(10)
        assert downtime.playing_time() == 1000
    downtime.end("b")
    clocks.advance(10)
    downtime.end("b")
    assert (downtime.total(), downtime.ended_at, downtime.playing_time()) == (30, 1030, 1010)


@pytest.mark.parametrize(("lateness", "lost"), [(1.5, 0), (90, 90)])
async def test_a_frozen_process_counts_once_however_many_timers_are_late(
    clocks, downtime, lateness, lost
):
    fired = [asyncio.Event() for _ in range(3)]
    for event in fired:
        downtime.call_later(0, event.set)
    clocks.advance(lateness)
    await fired[-1].wait()
    assert downtime.total() == lost


def test_a_sleep_during_an_outage_adds_to_it(clocks, downtime):
    downtime.begin("gateway")
    clocks.advance(10)
    clocks.calendar += 500
    assert downtime.playing_time() == 1000
    downtime.end("gateway")
    assert downtime.total() == 510


def table_on(shard, **choices):
    return dealt_table([1, 2], place_id=shard << 22, **choices)


def test_a_shards_outage_counts_once_and_for_its_own_tables(clocks, downtime):
    downtime.shards.count, tables = 2, [table_on(0), table_on(1)]
    downtime.connection_lost(1)
    clocks.advance(10)
    assert [downtime.stops(it) for it in tables] == [False, True]
    downtime.connection_lost(0)
    clocks.advance(5)
    downtime.connection_made(0)
    clocks.advance(10)
    downtime.connection_made(1)
    assert [downtime.total_at(it.place) for it in tables] == [5, 25]
    downtime.shards.count = 3
    assert [downtime.total_at(it.place) for it in tables] == [5, 25]


def test_a_slow_game_also_waits_for_the_shard_that_carries_dms(downtime):
    downtime.shards.count = 2
    downtime.connection_lost(0)
    assert [downtime.stops(table_on(1, speed=it)) for it in ("fast", "slow")] == [False, True]
