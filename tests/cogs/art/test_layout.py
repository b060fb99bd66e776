from itertools import combinations, product

import pytest

from cogs.art import RatingScene, Sitter
from cogs.art.primitives.geometry import Box
from cogs.art.primitives.symbols import sparkle
from cogs.art.scenes.plates import PLATE_SIZE
from cogs.art.scenes.seating import spots
from engine.rules import Direction, Rules
from engine.rules.deck import tricks_per_deal
from tests.cogs.art.examples import (
    crowded,
    deal_result,
    finished,
    moon,
    passing,
    playing,
    random_results,
    replaying,
)

TABLE_SIZES = range(2, 7)


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def holds(outer, inner):
    return (
        outer.left <= inner.left <= inner.right <= outer.right
        and outer.top <= inner.top <= inner.bottom <= outer.bottom
    )


def marks(painted):
    return painted.texts + [(what, box) for what, box in painted.symbols if what is not sparkle]


def assert_tidy(painted):
    for what, box in marks(painted) + painted.sprites:
        assert holds(painted.frame, box), what
    for (one, a), (other, b) in combinations(marks(painted), 2):
        assert not overlap(a, b), (one, other)


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_nothing_on_a_crowded_table_collides_or_leaves_the_picture(paint, players):
    extremes = {
        "deal_number": 50,
        "rules": Rules(deals=50),
        "points": (43, -45, 26, 0, 1, 13)[:players],
        "totals": (1299, -1250, 499, -26, 100, 0)[:players],
    }
    plates = [Box.around(spot.plate, PLATE_SIZE) for spot in spots(players)]
    assert not any(overlap(a, b) for a, b in combinations(plates, 2))
    for scene in (
        playing(players, tricks=1, **extremes),
        playing(players, tricks=2, played=players - 1, **extremes),
        passing(players, passed=players - 1, direction=Direction.ACROSS),
        passing(players, passed=1, results=(moon(players, 0),)),
    ):
        painted = paint(crowded(scene))
        assert_tidy(painted)
        for plate, (what, box) in product(plates, marks(painted)):
            assert holds(plate, box) or not overlap(plate, box), what
        for plate, (_, box) in product(plates, painted.sprites):
            assert not overlap(plate, box)


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_seats_run_clockwise_from_the_bottom(players):
    turns = [(spot.bearing - 90) % 360 for spot in spots(players)]
    assert len(turns) == players
    assert turns[0] == 0
    assert turns == sorted(set(turns))


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_nothing_in_a_crowded_result_collides_or_leaves_the_picture(paint, players):
    for results in (
        [moon(players, 1)],
        [deal_result([0] * players)] * 2,
        [deal_result((-25, 26, 26, -3, 1, 9)[:players])] * 50,
        [*random_results(players, 11), moon(players, 0)],
    ):
        assert_tidy(paint(crowded(finished(results))))


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_nothing_in_a_crowded_replay_collides_or_leaves_the_picture(paint, players):
    rules = Rules(jokers=True, deals=50)
    extremes = {"deal_number": 50, "points": (43, -45, 26, 0, 1, 13)[:players]}
    for tricks in range(tricks_per_deal(players, rules) + 1):
        assert_tidy(paint(crowded(replaying(players, tricks, rules, **extremes))))


@pytest.mark.parametrize(
    "ratings",
    [(1000, 1000), (1000, 1000.4), (1000, -40, 2600), tuple(range(1000, 1500))],
    ids=["flat", "tiny change", "wild", "long"],
)
def test_nothing_on_a_rating_chart_collides_or_leaves_the_picture(paint, ratings):
    assert_tidy(paint(RatingScene(Sitter("W" * 32, "w"), ratings)))
