import numpy as np
import pytest

from engine.computer.model.bits import to_bits
from engine.computer.model.position import moon_points, score, shooter, undealt
from engine.computer.model.stakes import (
    deal_scores,
    game_costs,
    game_weight,
    margins,
    winning_chances,
)
from engine.rules import Direction, Rules, deck, moon_cards, points, public_view
from engine.rules.scoring import pooled, score_deal
from tests.engine.computer.games import position, random_rules, seeded


def table(totals=(0, 0, 0, 0), deal_number=1, rules=None):
    public = public_view(position("", "", "", ""))
    return public._replace(totals=totals, deal_number=deal_number, rules=rules or Rules())


def test_moons_score_as_the_rules_say_under_every_option():
    rng = seeded("moons")
    for _ in range(1000):
        rules = random_rules(rng, 4).changed(deals=rng.choice([None, None, 3]))
        fast = undealt(4, rules, Direction.HOLD)
        # Few values, so that ties are common.
        totals = tuple(rng.choice([40, 66, 92]) for _ in range(fast.sides)) * (4 // fast.sides)
        number = rng.choice([2, 3, 4] if rules.deals else [3, 50])
        side, strays = rules.side(rng.randrange(4), 4), rng.choice([0, 0.5])
        taken = [(), (), (), ()]
        for card in deck(4, rules):
            is_stray = card not in moon_cards(rules) and rng.random() < strays
            taken[rng.choice(range(4) if is_stray else side)] += (card,)
        piles = pooled(taken, rules)
        fast.gathered, fast.taken = fast.deck, [to_bits(pile) for pile in piles]
        fast.points = [points(pile, rules) for pile in piles]
        ends = [score(fast, seat) for seat in range(4)], moon_points(fast), shooter(fast)

        scores = deal_scores(table(totals, number, rules), *map(np.array, ends))

        assert tuple(scores) == score_deal(taken, rules, totals, number)


def test_partners_share_a_win_and_a_tiebreak_leaves_it_open():
    def chances(totals, **options):
        return winning_chances(table(rules=Rules(**options)), np.array(totals))

    assert chances((40, 100, 40, 100), partners=True, tiebreak=True).tolist() == [1, 0, 1, 0]
    assert chances((40, 40, 41, 100))[2] == 0
    assert chances((40, 40, 41, 100), tiebreak=True)[2] > 0.2


def test_a_point_costs_about_a_point_at_the_start_of_a_game():
    scores = np.array([[5, 7, 7, 7], [8, 6, 6, 6]])
    assert np.diff(margins(scores, 0)) == 3
    assert np.diff(game_costs(table(), scores, 0)) == pytest.approx(3, abs=0.1)


def test_winning_the_game_is_worth_more_than_a_clean_deal():
    loses_cleanly, wins = [0, 0, 13, 13], [4, 22, 0, 0]
    public = table((50, 40, 99, 80), 9, Rules(deals=9))
    assert np.diff(game_costs(public, np.array([loses_cleanly, wins]), 0)) < 0
    assert game_weight(public) > game_weight(table())
