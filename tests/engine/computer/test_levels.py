import subprocess
import sys
from itertools import islice

import pytest

from engine.computer import Level, choose
from engine.computer.players.duplicate import Estimate, play_duplicate
from engine.computer.search.simulator import FULL_EFFORT, choose_by_search
from engine.rules import Game, IllegalError, Layout, Rules, cards, seat_view
from tests.engine.computer.games import (
    SIZES,
    choices,
    mover,
    play_deal,
    position,
    queen_can_be_dropped,
    random_move,
    random_rules,
    seeded,
)

pytestmark = pytest.mark.usefixtures("warm")


def player(level):
    return lambda game, seat: choose(seat_view(game, seat), level)


def lead(first, second, deals):
    outcomes = islice(play_duplicate((first, second), 4, Rules(), seed=1), deals)
    return Estimate.of([outcome.points[1] - outcome.points[0] for outcome in outcomes])


def with_hidden_cards_swapped(game, rng):
    """Replay a deal with two cards exchanged that the seat to move has never seen."""
    deal, seat = game.deal, game.to_move[0]
    seen = {*deal.hands[seat], *deal.plays, *(deal.passes[seat] or ())}
    piles = (*deal.layout.hands, deal.layout.stock)
    hidden = [card for pile in piles for card in pile if card not in seen]
    for _ in range(200):
        one, other = rng.sample(hidden, 2)
        swap = {one: other, other: one}
        *hands, stock = (tuple(swap.get(card, card) for card in pile) for pile in piles)
        try:
            twin = Game(game.players, game.rules).start_deal(Layout(tuple(hands), stock))
            for giver, given in enumerate(deal.passes):
                twin = twin.pass_cards(giver, [swap.get(c, c) for c in given]) if given else twin
            for card in deal.plays:
                twin = twin.play(card)
        except IllegalError:
            continue
        if twin.deal.hands != deal.hands and twin.deal.tricks == deal.tricks:
            return twin
    raise AssertionError("no two hidden cards can change places")


@pytest.mark.parametrize("players", SIZES)
def test_every_level_plays_legally_under_any_rules(players):
    def any_level(view, rng):
        level = rng.choice(list(Level))
        if level is Level.HARD:
            return choose_by_search(view, seed=0, effort=FULL_EFFORT // 50)
        return choose(view, level)

    rng = seeded("legal", players)
    for _ in range(3):
        assert play_deal(Game(players, random_rules(rng, players)), rng, any_level)[-1].deal.is_over


@pytest.mark.parametrize("players", SIZES)
def test_cards_a_seat_cannot_see_never_change_its_choice(players):
    rng = seeded("hidden", players)
    games = choices(play_deal(Game(players, Rules(jokers=players % 2 == 1)), rng))
    for game in games[1], games[players + 1], games[len(games) // 2]:
        twin = with_hidden_cards_swapped(game, rng)
        for level in Level:
            assert choose(mover(twin), level, seed=7) == choose(mover(game), level, seed=7)


@pytest.mark.parametrize("level", Level)
def test_a_pass_does_not_depend_on_who_has_passed_already(level):
    games = play_deal(Game(4), seeded("order"))
    assert choose(seat_view(games[0], 3), level, 5) == choose(seat_view(games[3], 3), level, 5)


def test_normal_answers_a_position_the_same_way_whatever_the_seed():
    for game in choices(play_deal(Game(4), seeded("daily"))):
        assert choose(mover(game), Level.NORMAL, 1) == choose(mover(game), Level.NORMAL, 2)


@pytest.mark.parametrize("level", Level)
def test_the_queen_goes_under_the_ace(level):
    assert choose(mover(queen_can_be_dropped()), level) == cards("QS")


@pytest.mark.parametrize("level", Level)
def test_the_ten_of_diamonds_is_taken_in_omnibus(level):
    game = position(
        "AC 9D 2S 3S QS 2H 3H AH 5C 6C KC JD QD",
        "2C 3D 5S 6S AS 5H 6H KH 8C 9C TC KD AD",
        "3C 4D 8S KS TS 8H QH TH JC QC 6D 7D 8D",
        "4C TD 2D 5D JS 4S 7S 9S JH 4H 7H 9H 7C",
        plays="2C 3C 4C AC 9D 3D 4D",
        omnibus=True,
    )
    assert choose(mover(game), level) == cards("TD")


@pytest.mark.parametrize("level", [Level.EASY, Level.HARD])
def test_a_heart_is_taken_to_stop_a_moon(level):
    game = position(
        "2C AC KC QC JC TC 9C AD AS AH KH QH TH",
        "3C 2D 3D 4D 5D 6D 7D 2S 3S 4S 5S 6S 7S",
        "QS 2H 3H 4H 5H 6H 7H 8D 9D TD 8S 9S TS",
        "4C 5C 6C 7C 8C JD QD KD JS KS 8H 9H JH",
        plays="2C 3C 8D 4C  JD AD 2D 9D  AC 3D QS 5C  KC 4D 2H 6C  QC 5D 3H 7C  JC 6D 4H 8C"
        "  TC 7D 5H QD  TH 2S 6H",
    )
    assert choose(mover(game), level) == cards("JH")


def test_hard_holds_back_the_queen_when_she_would_end_a_game_that_it_is_losing():
    game = position(
        "2C 3S 5S AS QD KD AD QH KH AH 5C 6C 7C",
        "AC JS 7S 8S 5D 6D 7D 5H 6H 7H 8C 9C TC",
        "3C KS 9S 8D 9D TD 8H 9H TH JC QC JD JH",
        "4C 2S 4S TS QS 6S 2D 3D 4D 2H 3H 4H KC",
        plays="2C AC 3C 4C 7S KS",
    )
    view = mover(game)

    def with_totals(*totals):
        return view._replace(public=view.public._replace(totals=totals, deal_number=9))

    # The queen would put seat 2 out: good for seat 3 when it leads, fatal when it does not.
    assert choose(with_totals(60, 60, 95, 20), Level.HARD) == cards("QS")
    assert choose(with_totals(20, 60, 87, 45), Level.HARD) != cards("QS")


def test_easy_is_far_better_than_random_play():
    rng = seeded("random")
    gap = lead(player(Level.EASY), lambda game, seat: random_move(seat_view(game, seat), rng), 60)
    assert gap.mean > 7


def test_normal_is_clearly_better_than_easy():
    gap = lead(player(Level.NORMAL), player(Level.EASY), 50)
    assert gap.mean > 2 * gap.error


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(IllegalError):
        choose(seat_view(queen_can_be_dropped(), 0), Level.NORMAL)


def test_importing_the_package_and_playing_normal_load_no_compiler():
    script = """
import sys
from engine.computer import Level, Thinker, choose
from engine.rules import Game, seat_view, shuffle
game = Game(4)
Thinker()
choose(seat_view(game.start_deal(shuffle(4, game.rules)), 0), Level.NORMAL)
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_easy_takes_a_trick_that_its_own_jack_of_diamonds_makes_a_gift():
    hands = (
        "5C 6H 2H TC 9H 6C KH 7C JH 5H QC 2S TS",
        "2C 9D KS QS QD TD AH KC 3S JS 6S AD 3D",
        "9C JD 7D 2D 3C 8C 4S 9S 5S 3H 8H TH QH",
        "JC 5D 4H 4C KD 6D 4D AC AS 8D 8S 7H 7S",
    )
    game = Game(4, Rules(passing=False, first_trick_points=False, jack_of_diamonds=True))
    game = game.start_deal(Layout(tuple(map(cards, hands))))
    for card in cards("2C 9C JC 5C 5D 6H 9D"):
        game = game.move(game.to_move[0], [card])
    assert choose(seat_view(game, 2), Level.EASY) == cards("JD")
