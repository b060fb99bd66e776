import random
from fractions import Fraction

import pytest

from engine.challenges.rivals import nearest_rival, rivals
from engine.challenges.scoring import (
    PAR,
    deal_score,
    deciding_deal,
    most_different_deal,
    par_share,
    share,
    standings,
)
from engine.rules import Game, Rules
from tests.engine.games import SUIT_EACH

ADA, BEN, CY = 1, 2, 3
SEEDS = pytest.mark.parametrize("seed", range(5))


def random_fields(rng):
    """Few different scores, so that ties are common. Each entrant stops where they like."""
    deals = rng.randint(1, 8)
    reached = {PAR: deals} | {who: rng.randint(1, deals) for who in range(1, rng.randint(2, 9))}
    return {
        deal: {who: rng.choice([-26, 0, 1, 13]) for who in reached if reached[who] >= deal}
        for deal in range(1, deals + 1)
    }


def shuffled(mapping, rng):
    return dict(rng.sample(list(mapping.items()), len(mapping)))


def of(fields, entrant):
    return next(it for it in standings(fields) if it.entrant == entrant)


@SEEDS
def test_the_order_of_play_does_not_matter(seed):
    rng = random.Random(seed)
    for _ in range(100):
        fields = random_fields(rng)
        mixed = shuffled({deal: shuffled(it, rng) for deal, it in fields.items()}, rng)
        assert standings(mixed) == standings(fields)
        assert par_share(mixed) == par_share(fields)


@SEEDS
def test_a_lower_score_on_a_deal_never_lowers_your_result_or_your_place(seed):
    rng = random.Random(seed)
    for _ in range(200):
        fields = random_fields(rng)
        deal = rng.choice([it for it in fields if ADA in fields[it]])
        better = fields | {deal: fields[deal] | {ADA: fields[deal][ADA] - rng.randint(1, 30)}}
        assert of(better, ADA).share >= of(fields, ADA).share
        assert of(better, ADA).place <= of(fields, ADA).place


@SEEDS
def test_a_result_is_the_mean_share_beaten_with_nothing_for_an_unplayed_deal(seed):
    rng = random.Random(seed)
    for _ in range(100):
        fields = random_fields(rng)
        expected = sum(
            Fraction(2 * (theirs > it[ADA]) + (theirs == it[ADA]), 2 * (len(it) - 1))
            for it in fields.values()
            for who, theirs in it.items()
            if ADA in it and who != ADA
        )
        assert of(fields, ADA).share == pytest.approx(float(expected / len(fields)))


def test_one_disaster_costs_one_deal_and_par_takes_no_place():
    fields = {
        1: {PAR: 0, ADA: 26, BEN: 1},
        2: {PAR: 0, ADA: 1, BEN: 2},
        3: {PAR: 0, ADA: 1, BEN: 2},
    }
    assert [it[:2] for it in standings(fields)] == [(ADA, 1), (BEN, 2)]
    assert par_share(fields) == 1


@pytest.mark.parametrize(
    ("fields", "places"),
    [
        ({1: {PAR: 0, ADA: 5, BEN: 5}, 2: {PAR: 0, BEN: 26}}, [(BEN, 1), (ADA, 2)]),
        ({1: {ADA: 0, BEN: 1}, 2: {ADA: 9, BEN: 0}}, [(BEN, 1), (ADA, 2)]),
        ({1: {ADA: 3, BEN: 3, CY: 4}}, [(ADA, 1), (BEN, 1), (CY, 3)]),
    ],
    ids=["more deals", "fewer points", "shared"],
)
def test_ties(fields, places):
    assert [it[:2] for it in standings(fields)] == places


def test_alone_in_a_field_is_half():
    assert share({ADA: 26}, ADA) == 0.5


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ({}, -26),
        ({"moon": "subtract"}, -26),
        ({"moon": "best"}, -26),
        ({"jack_of_diamonds": True}, -36),
        ({"black_maria": True}, -43),
        ({"sun": True}, -52),
        ({"partners": True}, -26),
    ],
)
def test_your_moon_is_minus_its_worth_with_any_bonus_on_top(rules, score):
    assert deal_score(played(SUIT_EACH, **rules)) == score


def test_anothers_moon_is_what_the_rules_make_it():
    turned = SUIT_EACH._replace(hands=SUIT_EACH.hands[1:] + SUIT_EACH.hands[:1])
    assert (deal_score(played(turned)), deal_score(played(turned, moon="subtract"))) == (26, 0)


def played(layout, **rules):
    game = Game(4, Rules(passing=False, deals=1, **rules)).start_deal(layout)
    while game.to_move:
        game = game.play(game.deal.legal_cards()[0])
    return game


def test_the_deciding_deal_is_one_that_the_winner_won():
    fields = {1: {ADA: 26, BEN: 0}, 2: {ADA: 0, BEN: 1}, 3: {ADA: 0, BEN: 13}}
    assert most_different_deal(fields, ADA, BEN) == 1
    assert deciding_deal(fields, standings(fields)) == 3
    level = {1: {PAR: 0, ADA: 3, BEN: 3}}
    assert deciding_deal(level, standings(level)) is None


def test_your_rival_is_just_ahead_of_you_and_was_not_erased():
    fields = {1: {PAR: 9, ADA: 0, -5: 1, BEN: 2, CY: 3}}
    assert [nearest_rival(fields, it) for it in (ADA, BEN, CY)] == [BEN, ADA, BEN]
    assert rivals(fields, CY) == [PAR, ADA, BEN]
    assert (nearest_rival({1: {PAR: 9, ADA: 0}}, ADA), nearest_rival(fields, 4)) == (PAR, None)
