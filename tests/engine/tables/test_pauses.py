import random
from statistics import fmean

import pytest

from engine.computer import Level, choose
from engine.rules import Game, seat_view, shuffle
from engine.tables import Setup
from engine.tables.pauses import slow_game_days


def days_taken(setup, people, rng):
    """Play a game in which each person looks in twice a day, at hours of their own."""
    game, now = Game(setup.size_for(people), setup.rules), 0.0
    hours = {seat: rng.uniform(0, 12) for seat in rng.sample(range(game.players), people)}

    def wait_for(seat):
        return (hours[seat] - now + 1e-6) % 12 if seat in hours else 0

    while not game.is_over:
        if game.needs_deal:
            game = game.start_deal(shuffle(game.players, game.rules, rng))
        seat = min(game.to_move, key=wait_for)
        view = seat_view(game, seat)
        if len(view.legal) != 1 and not (game.deal.is_decided or game.deal.leader_takes_the_rest):
            now += wait_for(seat)
        game = game.move(seat, choose(view, Level.BEGINNER))
    return now / 24


@pytest.mark.parametrize(
    ("people", "choices"),
    [(2, {}), (4, {}), (6, {}), (2, {"players": 2}), (3, {"players": 3, "target": 50})],
)
def test_the_lobbys_estimate_of_a_slow_game_is_near_the_truth(people, choices):
    rng, setup = random.Random(people), Setup().changed(speed="slow").changed(**choices)
    simulated = fmean(days_taken(setup, people, rng) for _ in range(12))
    assert slow_game_days(setup, people) == pytest.approx(simulated, rel=0.25)
