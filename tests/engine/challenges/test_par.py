import json
import random
from dataclasses import replace

import pytest

from engine.challenges.parting import parting
from engine.computer import Level, Thinker, choose
from engine.computer.coach.advice import advise
from engine.computer.coach.review import find_mistakes, in_one_go
from engine.computer.coach.verdict import judge
from engine.computer.players.par import play_on
from engine.computer.search.warm_up import load_search
from engine.rules import Direction, Game, Rules, read_record, seat_view, shuffle, write_record


def dealt(seed, first_deal=1):
    game = Game(4, Rules(deals=1), first_deal=first_deal)
    return game.start_deal(shuffle(4, game.rules, random.Random(seed)))


def played(game, level):
    while game.to_move:
        game = play_on(game, level, 0)
    return game


def test_a_deal_keeps_its_place_in_the_cycle_of_passes_through_its_record():
    games = [played(dealt(1, number), Level.EASY) for number in range(1, 6)]
    assert [it.deal.direction for it in games] == [*Direction, Direction.LEFT]
    assert [read_record(json.dumps(write_record(it))) for it in games] == games
    assert "first_deal" not in write_record(games[0])


async def test_par_is_hard_at_full_effort_and_repeats_from_its_seed():
    assert load_search() is None
    thinker = Thinker()
    try:
        par = await thinker.play_par(dealt(1), 7, True)
    finally:
        await thinker.close()
    again = dealt(1)
    while again.to_move:
        again = play_on(again, Level.HARD, 7)
    assert par == (Level.HARD, again)


async def test_without_numba_par_does_not_wait_and_says_who_played(monkeypatch):
    monkeypatch.setattr("engine.computer.thinker.is_warm", lambda: False)
    monkeypatch.setattr("engine.computer.thinker.has_numba", lambda: False)
    thinker = Thinker()
    try:
        assert await thinker.play_par(dealt(1), 7, True) == (
            Level.NORMAL,
            played(dealt(1), Level.NORMAL),
        )
    finally:
        await thinker.close()


@pytest.mark.parametrize("seed", range(8))
def test_two_plays_part_at_a_choice_that_both_faced(seed):
    one, other = (played(dealt(seed, 1 + seed % 4), it) for it in (Level.EASY, Level.NORMAL))
    parted = parting(one, other)
    assert parted.view == parting(other, one).view
    assert parted.moves[0] != parted.moves[1]
    assert {*parted.moves[0], *parted.moves[1]} <= set(parted.view.legal or parted.view.hand)
    assert parting(one, one) is None


def test_computers_that_answered_differently_are_no_choice_of_yours():
    game = dealt(1)
    changed = game.move(1, choose(seat_view(game, 1), Level.BEGINNER))
    assert parting(played(game, Level.EASY), played(changed, Level.EASY)) is None


def test_the_opponents_play_for_points_and_not_to_win_the_one_deal():
    games = [dealt(seed) for seed in range(4)]
    long = [replace(it, rules=Rules(target=500)) for it in games]
    to_win = []
    for game in games:
        while game.to_move:
            game = game.move(
                game.to_move[-1], choose(seat_view(game, game.to_move[-1]), Level.NORMAL)
            )
        to_win.append(game.deal.plays)
    for_points = [played(it, Level.NORMAL).deal.plays for it in games]
    assert for_points == [played(it, Level.NORMAL).deal.plays for it in long]
    assert [it[:20] for it in for_points] != [it[:20] for it in to_win]


def test_the_verdict_agrees_with_review_and_never_faults_a_hint():
    assert load_search() is None
    game = played(dealt(3), Level.BEGINNER)
    decisions = [(1, None), *((1, at) for at in range(52))]
    found = in_one_go(find_mistakes(game, 0, decisions, can_search=True))
    assert found
    for it, view, _ in found:
        verdict = judge(view, it.chosen, it.better, True)
        assert verdict[:2] == (it.better, pytest.approx(it.cost))
        assert advise(view, can_search=True).cards == it.better
