from dataclasses import replace

import pytest

from engine.rules import Deal, Direction, IllegalError, Layout, Rules, Trick, card, cards, deck


def position(hand, trick="", *, first_trick=False, hearts_broken=False, **options):
    """Return a four-player deal in which seat 0 holds `hand` and must follow `trick`."""
    layout = Layout((cards(hand), *[cards("AC")] * 3))
    played = cards(trick)
    return replace(
        Deal.begin(layout, Rules(**options), Direction.HOLD),
        trick=Trick(4, -len(played) % 4, played),
        tricks=() if first_trick else (Trick(4, 0),),
        hearts_broken=hearts_broken,
    )


def test_queen_must_be_led_when_the_rest_is_unbroken_hearts():
    assert position("QS 4H 9H").legal_cards() == cards("QS")


def test_hearts_may_be_led_from_a_hand_of_hearts_and_jokers():
    assert position("4H 9H X1", jokers=True).legal_cards() == cards("4H 9H")


def test_a_joker_may_be_played_instead_of_following_suit():
    assert position("2D 5S X1", "9D", jokers=True).legal_cards() == cards("2D X1")


def test_any_card_may_follow_a_led_joker():
    assert position("2D 5H", "X1", jokers=True).legal_cards() == cards("2D 5H")


def test_barred_points_may_fall_on_the_first_trick_from_a_hand_of_nothing_else():
    barred = {"first_trick": True, "first_trick_points": False}
    assert position("QS 4H", "2C", **barred).legal_cards() == cards("QS 4H")
    assert position("3D QS 4H", "2C", **barred).legal_cards() == cards("3D")


@pytest.mark.parametrize(
    ("played", "winner"), [("5D KD AS 9D", 2), ("X1 3H AS 9H", 0), ("X1 X2", 1)]
)
def test_the_highest_card_of_the_suit_led_takes_the_trick(played, winner):
    assert Trick(4, 1, cards(played)).winner == winner


@pytest.mark.parametrize(
    ("deal", "attempt", "reason"),
    [
        (position("2D QD 5S", "7D"), "5S", "Diamonds were led and you have one: play 2♦ or Q♦."),
        (position("TD 4H"), "4H", "Hearts cannot be led until one has been played: play 10♦."),
        (position("4H X1"), "X1", "A joker cannot be led: play 4♥."),
        (position("2C 9C", first_trick=True), "9C", "The lowest of the clubs opens the deal"),
        (position("2C 9C"), "AS", "That card is not in your hand: play 2♣ or 9♣."),
    ],
)
def test_a_refusal_says_what_to_play_instead(deal, attempt, reason):
    with pytest.raises(IllegalError) as refusal:
        deal.play(card(attempt))
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("players", "jokers", "removed"),
    [
        (2, True, ""),
        (3, False, "2D"),
        (3, True, ""),
        (4, True, "2D 2C"),
        (5, False, "2D 2C"),
        (5, True, "2D 2C 2S 3D"),
        (6, False, "2D 2C 2S 3D"),
        (6, True, ""),
    ],
)
def test_low_cards_are_removed_until_the_deck_divides(players, jokers, removed):
    rules = Rules(jokers=jokers)
    assert set(deck(2, rules)) - set(deck(players, rules)) == set(cards(removed))
