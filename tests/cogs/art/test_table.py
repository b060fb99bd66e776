from dataclasses import replace

import pytest
from PIL import ImageChops

from cogs.art import Sitter
from cogs.art.primitives import cards
from cogs.art.primitives.geometry import CENTRE, Box
from cogs.art.scenes.seating import spots
from cogs.art.scenes.table import table_picture
from cogs.words import ENGLISH
from engine.rules import Direction, Trick, card
from engine.rules import cards as read_cards
from tests.cogs.art.examples import moon, passing, playing, sitters


def nearest_seat(box, players=4):
    x, y = box.centre
    distances = [abs(spot.card[0] - x) + abs(spot.card[1] - y) for spot in spots(players)]
    return distances.index(min(distances))


def by_seat(painted):
    return {nearest_seat(box): sprite for sprite, box in painted.sprites}


def test_each_card_lies_before_its_player_and_the_highest_of_the_suit_is_winning(paint):
    painted = paint(playing(4, trick=Trick(4, 3, read_cards("7D JD X1")), to_play=2))
    assert by_seat(painted) == {
        3: cards.face(card("7D"), ENGLISH),
        0: cards.face(card("JD"), ENGLISH),
        1: cards.face(card("X1"), ENGLISH),
    }
    assert nearest_seat(dict(painted.texts)["winning"]) == 0
    assert nearest_seat(dict(painted.texts)["play"]) == 2


def test_the_trick_just_taken_stays_on_the_table_with_its_losers_faded(paint):
    scene = playing(4, trick=Trick(4, 1), to_play=1)
    taken = Trick(4, 0, read_cards("4C KC QS 9H"))
    painted = paint(replace(scene, game=scene.game._replace(tricks=(taken,))))
    assert by_seat(painted)[1] == cards.face(card("KC"), ENGLISH)
    assert by_seat(painted)[3] == cards.face(card("9H"), ENGLISH, is_faded=True)
    assert nearest_seat(dict(painted.texts)["took +14"]) == 1
    assert "Last trick" in painted.words


def test_the_next_lead_clears_the_trick_just_taken(paint):
    painted = paint(playing(4, tricks=1, played=1))
    assert len(painted.sprites) == 1
    assert "Last trick" not in painted.words


def test_a_lone_joker_sets_no_suit_to_follow(paint):
    assert "Follow " not in paint(playing(4, trick=Trick(4, 0, read_cards("X1")))).words
    assert "Follow " in paint(playing(4, trick=Trick(4, 0, read_cards("X1 4H")))).words


def test_those_who_have_passed_have_cards_before_them(paint):
    assert by_seat(paint(passing(4, to_pass=(0, 2)))).keys() == {1, 3}


@pytest.mark.parametrize("other", [Direction.RIGHT, Direction.ACROSS])
def test_the_arrows_change_with_the_direction_of_the_pass(other):
    left, turned = (table_picture(passing(4, direction=way)) for way in (Direction.LEFT, other))
    between_two_seats = Box.around((CENTRE[0] - 130, CENTRE[1] - 130), (120, 120))
    assert ImageChops.difference(left, turned).crop(between_two_seats).getbbox()


def test_a_moon_is_shown_until_the_first_card_of_the_next_deal(paint):
    results = (moon(4, 2),)
    assert paint(passing(4, results=results)).words.count("Cyrus") == 2
    assert "moon!" in paint(playing(4, results=results)).words
    assert "moon!" not in paint(playing(4, played=1, results=results)).words
    assert "moon!" not in paint(playing(4, tricks=1, results=results)).words


def test_two_players_see_the_stock_until_it_runs_out(paint):
    assert "Stock 20" in paint(playing(2, tricks=3)).words
    assert not any(words.startswith("Stock") for words in paint(playing(2, tricks=13)).words)


def test_a_name_the_font_lacks_is_drawn_as_its_fallback(paint):
    scene = replace(playing(2), sitters=(Sitter("李明", "liming"), sitters(2)[1]))
    assert "liming" in paint(scene).words
