"""Thinking for the bot, off the event loop."""

from collections.abc import Collection

from engine.computer.hints import Hint
from engine.computer.levels import Level, choose
from engine.computer.review import Decision, Mistake
from engine.rules import Cards, Game, SeatView


class Thinker:
    async def choose(self, view: SeatView, level: Level, seed: int) -> Cards:
        return choose(view, level, seed)

    async def hint(self, view: SeatView) -> Hint:
        return Hint(choose(view, Level.HARD), "The computer would choose this.")

    async def review(
        self,
        game: Game,  # noqa: ARG002
        seat: int,  # noqa: ARG002
        decisions: Collection[Decision],  # noqa: ARG002
    ) -> tuple[Mistake, ...]:
        return ()

    async def close(self) -> None:
        pass
