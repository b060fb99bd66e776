import asyncio
import threading

import pytest

from engine.computer import Level, Thinker, choose
from engine.computer import thinker as thinking
from engine.computer.coach.advice import advise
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


async def test_a_hint_has_the_searchs_reasons(thinker):
    hint = await thinker.advise(mover(queen_can_be_dropped()))
    given, risk = hint.reasons
    assert (given.claim, given.number, hint.is_rough) == (Claim.QUEEN_GIVEN, 13, False)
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
        assert (await thinker.advise(view)) == advise(view, can_search=False)
    game = queen_can_be_dropped().play(*cards("4S"))
    (found,), is_rough = await thinker.review(game, 2, [(1, 5)])
    assert (found.mistake.better, is_rough) == (cards("QS"), True)
    assert found.reasons[0] == Fact(Claim.QUEEN_GIVEN, cards("QS"), 13)
    assert await thinker.study(game, 2, [(1, 5)]) is None


async def test_under_load_a_hint_is_a_quick_look_and_says_so(thinker):
    hints = await asyncio.gather(
        *(thinker.advise(mover(queen_can_be_dropped())) for _ in range(10))
    )
    assert [it.is_rough for it in hints] == [False] * 4 + [True] * 6


async def test_study_takes_no_step_while_a_live_move_is_being_thought_about(
    thinker, views, monkeypatch
):
    release, steps = threading.Event(), []

    def study(*_):
        steps.append(release.is_set())
        yield

    monkeypatch.setattr(thinking, "choose_by_search", lambda *_: release.wait(30))
    monkeypatch.setattr(thinking, "study", study)
    live = [asyncio.create_task(thinker.choose(views[0], Level.HARD, 0))]
    spare = asyncio.create_task(thinker.study(None, 0, []))
    await asyncio.sleep(0.05)
    monkeypatch.setattr(thinking, "choose_by_search", lambda *_: steps.append("live"))
    live.append(asyncio.create_task(thinker.choose(views[0], Level.HARD, 0)))
    await asyncio.sleep(0.05)
    release.set()
    await asyncio.gather(*live, spare)
    assert steps == ["live", True]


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
