"""Going through a game's positions, for records, stored tables and reviews alike."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.rules.cards import Cards
from engine.rules.deck import Layout
from engine.rules.game import Game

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
