from dataclasses import replace

import numpy as np
import pytest

from engine.computer.stakes import deal_scores, game_costs, game_weight, margins
from engine.rules import Rules, card_values, moon_cards, points, public_view
from engine.rules.scoring import score_deal
from tests.engine.computer.games import position, random_rules, seeded


def table(totals=(0, 0, 0, 0), deal_number=1, rules=None):
    public = public_view(position("", "", "", ""))
    return replace(public, totals=totals, deal_number=deal_number, rules=rules or Rules())


def test_moons_score_as_the_rules_say_under_every_option():
    rng = seeded("moons")
    for _ in range(500):
        rules = random_rules(rng).changed(deals=rng.choice([None, None, 3]))
        totals = tuple(rng.randrange(40, 100) for _ in range(4))
        number, shooter = rng.choice([2, 3] if rules.deals else [3, 50]), rng.randrange(4)
        taken = [[], [], [], []]
        for card in card_values(rules):
            taken[shooter if card in moon_cards(rules) else rng.randrange(4)].append(card)
        plain = np.array([points(pile, rules) for pile in taken])

        scores = deal_scores(table(totals, number, rules), plain, np.array(shooter))

        assert tuple(scores) == score_deal(taken, rules, totals, number)


def test_a_point_costs_about_a_point_at_the_start_of_a_game():
    scores = np.array([[5, 7, 7, 7], [8, 6, 6, 6]])
    assert np.diff(margins(scores, 0)) == 3
    assert np.diff(game_costs(table(), scores, 0)) == pytest.approx(3, abs=0.1)


def test_winning_the_game_is_worth_more_than_a_clean_deal():
    loses_cleanly, wins = [0, 0, 13, 13], [4, 22, 0, 0]
    public = table((50, 40, 99, 80), 9, Rules(deals=9))
    assert np.diff(game_costs(public, np.array([loses_cleanly, wins]), 0)) < 0
    assert game_weight(public) > game_weight(table())
