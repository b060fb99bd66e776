"""Find the costliest decisions of a game."""

from dataclasses import replace
from typing import NamedTuple

from engine.rules import Cards, Game, SeatView, seat_view

Decision = tuple[int, int | None]
"""A deal's number, from 1, and an index into its plays, or None for the pass."""


class Mistake(NamedTuple):
    deal: int
    play: int | None
    chosen: Cards
    better: Cards
    cost: float  # expected points


def view_before(game: Game, seat: int, deal: int, play: int | None) -> SeatView:
    """Return what a seat could see just before one of its decisions."""
    played = game.deals[deal - 1]
    earlier = replace(game, deals=game.deals[: deal - 1], results=game.results[: deal - 1])
    position = earlier.start_deal(played.layout)
    if play is not None:
        for giver, given in enumerate(played.passes):
            if given is not None:
                position = position.pass_cards(giver, given)
        for card in played.plays[:play]:
            position = position.play(card)
    return seat_view(position, seat)
