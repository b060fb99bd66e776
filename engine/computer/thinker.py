"""Thinking for the bot: off the event loop, and cut short when there is a queue."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from engine.computer.coach.advice import Advice, advise
from engine.computer.coach.review import (
    Decision,
    ExplainedMistake,
    Findings,
    Mistake,
    Review,
    explain,
)
from engine.computer.coach.verdict import Verdict, judge
from engine.computer.players.levels import Level, choose
from engine.computer.players.par import Par, play_on
from engine.computer.search.simulator import FULL_EFFORT, choose_by_search
from engine.computer.search.trouble import has_numba
from engine.computer.search.warm_up import WarmUp, is_warm
from engine.rules import Cards, Game, SeatView

_T = TypeVar("_T")

_LONGEST_QUEUE = 4  # searches; any more are answered as `normal` would
# Seconds to wait for compiled code: enough to load it from the cache, not to compile it.
_HINT_WAIT, _REVIEW_WAIT = 0.8, 3.0


class Thinker:
    """The computers and the coach of one bot. It starts nothing until it is asked something."""

    def __init__(self) -> None:
        # Two threads, so that a quick answer never waits behind a search.
        self._quick = ThreadPoolExecutor(1, "hearts-ratings")
        self._deep = ThreadPoolExecutor(1, "hearts-search")
        self._warm_up = WarmUp()
        self._searches = 0
        self._one_review, self._one_par = asyncio.Lock(), asyncio.Lock()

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
        """Return what `hard` would choose, or `normal` when busy or not yet warm, and why."""
        if len(view.legal) == 1:
            return advise(view, can_search=False)
        await self._wait_until_warm(_HINT_WAIT)
        if not self._can_search():
            return await _run(self._quick, advise, view, False)
        # Always at full effort: a review must be able to arrive at the same move.
        return await self._queue_search(advise, view, True)

    async def review(self, game: Game, seat: int, decisions: Collection[Decision]) -> Findings:
        """Find up to three of a seat's decisions that clearly cost points."""
        async with self._one_review:
            await self._wait_until_warm(_REVIEW_WAIT)
            can_search = is_warm()
            review = Review(game, seat, decisions, can_search=can_search)
            # Each short step joins the back of the queue, behind any live move.
            while await _run(self._deep, review.step):
                pass
            return Findings(review.mistakes, is_rough=not can_search)

    async def explain(
        self, game: Game, seat: int, mistakes: Iterable[Mistake]
    ) -> list[ExplainedMistake]:
        """Work out the reasons for a review's mistakes, whether it is fresh or was stored."""
        found = []
        for mistake in mistakes:
            await self._wait_until_warm(_HINT_WAIT)
            found.append(await _run(self._deep, explain, game, seat, mistake, is_warm()))
        return [each for each in found if each]

    async def judge(self, view: SeatView, first: Cards, second: Cards) -> Verdict:
        async with self._one_review:
            await self._wait_until_warm(_HINT_WAIT)
            return await _run(self._deep, judge, view, first, second, is_warm())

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

    async def _wait_until_warm(self, seconds: float) -> None:
        if not is_warm():
            self.warm_up()
            await asyncio.to_thread(self._warm_up.wait, seconds)

    def _finish(self) -> None:
        self._quick.shutdown(cancel_futures=True)
        self._deep.shutdown(cancel_futures=True)
        self._warm_up.wait(_REVIEW_WAIT)


def is_trivial(view: SeatView, level: Level) -> bool:
    """Say whether a choice is quicker to make than to hand over."""
    return level in (Level.BEGINNER, Level.EASY) or len(view.legal) == 1


async def _run(thread: ThreadPoolExecutor, work: Callable[..., _T], *arguments: object) -> _T:
    return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)
