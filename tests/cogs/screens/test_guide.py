"""`/hearts rules` says only what is true at the table that it describes."""

import re

import pytest

from cogs.features.learn.screens.guide import guide
from cogs.words import ENGLISH
from engine.rules import ALL_CARDS, deck
from engine.tables import Setup
from tests.end_to_end.club import walk
from tests.engine.games import random_game


def words(players=4, **choices):
    message = guide(ENGLISH, Setup().changed(**choices), players, is_table=True)
    return "\n".join(part.get("content", "") for part in walk(message.components))


@pytest.mark.parametrize(
    ("choices", "said", "not_said"),
    [
        ({}, "each opponent scores 26", "33"),
        ({"spot": True}, "each opponent scores 33", "26|Each heart"),
        ({"passing": False}, r"1\. \*\*Play a trick", r"Pass\b|no pass\b"),
        ({"omnibus": True}, "queen of spades and the ten of diamonds", "score nothing"),
        ({"moon": "subtract", "spot": True}, "33 comes off your score", "each opponent scores"),
        ({"moon": "best"}, "scores 26. If that would end the game", "33"),
        ({"queen_breaks_hearts": True}, "once a heart or the queen", "once a heart has"),
        ({"first_trick_points": False}, "stay out of the first trick", "joker"),
        ({"jokers": True}, "A joker can go on any trick", "first trick"),
        ({"players": 2}, r"either hand[\s\S]*\*\*Draw", "direction|two of clubs"),
        ({"black_maria": True}, "the king of spades and the ace of spades.*scores 43", "26"),
        ({"always_pass": True}, "Every deal begins this way", "has no pass"),
        ({"speed": "slow"}, "4 deals long", "Shortens|seconds"),
    ],
)
def test_each_variation_rewrites_what_it_changes(choices, said, not_said):
    assert re.search(said, words(**choices))
    assert not re.search(not_said, words(**choices))


@pytest.mark.parametrize("jokers", [False, True])
@pytest.mark.parametrize("players", range(2, 7))
def test_the_deck_the_opening_and_the_passes_are_those_of_a_real_game(players, jokers):
    said, game = words(players, jokers=jokers), random_game(players, deals=4, jokers=jokers)
    left_out = "".join(re.findall("leaves out (.*)", said))
    missing = set(ALL_CARDS[:52]) - set(deck(players, game.rules))
    assert {card for card in ALL_CARDS if card.name in left_out} == missing
    hold = [deal.direction for deal in game.deals].index("hold")
    assert f"very {['first', 'second', 'third', 'fourth'][hold]} deal has no pass" in said
    if players > 2:
        assert f"The {game.deal.plays[0].name} opens" in said
