"""The prompt says what may be played, and why, without leaning on a colour."""

import pytest

from cogs.features.play.screens import prompt as screen
from cogs.ui.faces import Faces
from cogs.words import ENGLISH
from engine.rules import Trick, cards
from engine.rules.legality import Turn
from engine.tables import player_view
from tests.engine.games import SUIT_EACH, dealt_table


def prompt(held, played="", *, is_first_trick=False, hearts_broken=False):
    table = dealt_table([1], layout=SUIT_EACH, passing=False, first_trick_points=False)
    view, trick = player_view(table, 0), Trick(4, 0, cards(played))
    turn = Turn(cards(held), trick, table.setup.rules, is_first_trick, hearts_broken)
    public = view.cards.public._replace(trick=trick, tricks=() if is_first_trick else (trick,))
    own = view.cards._replace(public=public, hand=turn.hand, legal=turn.legal_cards())
    _, instruction = screen.prompt(ENGLISH, view._replace(is_awaited=True), own, [], Faces())
    return instruction.replace("\ufe0e", "")


@pytest.mark.parametrize(
    ("held", "played", "said"),
    [
        ("3C 2D", "", "Your lowest club opens the deal"),
        ("4D 2S", "", "No clubs: lowest diamond opens"),
        ("2D 2H", "2C", "No points allowed on trick 1"),
        ("2D QS", "2C", "No points allowed on trick 1"),
        ("QS 2H", "2C", "You have no ♣: play any card"),
        ("3S QS 2H", "2S", "Follow ♠; no points on trick 1"),
    ],
)
def test_on_the_first_trick(held, played, said):
    assert prompt(held, played, is_first_trick=True) == said


@pytest.mark.parametrize(
    ("held", "played", "said"),
    [
        ("2D 2H", "", "You can't lead a heart yet"),
        ("2D 2H X1", "", "Lead no joker, and no heart yet"),
        ("2H X1", "", "You can't lead a joker"),
        ("2H 3H", "", "You lead: play any card"),
        ("2D 2H", "X1", "A joker was led: play any card"),
        ("2D 2H", "5D", "You must follow suit: play ♦"),
        ("2D 3D", "5D", "You must follow suit: play ♦"),
        ("2D X1", "5D", "♦ led: follow suit, or a joker"),
    ],
)
def test_on_a_later_trick(held, played, said):
    assert prompt(held, played) == said
