"""The fast form of a deal is held to `engine.rules`, both as Python and compiled."""

import numpy as np
import pytest

from engine.computer.model.bits import INDEX, NONE, to_bits, to_cards
from engine.computer.model.position import (
    distinct_moves,
    is_decided,
    legal_moves,
    make_move,
    open_play,
    score,
    seen_from,
    shooter,
    undealt,
)
from engine.computer.model.stakes import deal_scores
from engine.computer.search.worlds import STOCK, World
from engine.rules import Game, cards, points, public_view
from tests.engine.computer.games import (
    SIZES,
    mover,
    network_alone,
    play_deal,
    position,
    random_rules,
    seeded,
)


def dealt(game):
    deal = game.deal
    fast = undealt(game.players, game.rules, deal.direction)
    fast.hands[: game.players] = map(to_bits, deal.layout.hands)
    fast.stock = [INDEX[card] for card in reversed(deal.layout.stock)]
    fast.stock_size = len(fast.stock)
    if not fast.passing:
        open_play(fast)
    return fast


@pytest.mark.parametrize("players", SIZES)
def test_turns_legal_cards_and_scores_agree_with_the_rules(players):
    rng = seeded("agree", players)
    for _ in range(15):
        game = Game(players, random_rules(rng, players).changed(moon="add", deals=4))
        while not game.is_over:
            *moves, game = play_deal(game, rng)
            fast = dealt(game)
            for given in filter(None, game.deal.passes):
                for card in given:
                    make_move(fast, INDEX[card])
            plays = [before.deal for before in moves if not before.deal.to_pass]
            for deal, card in zip(plays, game.deal.plays, strict=True):
                assert fast.turn == deal.to_play
                assert to_cards(legal_moves(fast)) == deal.legal_cards()
                assert is_decided(fast) == deal.is_decided
                assert not fast.voids[fast.turn] & fast.hands[fast.turn]
                make_move(fast, INDEX[card])
            result = game.results[-1]
            assert tuple(score(fast, seat) for seat in range(players)) == result.scores
            assert shooter(fast) == (NONE if result.shooter is None else result.shooter)


@pytest.mark.parametrize("players", SIZES)
def test_a_compiled_playout_of_the_real_deal_scores_as_the_network_does_in_python(players, warm):
    from engine.computer.search.playouts import play_worlds

    rng = seeded("compiled", players)
    for _ in range(3):
        rules = random_rules(rng, players).changed(passing=False)
        games = play_deal(Game(players, rules), rng, network_alone)
        start, end = games[0], games[-1]
        seat = start.deal.to_play
        places = [(STOCK, card) for card in reversed(start.deal.stock)]
        places += [(s, c) for s, hand in enumerate(start.deal.hands) for c in hand if s != seat]
        holders, hidden = zip(*((holder, INDEX[card]) for holder, card in places), strict=True)
        # With no odds for any other arrangement, every world is this one.
        world = World(np.array(hidden), np.array(holders), np.zeros((STOCK + 1, 54), np.float32))

        opening = to_bits(end.deal.plays[:1])
        ends = play_worlds(seen_from(mover(start)), world, [opening], 1, 0)

        scores = deal_scores(public_view(start), ends.scores, ends.moons, ends.shooters)
        assert tuple(scores[0, 0]) == end.results[-1].scores


@pytest.mark.parametrize("partners", [False, True])
def test_a_deal_is_open_while_a_sun_is_possible(partners):
    game = position(
        "2C AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C",
        "QS 2H 3H 4H 5H",
        "6H 7H 8H 9H",
        "TH JH QH KH AH",
        sun=True,
        partners=partners,
    )
    fast, open_without_points = dealt(game), 0
    while game.to_move:
        assert not is_decided(fast)
        open_without_points += not fast.scoring_cards & ~fast.gathered
        card = max(game.deal.legal_cards(), key=lambda card: points([card], game.rules))
        game = game.play(card)
        make_move(fast, INDEX[card])
    assert open_without_points
    assert is_decided(fast)
    assert tuple(score(fast, seat) for seat in range(4)) == game.results[-1].scores
    assert game.results[-1].scores[1] == 52


def test_bonus_diamonds_differ_when_only_one_counts_for_the_moon():
    hands = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", "TD JD", "", ""
    game = position(*hands, plays="2C", omnibus=True, jack_of_diamonds=True)
    assert set(to_cards(distinct_moves(seen_from(mover(game))))) >= set(cards("TD JD"))


def test_touching_cards_count_once_unless_they_score_differently():
    game = position("2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC", "TS JS QS KS AS 2D 4D", "3D", "")
    game = game.play(*cards("2C"))
    distinct = set(to_cards(distinct_moves(seen_from(mover(game)))))
    assert distinct >= set(cards("JS QS AS 2D 4D"))
    assert distinct.isdisjoint(cards("TS KS"))
