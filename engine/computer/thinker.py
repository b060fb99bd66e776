"""Thinking for the bot: off the event loop, and cut short when there is a queue."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from engine.computer.coach.advice import Advice, advise
from engine.computer.coach.opinion import opinion_of
from engine.computer.coach.practice import Answer, Generated, Puzzle, Theme, answer, generate
from engine.computer.coach.review import (
    Decision,
    Findings,
    Steps,
    find_mistakes,
)
from engine.computer.coach.study import Studied, first_puzzle, study
from engine.computer.coach.verdict import Verdict, judge
from engine.computer.players.levels import Level, choose
from engine.computer.players.par import Par, play_on
from engine.computer.search.simulator import FULL_EFFORT, choose_by_search
from engine.computer.search.trouble import has_numba
from engine.computer.search.warm_up import WarmUp, is_warm
from engine.rules import Card, Cards, Game, SeatView

_T = TypeVar("_T")

_LONGEST_QUEUE = 4  # searches; any more are answered as `normal` would
# Seconds to wait for compiled code: enough to load it from the cache, not to compile it.
_HINT_WAIT, _REVIEW_WAIT = 0.8, 3.0
_SPARE_SECONDS = 0.2  # between looks at whether the queue has emptied
_MISTAKES_SHOWN = 3


class Thinker:
    """The computers and the coach of one bot. It starts nothing until it is asked something."""

    def __init__(self) -> None:
        # Two threads, so that a quick answer never waits behind a search.
        self._quick = ThreadPoolExecutor(1, "hearts-ratings")
        self._deep = ThreadPoolExecutor(1, "hearts-search")
        self._warm_up = WarmUp()
        self._searches = 0
        self._one_review, self._one_par, self._one_study = (asyncio.Lock() for _ in range(3))

    def warm_up(self) -> None:
        """Start getting the search ready in the background, ahead of its first use."""
        self._warm_up.start()

    async def choose(self, view: SeatView, level: Level, seed: int) -> Cards:
        """Choose as `choose` does, except that `hard` thinks less when busy or not yet warm."""
        if is_trivial(view, level):
            return choose(view, level, seed)
        if level == Level.NORMAL:
            return await _run(self._quick, choose, view, level)
        return await self._search(view, seed)

    async def advise(self, view: SeatView) -> Advice:
        """Give the coach's move and why. When busy or not yet warm, it is a quick look."""
        if len(view.legal) == 1:
            return advise(view, can_search=False)
        await self._wait_until_warm(_HINT_WAIT)
        if not self._can_search():
            return await _run(self._quick, advise, view, False)
        # Always at full effort: a review must be able to arrive at the same move.
        return await self._queue_search(advise, view, True)

    async def review(
        self, game: Game, seat: int, decisions: Collection[Decision], is_quick: bool = False
    ) -> Findings:
        """Find up to three of a seat's decisions that clearly cost points."""
        async with self._one_review:
            can_search = not is_quick and await self._wait_until_warm(_REVIEW_WAIT)
            found = await self._in_steps(
                find_mistakes(game, seat, decisions, can_search=can_search)
            )
            return Findings(tuple(found[:_MISTAKES_SHOWN]), is_rough=not can_search)

    async def study(
        self, game: Game, seat: int, decisions: Collection[Decision]
    ) -> list[Studied] | None:
        """Go through one deal in spare time. None means that there is no search to do it with."""
        if not await self._wait_until_warm(_REVIEW_WAIT):
            return None
        async with self._one_study:
            return await self._in_steps(study(game, seat, decisions), is_spare=True)

    async def own_puzzle(
        self, game: Game, seat: int, decisions: Collection[Decision]
    ) -> Studied | None:
        """Find one quickly, in a game that there has been no time to study."""
        can_search = await self._wait_until_warm(_HINT_WAIT)
        return await self._in_steps(first_puzzle(game, seat, decisions, can_search))

    async def new_puzzle(self, seed: int, theme: Theme | None, is_spare: bool) -> Generated:
        can_search = await self._wait_until_warm(_HINT_WAIT)
        return await self._in_steps(generate(seed, theme, can_search), is_spare=is_spare)

    async def mark(self, puzzle: Puzzle, card: Card) -> Answer:
        can_search = await self._wait_until_warm(_REVIEW_WAIT)
        opinion = opinion_of(puzzle.view, can_search=can_search)
        await self._in_steps(opinion.thinking(puzzle.move_for(card)))
        return await _run(self._deep, answer, puzzle, card, can_search)

    async def judge(self, view: SeatView, first: Cards, second: Cards) -> Verdict:
        async with self._one_review:
            can_search = await self._wait_until_warm(_HINT_WAIT)
            await self._in_steps(opinion_of(view, can_search=can_search).thinking(first, second))
            return await _run(self._deep, judge, view, first, second, can_search)

    async def play_par(self, game: Game, seed: int, may_wait: bool) -> Par | None:
        """Play a dealt game at full effort. None means that the search will be ready later."""
        self.warm_up()
        if may_wait and has_numba() and self._warm_up.is_under_way:
            return None
        level = Level.HARD if is_warm() else Level.NORMAL
        async with self._one_par:
            while game.to_move:  # each move joins the back of the queue, behind any live one
                game = await _run(self._deep, play_on, game, level, seed)
        return Par(level, game)

    async def close(self) -> None:
        self._warm_up.stop()
        await asyncio.to_thread(self._finish)

    async def _search(self, view: SeatView, seed: int) -> Cards:
        self.warm_up()
        if not self._can_search():
            return await _run(self._quick, choose, view, Level.NORMAL)
        return await self._queue_search(choose_by_search, view, seed, FULL_EFFORT >> self._searches)

    async def _queue_search(self, work: Callable[..., _T], *arguments: object) -> _T:
        self._searches += 1
        try:
            return await _run(self._deep, work, *arguments)
        finally:
            self._searches -= 1

    def _can_search(self) -> bool:
        return is_warm() and self._searches < _LONGEST_QUEUE

    async def _in_steps(self, steps: Steps[_T], *, is_spare: bool = False) -> _T:
        """Each step joins the back of the queue. Spare work does not even join one."""
        done: list[_T] = []

        def step() -> None:
            try:
                next(steps)
            except StopIteration as stop:
                done.append(stop.value)

        while not done:
            if is_spare and (self._searches or self._one_review.locked()):
                await asyncio.sleep(_SPARE_SECONDS)
            else:
                await _run(self._deep, step)
        return done[0]

    async def _wait_until_warm(self, seconds: float) -> bool:
        if not is_warm():
            self.warm_up()
            await asyncio.to_thread(self._warm_up.wait, seconds)
        return is_warm()

    def _finish(self) -> None:
        self._quick.shutdown(cancel_futures=True)
        self._deep.shutdown(cancel_futures=True)
        self._warm_up.wait(_REVIEW_WAIT)


def is_trivial(view: SeatView, level: Level) -> bool:
    """Say whether a choice is quicker to make than to hand over."""
    return level in (Level.BEGINNER, Level.EASY) or len(view.legal) == 1


async def _run(thread: ThreadPoolExecutor, work: Callable[..., _T], *arguments: object) -> _T:
    return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)
