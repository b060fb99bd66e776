"""The prompt says what may be played, and why, without leaning on a colour."""

from dataclasses import replace

import pytest

from cogs.screens import hand
from cogs.words import ENGLISH
from engine.rules import Trick, cards
from engine.rules.legality import Turn
from engine.tables import player_view
from tests.engine.games import SUIT_EACH, dealt_table


def prompt(held, played="", *, is_first_trick=False, hearts_broken=False):
    table = dealt_table([1], layout=SUIT_EACH, passing=False, first_trick_points=False)
    view, trick = player_view(table, 0), Trick(4, 0, cards(played))
    turn = Turn(cards(held), trick, table.setup.rules, is_first_trick, hearts_broken)
    public = replace(view.cards.public, trick=trick, tricks=() if is_first_trick else (trick,))
    own = replace(view.cards, public=public, hand=turn.hand, legal=turn.legal_cards())
    return (
        hand.prompt(ENGLISH, view, own, []).replace("\ufe0e", "").removeprefix("**Your turn: ")[:-2]
    )


@pytest.mark.parametrize(
    ("held", "played", "said"),
    [
        ("3C 2D", "", "open the deal with your lowest club"),
        ("4D 2S", "", "nobody has a club, so open with your lowest diamond"),
        ("2D 2H", "2C", "no ♣ left, but hearts cannot go on the first trick"),
        ("2D QS", "2C", "no ♣ left, but the queen of spades cannot go on the first trick"),
        (
            "2D QS 2H",
            "2C",
            "no ♣ left, but hearts and the queen of spades cannot go on the first trick",
        ),
        ("QS 2H", "2C", "no ♣ left, so play any card"),
    ],
)
def test_on_the_first_trick(held, played, said):
    assert prompt(held, played, is_first_trick=True) == said


@pytest.mark.parametrize(
    ("held", "played", "said"),
    [
        ("2D 2H", "", "hearts are unbroken, so lead another suit"),
        ("2D 2H X1", "", "hearts are unbroken, so lead any card but a heart or a joker"),
        ("2H X1", "", "lead any card but a joker"),
        ("2H 3H", "", "lead any card"),
        ("2D 2H", "X1", "a joker was led, so play any card"),
        ("2D 2H", "5D", "follow ♦"),
        ("2D X1", "5D", "follow ♦ or play a joker"),
    ],
)
def test_on_a_later_trick(held, played, said):
    assert prompt(held, played) == said
