import pytest

from engine.rules import Rules, cards
from engine.rules.scoring import score_deal

MOON = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH QS"


def scores(*piles, totals=(0, 0, 0), deal=1, **options):
    return score_deal(tuple(map(cards, piles)), Rules(**options), totals, deal)


def test_a_moon_costs_everyone_else_its_worth():
    assert scores(MOON, "", "") == (0, 26, 26)
    assert scores(MOON, "", "", spot=True) == (0, 33, 33)
    assert scores(MOON, "", "", moon="subtract") == (-26, 0, 0)


def test_an_omnibus_moon_needs_the_ten_of_diamonds():
    assert scores(f"{MOON} TD", "", "", omnibus=True) == (-10, 26, 26)
    assert scores(MOON, "TD", "", omnibus=True) == (26, -10, 0)


def test_cards_outside_the_moon_count_for_whoever_took_them():
    options = {"jack_of_diamonds": True, "common_man": True, "jokers": True}
    assert scores(f"{MOON} X1", "JD", "3C X2", **options) == (5, 16, 26)


def test_twenty_six_points_are_not_a_moon_without_the_cards():
    most = MOON.replace("2H ", "")
    assert scores(f"{most} X1", "2H X2", "", jokers=True, joker_points=1) == (26, 2, 0)


@pytest.mark.parametrize(
    ("totals", "expected"),
    [((90, 80, 10), (-26, 0, 0)), ((30, 80, 10), (0, 26, 26)), ((70, 50, 10), (0, 26, 26))],
)
def test_the_best_moon_subtracts_only_when_adding_would_lose(totals, expected):
    assert scores(MOON, "", "", totals=totals, moon="best") == expected


def test_no_game_goes_past_fifty_deals():
    assert not Rules().end_game(49, (0, 0))
    assert Rules().end_game(50, (0, 0))


def test_a_number_of_deals_overrides_the_target():
    assert not Rules(deals=8).end_game(7, (150, 0))
