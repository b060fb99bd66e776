import asyncio
import os
import sys

import psutil
import pytest

from bot.helper.jobs import HelpedPainter, HelpedThinker, running_helpers
from bot.helper.parent import Helper
from cogs.art import Sitter, TableScene, draw
from cogs.words import for_locale
from engine.computer import Level, choose
from engine.rules import seat_view
from tests.engine.games import dealt_table
from tests.wire.waiting import until

TABLE = dealt_table([1])
SCENE = TableScene(tuple(Sitter(name, name) for name in "ABCD"), TABLE.public, for_locale("de"))
VIEW = seat_view(TABLE.game, 1)


@pytest.fixture
async def helpers():
    async with running_helpers() as helpers:
        yield helpers


async def test_helpers_draw_and_choose_as_the_bot_itself_would(helpers, monkeypatch):
    expected = draw(SCENE), choose(VIEW, Level.NORMAL)
    monkeypatch.delattr("cogs.art.painter.draw")  # so that neither can be done in this process
    monkeypatch.delattr("engine.computer.thinker.choose")
    picture = await HelpedPainter(helpers).paint(SCENE)
    assert (picture, await HelpedThinker(helpers).choose(VIEW, Level.NORMAL, 0)) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an idle class")
async def test_the_helper_that_draws_gives_way_to_other_work_until_it_starves():
    others, ordinary = set(psutil.Process().children()), os.sched_getscheduler(0)

    def started():
        return set(psutil.Process().children()) - others

    def classes():
        return sorted(os.sched_getscheduler(it.pid) for it in started())

    async with running_helpers() as helpers:
        await until(lambda: classes() == sorted([ordinary, os.SCHED_IDLE]))
        await helpers.slow.call(Troubled, Troubled().get_no_time)
        assert classes() == [ordinary, ordinary]


async def test_an_error_is_raised_in_the_bot_and_the_helper_goes_on(helpers, caplog):
    painter = HelpedPainter(helpers)
    with pytest.raises(IndexError):
        await painter.paint(TableScene((), TABLE.public))
    assert await painter.paint(SCENE) == draw(SCENE)
    assert caplog.messages == []


async def test_an_answer_that_nobody_awaits_any_more_is_dropped(helpers):
    painter = HelpedPainter(helpers)
    abandoned = asyncio.create_task(painter.paint(TableScene(SCENE.sitters, TABLE.public)))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await painter.paint(SCENE) == draw(SCENE)


async def test_without_helpers_the_bot_does_the_work_and_says_so(monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    async with running_helpers() as helpers:
        assert await HelpedPainter(helpers).paint(SCENE) == draw(SCENE)
    assert "A helper process cannot be started" in caplog.text


class Troubled:
    """Does well in the bot, and goes wrong in a helper."""

    async def hang(self, bot_id):
        if os.getpid() != bot_id:
            await asyncio.Event().wait()
        return "done"

    async def get_no_time(self):
        if os.sched_getscheduler(0) == os.SCHED_IDLE:
            await asyncio.Event().wait()

    async def die(self, bot_id):
        if os.getpid() != bot_id:
            os._exit(1)
        return "done"


@pytest.mark.parametrize(("work", "words"), [("hang", "stopped answering"), ("die", "ended")])
async def test_work_that_stops_two_helpers_is_done_by_the_bot(work, words, caplog):
    async with Helper(can_wait=False) as helper:
        patience = 1 if work == "hang" else 60
        done = await helper.call(
            Troubled, getattr(Troubled(), work), os.getpid(), patience=patience
        )
    assert (done, caplog.text.count(f"A helper process {words}")) == ("done", 2)
