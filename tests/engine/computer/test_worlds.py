from collections import Counter
from itertools import product

import numpy as np
import pytest

from engine.computer import Level, choose
from engine.computer.model.bits import INDEX
from engine.computer.search.worlds import STOCK, World, first_world, next_world
from engine.rules import ALL_CARDS, Game
from tests.engine.computer.games import SIZES, choices, mover, play_deal, random_rules, seeded


def true_holders(deal):
    held = {card: seat for seat, hand in enumerate(deal.hands) for card in hand}
    return held | dict.fromkeys(deal.stock, STOCK)


@pytest.mark.parametrize("players", SIZES)
def test_worlds_hold_the_unseen_cards_and_never_rule_out_the_truth(players):
    rng = seeded("worlds", players)
    np.random.seed(players)
    for _ in range(3):
        for game in choices(play_deal(Game(players, random_rules(rng, players)), rng)):
            view = mover(game)
            if view.must_pass:
                continue
            _, world = first_world(view)
            next_world(world)
            truth = {c: h for c, h in true_holders(game.deal).items() if h != view.seat}
            imagined = {ALL_CARDS[c]: h for c, h in zip(world.cards, world.holders, strict=True)}
            assert imagined.keys() == truth.keys()
            assert Counter(imagined.values()) == Counter(truth.values())
            assert all(world.odds[holder, INDEX[card]] > 0 for card, holder in truth.items())
            for card in truth.keys() & set(view.passed):
                assert imagined[card] == view.public.receiver(view.seat)
            for trick in view.public.tricks if players > 2 else ():
                for seat, card in trick.plays:
                    if not card.is_joker and card.suit is not trick.suit:
                        assert all(h != seat for c, h in imagined.items() if c.suit is trick.suit)


def test_stirring_reaches_worlds_that_no_swap_of_two_cards_would_as_often_as_their_odds():
    np.random.seed(0)
    odds = np.array([[1, 3, 0], [0, 1, 1], [1, 0, 1]], np.float32)
    world = World(np.arange(3), np.arange(3), odds)
    seen = Counter()
    for _ in range(2000):
        next_world(world)
        seen[tuple(world.cards)] += 1
    assert seen.keys() == {(0, 1, 2), (1, 2, 0)}
    assert seen[1, 2, 0] / 2000 == pytest.approx(0.75, abs=0.05)


def test_passes_and_plays_point_to_the_seat_that_holds_a_card():
    rng = seeded("beliefs")
    right = wrong = 0
    for _ in range(8):
        games = play_deal(Game(4), rng, lambda view, _: choose(view, Level.NORMAL))
        for game in choices(games[16:40]):
            view = mover(game)
            odds = first_world(view)[1].odds
            for (card, holder), other in product(true_holders(game.deal).items(), range(4)):
                if holder != view.seat and odds[other, INDEX[card]]:
                    right += odds[holder, INDEX[card]] > odds[other, INDEX[card]]
                    wrong += odds[holder, INDEX[card]] < odds[other, INDEX[card]]
    assert right > 1.3 * wrong
