from itertools import islice

import pytest

from engine.computer.players.duplicate import (
    moons_shot,
    play_duplicate,
    play_duplicate_games,
    share_of_wins,
)
from engine.rules import PASS_SIZE, DealResult, Direction, Game, Rules, Trick


def lowest(game, seat):
    return game.deal.hands[seat][:PASS_SIZE] if game.deal.to_pass else game.deal.legal_cards()[:1]


def highest(game, seat):
    return game.deal.hands[seat][-PASS_SIZE:] if game.deal.to_pass else game.deal.legal_cards()[-1:]


def noting(seen, what):
    def player(game, seat):
        seen.append(what(game, seat))
        return lowest(game, seat)

    return player


def ended(scores, shooter=None, **options):
    result = DealResult(scores, shooter, Trick(len(scores), 0), 0)
    return Game(len(scores), Rules(deals=1, **options), (None,), (result,))


@pytest.mark.parametrize(
    ("players", "partners", "seats"),
    [(4, True, [0, 2, 1, 3]), (6, True, [0, 2, 3, 5, 1, 4]), (6, False, [0, 2, 4, 1, 3, 5])],
)
def test_partners_are_one_players_and_the_seats_are_then_swapped(players, partners, seats):
    asked = []
    sides = (noting(asked, lambda game, seat: seat), highest)
    next(play_duplicate(sides, players, Rules(partners=partners), seed=1))
    assert list(dict.fromkeys(asked)) == seats


def test_every_pass_of_a_shortened_cycle_comes_equally_often():
    ways = []
    sides = (noting(ways, lambda game, seat: game.deal.to_pass and game.deal.direction), highest)
    list(islice(play_duplicate(sides, 4, Rules(always_pass=True), seed=1), 6))
    assert [ways.count(way) for way in Direction] == [8, 8, 8, 0]


def test_both_plays_of_a_game_have_the_same_cards_whoever_plays():
    def dealt(sides):
        pairs = list(islice(play_duplicate_games(sides, 4, Rules(target=60), seed=2), 4))
        assert all(game.is_over for pair in pairs for game in pair)
        return [[deal.layout for deal in game.deals[:3]] for pair in pairs for game in pair]

    layouts = dealt((lowest, highest))
    assert layouts[0::2] == layouts[1::2]
    assert layouts[0] != layouts[2]
    assert layouts == dealt((highest, highest))


def test_a_win_goes_to_whoever_played_the_seat_and_a_tie_splits_it():
    first_seat, tie = ended((0, 13, 9, 4)), ended((0, 0, 0, 26))
    assert share_of_wins((first_seat, ended((13, 0, 9, 4)))) == 1
    assert share_of_wins((first_seat, first_seat)) == 0.5
    assert share_of_wins((first_seat, tie)) == pytest.approx((1 + 1 / 3) / 2)


def test_a_sides_win_and_moon_count_once_for_its_player():
    games = tuple(
        ended(scores * 2, scores.index(0), partners=True) for scores in ((0, 26, 26), (26, 0, 26))
    )
    assert share_of_wins(games) == 1
    assert [moons_shot(games, side) for side in (0, 1)] == [2, 0]
