"""Measure how often a scripted novice beats three computers: `python -m benchmarks.novice`.

The novice passes high, leads low, ducks when it can, dumps the queen and counts nothing. That
leaves room, so there are several readings of it.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass

from engine.computer import Level, choose
from engine.computer.players.duplicate import Estimate
from engine.rules import (
    PASS_SIZE,
    QUEEN_OF_SPADES,
    Card,
    Cards,
    Game,
    SeatView,
    Suit,
    seat_view,
    shuffle,
)

PLAYERS = 4


def rank(card: Card) -> int:
    return card.rank


def hearts_first(card: Card) -> int:
    return card.rank + 20 * (card.suit is Suit.HEARTS)


def top_spades_first(card: Card) -> int:
    return card.rank + 20 * (card.suit is Suit.SPADES and card >= QUEEN_OF_SPADES)


@dataclass(frozen=True)
class Novice:
    passes: Callable[[Card], int] = rank
    discards: Callable[[Card], int] = rank
    ducks_high: bool = True
    wins_high: bool = False  # when it plays last and cannot duck

    def __call__(self, view: SeatView) -> Cards:
        if view.must_pass:
            return tuple(sorted(view.hand, key=self.passes)[-PASS_SIZE:])
        return (self._play(view),)

    def _play(self, view: SeatView) -> Card:
        trick, legal = view.public.trick, view.legal
        assert trick is not None
        without_queen = [card for card in legal if card != QUEEN_OF_SPADES] or legal
        if not trick.cards:
            return min(without_queen, key=rank)
        highest = max(card for card in trick.cards if card.suit is trick.suit)
        losing = [card for card in legal if card.suit is not trick.suit or card < highest]
        if QUEEN_OF_SPADES in losing:
            return QUEEN_OF_SPADES
        if legal[0].suit is not trick.suit:
            return max(legal, key=self.discards)
        if losing:
            return max(losing) if self.ducks_high else min(losing)
        is_last = len(trick.cards) == PLAYERS - 1
        return max(without_queen) if self.wins_high and is_last else min(without_queen)


NOVICES = {
    "plain": Novice(),
    "hearts first": Novice(discards=hearts_first),
    "careful": Novice(passes=top_spades_first, discards=top_spades_first, wins_high=True),
    "ducks low": Novice(ducks_high=False),
}


def play(novice: Novice, seat: int, level: Level, rng: random.Random) -> Game:
    game = Game(PLAYERS)
    while not game.is_over:
        game = game.start_deal(shuffle(PLAYERS, game.rules, rng))
        while game.to_move:
            mover, chosen = game.to_move[0], game.deal.legal_cards()
            if len(chosen) != 1:
                view = seat_view(game, mover)
                chosen = novice(view) if mover == seat else choose(view, level, rng.getrandbits(32))
            game = game.move(mover, chosen)
    return game


def measure(novice: Novice, level: Level, games: int, seed: int) -> tuple[Estimate, Estimate]:
    """Return the per cent of games to 100 that the novice wins, and the computers' moons a game."""
    rng, wins, moons = random.Random(seed), [], []
    for number in range(games):
        seat = number % PLAYERS
        game = play(novice, seat, level, rng)
        wins.append(100 * (seat in game.winners) / len(game.winners))
        moons.append(sum(result.shooter not in (None, seat) for result in game.results))
    return Estimate.of(wins), Estimate.of(moons)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.BEGINNER)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print(f"{'Novice':<14}{'Games won, %':>16}{'Moons against it, a game':>28}")
    for name, novice in NOVICES.items():
        wins, moons = measure(novice, arguments.level, arguments.games, arguments.seed)
        print(f"{name:<14}{wins!s:>16}{moons!s:>28}", flush=True)


if __name__ == "__main__":
    main()
