import asyncio

import pytest

from engine.tables import downtime as module
from engine.tables.downtime import Downtime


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
