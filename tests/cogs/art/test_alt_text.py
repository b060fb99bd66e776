from dataclasses import replace

import pytest

from cogs.art import RatingScene, Sitter, TableScene, describe
from engine.rules import ALL_CARDS, Rules, Trick, cards, public_view
from tests.cogs.art.examples import (
    crowded,
    deal_result,
    finished,
    moon,
    passing,
    playing,
    positions,
    replaying,
    sitters,
)


def test_a_trick_is_told_in_the_order_it_was_played():
    trick = Trick(3, 1, cards("7D JD"))
    scene = playing(3, trick=trick, to_play=0, points=(0, 13, -10), totals=(12, 9, 1))
    assert describe(scene) == (
        "Deal 1. Trick 1 of 17. Passed left. Hearts are not broken. "
        "Ben: led the seven of diamonds. 13 this deal, total 9. "
        "Cyrus: played the jack of diamonds, winning. −10 this deal, total 1. "
        "Ada: to play. 0 this deal, total 12."
    )


def test_a_finished_trick_says_who_took_it():
    text = describe(playing(2, tricks=1))
    assert "The last trick is on the table." in text
    assert "took the trick." in text
    assert "24 cards in the stock." in text


def test_the_pass_says_who_is_choosing_and_opens_with_a_moon():
    text = describe(passing(4, passed=1, results=(moon(4, 2),)))
    assert text.startswith("Cyrus shot the moon. Deal 1. Passing. Pass left.")
    assert "Ada: has passed" in text
    assert "Ben: still choosing" in text


@pytest.mark.parametrize("players", range(2, 7))
def test_no_card_is_named_before_it_is_played(players):
    for game in positions(players, Rules(jokers=True)):
        text = describe(TableScene(sitters(players), public_view(game)))
        named = {card.name for card in ALL_CARDS if card.name in text}
        assert named <= {card.name for card in game.deal.plays}
        assert bool(named) == bool(game.deal.plays)


def test_the_longest_descriptions_fit_without_losing_a_seat():
    table = playing(6, tricks=7, points=(-45,) * 6, totals=(-1250,) * 6, deal_number=50)
    for scene, ending in (
        (table, "total −1250."),
        (replaying(6), f"{replaying(6).passes[5][2].name}."),
        (replaying(6, 7, points=(-45,) * 6), "points."),
        (finished([moon(6, seat % 6) for seat in range(50)]), "8 moons."),
    ):
        computers = tuple(replace(each, is_computer=True) for each in crowded(scene).sitters)
        text = describe(replace(scene, sitters=computers))
        assert len(text) <= 1024
        assert text.endswith(ending)
        assert all(each.name in text for each in computers)


def test_a_replayed_trick_is_told_with_its_points():
    taken = Trick(3, 1, cards("7S KS QS"))
    assert describe(replaying(3, 1, tricks=(taken,), points=(0, 2, 13))) == (
        "Replay, with all hands shown. Deal 1. Trick 1 of 17. "
        "Ben: led the seven of spades. 2 this deal. "
        "Cyrus: played the king of spades, took the trick. 13 this deal. "
        "Ada: played the queen of spades. 0 this deal. The trick held 13 points."
    )


def test_a_replayed_pass_names_the_cards_given():
    scene = replace(replaying(2), passes=(cards("2C QS X1"), cards("3D 4D AH")))
    assert describe(scene) == (
        "Replay, with all hands shown. Deal 1. Pass left. "
        "Ada: passes the two of clubs, queen of spades and joker. "
        "Ben: passes the three of diamonds, four of diamonds and ace of hearts."
    )


def test_a_result_lists_places_points_and_moons():
    assert describe(finished([deal_result((1, 25)), moon(2, 1)])) == (
        "Game over after 2 deals. Ben shot the moon in the last deal. "
        "Ben wins with 25 points. They shot 1 moon. Ada takes place 2 with 27 points."
    )


@pytest.mark.parametrize(
    ("name", "said"), [("李明", "李明"), ("\u3164", "liming"), ("🔥", "liming")]
)
def test_a_rating_is_told_under_a_name_that_can_be_said(name, said):
    assert describe(RatingScene(Sitter(name, "liming"), (1000, 1041.6, 987.2))) == (
        f"Rating of {said} over 2 rated games. It began at 1000 and is now 987. "
        "Best 1042, lowest 987."
    )
