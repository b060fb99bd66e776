"""Which work goes to which helper."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from typing import NamedTuple, TypeVar

from bot.helper.parent import Helper
from cogs.art import Scene
from cogs.art.painter import Painter
from engine.computer import Level, Thinker
from engine.computer.coach.advice import Advice
from engine.computer.coach.practice import Answer, Generated, Puzzle, Theme
from engine.computer.coach.review import Decision, Findings
from engine.computer.coach.study import Studied
from engine.computer.coach.verdict import Verdict
from engine.computer.players.par import Par
from engine.computer.thinker import is_trivial
from engine.rules import Card, Cards, Game, SeatView

_T = TypeVar("_T")
_REVIEW_SECONDS = 300  # for a long game on a slow machine


class Helpers(NamedTuple):
    quick: Helper  # for `normal`, whose moves an answer to a click may be waiting for
    slow: Helper  # for searches and pictures, on the processor time that is left over


@asynccontextmanager
async def running_helpers() -> AsyncIterator[Helpers]:
    async with Helper(can_wait=False) as quick, Helper(can_wait=True) as slow:
        yield Helpers(quick, slow)


class HelpedPainter(Painter):
    def __init__(self, helpers: Helpers) -> None:
        super().__init__()
        self._helper = helpers.slow

    async def paint(self, scene: Scene) -> bytes:
        return await self._helper.call(Painter, super().paint, scene)


class HelpedThinker(Thinker):
    def __init__(self, helpers: Helpers) -> None:
        super().__init__()
        self._helpers = helpers

    async def choose(self, view: SeatView, level: Level, seed: int) -> Cards:
        if is_trivial(view, level):
            return await super().choose(view, level, seed)
        helper = self._helpers.quick if level == Level.NORMAL else self._helpers.slow
        return await helper.call(Thinker, super().choose, view, level, seed)

    async def advise(self, view: SeatView) -> Advice:
        return await self._helpers.slow.call(Thinker, super().advise, view)

    async def review(
        self, game: Game, seat: int, decisions: Collection[Decision], is_quick: bool = False
    ) -> Findings:
        return await self._at_length(super().review, game, seat, decisions, is_quick)

    async def study(
        self, game: Game, seat: int, decisions: Collection[Decision]
    ) -> list[Studied] | None:
        return await self._at_length(super().study, game, seat, decisions)

    async def own_puzzle(
        self, game: Game, seat: int, decisions: Collection[Decision]
    ) -> Studied | None:
        return await self._at_length(super().own_puzzle, game, seat, decisions)

    async def new_puzzle(self, seed: int, theme: Theme | None, is_spare: bool) -> Generated:
        return await self._at_length(super().new_puzzle, seed, theme, is_spare)

    async def mark(self, puzzle: Puzzle, card: Card) -> Answer:
        return await self._at_length(super().mark, puzzle, card)

    async def judge(self, view: SeatView, first: Cards, second: Cards) -> Verdict:
        return await self._at_length(super().judge, view, first, second)

    async def play_par(self, game: Game, seed: int, may_wait: bool) -> Par | None:
        return await self._at_length(super().play_par, game, seed, may_wait)

    async def _at_length(self, method: Callable[..., Awaitable[_T]], *arguments: object) -> _T:
        return await self._helpers.slow.call(Thinker, method, *arguments, patience=_REVIEW_SECONDS)
