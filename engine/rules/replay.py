"""Going through a game's positions, for records, stored tables and reviews alike."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.rules.cards import Cards
from engine.rules.deck import Layout
from engine.rules.game import Game
from engine.rules.passing import Direction
from engine.rules.view import PublicView, public_view

Step = tuple[int | None, Cards]  # a seat, or None for whoever is to play, and its move


def positions(game: Game, steps: Iterable[Step], layouts: Iterable[Layout] = ()) -> Iterator[Game]:
    """Yield a game, then the game after each step. `layouts` are for the deals that follow."""
    waiting = iter(layouts)
    yield game
    for seat, cards in steps:
        game = game.play(*cards) if seat is None else game.move(seat, cards)
        if game.needs_deal and (layout := next(waiting, None)):
            game = game.start_deal(layout)
        yield game


def deal_positions(game: Game, number: int) -> Iterator[Game]:
    """Yield a game as it stood when a deal was dealt, and after each of that deal's moves."""
    deal = game.deals[number - 1]
    earlier = replace(game, deals=game.deals[: number - 1], results=game.results[: number - 1])
    passes: list[Step] = [(seat, given) for seat, given in enumerate(deal.passes) if given]
    plays: list[Step] = [(None, (card,)) for card in deal.plays]
    return positions(earlier.start_deal(deal.layout), passes + plays)


class Moment(NamedTuple):
    """A pass or a trick of a finished deal. It shows every hand."""

    deal: int
    trick: int  # from 1, or 0 for the pass
    public: PublicView  # before the pass, or after the trick
    hands: tuple[Cards, ...]  # before either
    passes: tuple[Cards, ...]
    preceding: tuple[int, int] | None  # a deal and a trick
    following: tuple[int, int] | None


def moment(game: Game, deal: int, trick: int) -> Moment:
    """Return a moment of a finished game: the first at or after the one asked for, or the last."""
    every = [
        (number, at)
        for number, each in enumerate(game.deals, start=1)
        for at in range(each.direction is Direction.HOLD, len(each.tricks) + 1)
    ]
    index = min(bisect_left(every, (deal, trick)), len(every) - 1)
    deal, trick = every[index]
    passes = tuple(filter(None, game.deals[deal - 1].passes))
    seen = list(deal_positions(game, deal))
    end = len(passes) + trick * game.players
    before, after = (seen[end - game.players], seen[end]) if trick else (seen[0], seen[0])
    preceding, _, following = [None, *every, None][index : index + 3]
    return Moment(deal, trick, public_view(after), before.deal.hands, passes, preceding, following)
