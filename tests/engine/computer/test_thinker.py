import asyncio
import threading

import pytest

from engine.computer import Level, Thinker, choose
from engine.computer import thinker as thinking
from engine.computer.coach import advice
from engine.computer.coach.reasons import Claim, Fact, Measure
from engine.computer.search.simulator import FULL_EFFORT, Simulator
from engine.computer.search.warm_up import WarmUp
from engine.rules import Game, cards
from tests.engine.computer.games import choices, mover, play_deal, queen_can_be_dropped, seeded


@pytest.fixture
async def thinker(warm):
    opened = Thinker()
    yield opened
    await opened.close()


@pytest.fixture
def cold(monkeypatch):
    monkeypatch.setattr(thinking, "is_warm", lambda: False)
    monkeypatch.setattr(Simulator, "play_out", None)
    monkeypatch.setattr(WarmUp, "start", lambda self: None)


@pytest.fixture
def views():
    return [mover(game) for game in choices(play_deal(Game(4), seeded("thinker")))[::8]]


async def test_an_idle_thinker_chooses_as_each_level_does(thinker, views):
    for view in views:
        for level in Level:
            assert await thinker.choose(view, level, 3) == choose(view, level, 3)


async def test_a_beginner_is_given_the_seed(cold, views):
    thinker, asked = (
        Thinker(),
        [(view, Level.BEGINNER, seed) for view in views for seed in range(9)],
    )
    answers = [await thinker.choose(*each) for each in asked]
    await thinker.close()
    assert answers == [choose(*each) for each in asked]
    assert len(set(answers)) > len(views)


async def test_a_hint_is_what_hard_would_choose(thinker, views):
    for view in views:
        assert (await thinker.advise(view)).cards == choose(view, Level.HARD)
    hint = await thinker.advise(mover(queen_can_be_dropped()))
    given, risk = hint.reasons
    assert (given.claim, given.number) == (Claim.QUEEN_GIVEN, 13)
    assert (risk.measure, risk.advised) == (Measure.QUEEN, 0)


async def test_under_load_hard_thinks_less_and_then_answers_without_queueing(
    thinker, views, monkeypatch
):
    efforts, release = [], threading.Event()

    def slow_search(view, seed, effort):
        release.wait(30)
        efforts.append(effort)
        return view.hand[:3]

    monkeypatch.setattr(thinking, "choose_by_search", slow_search)
    asked = [asyncio.create_task(thinker.choose(views[0], Level.HARD, 0)) for _ in range(10)]
    assert await asyncio.gather(*asked[4:]) == [choose(views[0], Level.NORMAL)] * 6
    assert not efforts
    release.set()
    await asyncio.gather(*asked)
    assert efforts == [FULL_EFFORT // share for share in (1, 2, 4, 8)]


async def test_until_the_search_is_compiled_everything_still_answers(thinker, views, cold):
    for view in views:
        assert await thinker.choose(view, Level.HARD, 0) == choose(view, Level.NORMAL)
        assert (await thinker.advise(view)).cards == choose(view, Level.NORMAL)
    game = queen_can_be_dropped().play(*cards("4S"))
    findings = await thinker.review(game, 2, [(1, 5)])
    assert [mistake.better for mistake in findings.mistakes] == [cards("QS")]
    assert findings.is_rough
    (explained,) = await thinker.explain(game, 2, findings.mistakes)
    assert explained.reasons == (Fact(Claim.QUEEN_GIVEN, cards("QS"), 13),)


async def test_under_load_a_hint_is_one_of_the_two_moves_that_a_review_spares(thinker, monkeypatch):
    view, efforts = mover(queen_can_be_dropped()), []

    def search(view, seed, effort=FULL_EFFORT):
        efforts.append((seed, effort))
        return cards("QS")

    monkeypatch.setattr(advice, "choose_by_search", search)
    await asyncio.gather(*(thinker.advise(view) for _ in range(10)))
    assert efforts == [(0, FULL_EFFORT)] * 4


async def test_reviews_take_turns_and_let_a_live_move_go_first(thinker, views):
    game = play_deal(Game(4), seeded("reviews"))[-1]
    finished = []

    async def note(name, work):
        await work
        finished.append(name)

    await asyncio.gather(
        note("long review", thinker.review(game, 0, [(1, play) for play in range(24, 52)])),
        note("empty review", thinker.review(game, 1, [])),
        note("move", thinker.choose(views[-1], Level.HARD, 0)),
    )
    assert finished == ["move", "long review", "empty review"]


async def test_closing_leaves_no_thread_or_task_behind(thinker, views):
    threads, tasks = set(threading.enumerate()), asyncio.all_tasks()
    for level in Level:
        await thinker.choose(views[0], level, 0)
    await thinker.close()
    assert asyncio.all_tasks() == tasks
    assert not [t for t in set(threading.enumerate()) - threads if t.name.startswith("hearts")]
