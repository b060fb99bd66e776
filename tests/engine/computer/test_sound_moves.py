"""Blunders that no level makes, in the shared examples and in drawn positions of each kind."""

import json
from pathlib import Path

import pytest

from engine.computer import Level, choose
from engine.computer.model.bits import to_bits, to_cards
from engine.computer.model.position import seen_from
from engine.computer.model.sound_moves import sound_moves
from engine.rules import QUEEN_OF_SPADES, Game, Rules, Suit, cards, points, read_record
from tests.engine.computer.games import (
    SIZES,
    choices,
    mover,
    play_deal,
    position,
    queen_can_be_dropped,
    random_rules,
    seeded,
)

CASES = Path(__file__).parents[4] / "shared" / "computer-cases.jsonl"


def sound(view):
    return to_cards(sound_moves(seen_from(view), to_bits(view.legal)))


def with_totals(view, totals):
    return view._replace(public=view.public._replace(totals=tuple(totals), deal_number=9))


@pytest.mark.skipif(not CASES.exists(), reason=f"{CASES.name} is not beside the checkout")
def test_each_shared_case_is_played_well_by_its_level_and_those_above(warm):
    for line in CASES.read_text().splitlines():
        case, view = json.loads(line), mover(read_record(line))
        for level in list(Level)[list(Level).index(case["level"]) :]:
            (card,) = choose(view, level)
            assert card.code in case.get("expect", [card.code]), (level, case["shows"])
            assert card.code not in case.get("avoid", []), (level, case["shows"])


@pytest.mark.parametrize("level", Level)
def test_no_level_ends_a_game_as_a_certain_loss_by_dropping_the_queen(level, warm):
    rng, tried = seeded("drop"), 0
    while tried < 8:
        for game in choices(play_deal(Game(4, Rules(passing=False)), rng)):
            view = mover(game)
            trick, taken = view.public.trick, view.public.points
            is_discard = len(trick.cards) == 3 and trick.suit is not Suit.SPADES
            if is_discard and QUEEN_OF_SPADES in view.legal and sum(map(bool, taken)) > 1:
                leader = min({0, 1, 2, 3} - {view.seat, trick.winner})
                totals = [70] * 4
                totals[leader], totals[view.seat] = 5, 50
                totals[trick.winner] = 90 - taken[trick.winner] - points(trick.cards, game.rules)
                assert choose(with_totals(view, totals), level) != (QUEEN_OF_SPADES,)
                tried += 1


def test_the_queen_goes_under_the_ace_unless_that_loses_the_game():
    view = mover(queen_can_be_dropped())
    assert sound(view) == cards("QS")
    assert sound(with_totals(view, (10, 90, 60, 70))) == cards("4S")


def test_an_unbeatable_queen_is_not_led_once_no_moon_is_possible():
    game = position(
        "2C QS 3S 2D 3D 4D 5D 6D 7D 8D 9D AD 2H",
        "AC AS 4S 5S 6S 7S 8S 9S TS JS 2S KD QD",
        "3C KS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH",
        "4C 5C 6C 7C 8C 9C TC JC QC KC TD JD AH",
        plays="2C AC 3C 4C AS KS AH 3S QD 3H TD AD",
    )
    assert set(mover(game).legal) - set(sound(mover(game))) == {QUEEN_OF_SPADES}


@pytest.mark.parametrize("players", SIZES)
def test_some_legal_move_is_always_left(players):
    rng = seeded("sound", players)
    for _ in range(3):
        for game in choices(play_deal(Game(players, random_rules(rng, players)), rng)):
            view = with_totals(mover(game), [rng.randint(60, 99) for _ in range(players)])
            if view.legal:
                assert set() < set(sound(view)) <= set(view.legal)
