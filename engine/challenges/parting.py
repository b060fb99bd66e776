"""Where two plays of one deal first differ."""

from typing import NamedTuple

from engine.computer.coach.review import view_before
from engine.computer.players.par import SEAT
from engine.rules.cards import Cards
from engine.rules.game import Game
from engine.rules.view import SeatView


class Parting(NamedTuple):
    view: SeatView  # all that either knew
    moves: tuple[Cards, Cards]

    @property
    def trick(self) -> int:
        """From 1, or 0 for the pass."""
        return 0 if self.view.must_pass else len(self.view.public.tricks) + 1


def parting(one: Game, other: Game) -> Parting | None:
    """Find the first choice that differed, unless the computers differed first or nothing did."""
    one = one.with_no_end_in_sight()
    passes = [[tuple(sorted(it or ())) for it in game.deal.passes] for game in (one, other)]
    if passes[0][SEAT] != passes[1][SEAT]:
        return Parting(view_before(one, SEAT, 1, None), (passes[0][SEAT], passes[1][SEAT]))
    if passes[0] != passes[1]:
        return None
    for at, (card, others) in enumerate(zip(one.deal.plays, other.deal.plays, strict=True)):
        if card != others:
            view = view_before(one, SEAT, 1, at)
            return Parting(view, ((card,), (others,))) if view.legal else None
    return None
