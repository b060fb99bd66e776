from dataclasses import replace

import pytest

from cogs.art import Sitter, describe
from cogs.art.primitives.charts import Chart
from cogs.art.primitives.symbols import SIDE_SYMBOLS, circle, square, triangle
from engine.rules import Rules, Trick, cards
from tests.cogs.art.examples import (
    NAMES,
    PARTNERS,
    crowded,
    deal_result,
    finished,
    finished_with_partners,
    moon,
    passing,
    playing,
    random_results,
    replaying,
    with_sun,
)
from tests.cogs.art.test_layout import assert_tidy
from tests.cogs.art.test_result import headline, standings


def with_partners(players):
    return (
        playing(players, tricks=1, rules=PARTNERS),
        replaying(players, 1, PARTNERS),
        finished_with_partners(random_results(players // 2, 1)),
        finished_with_partners(random_results(players // 2, 9)),
    )


def shapes_by_name(painted):
    return {
        name: shape
        for name, text in painted.texts
        for shape, box in painted.symbols
        if shape in SIDE_SYMBOLS
        and 0 <= text.left - box.right < 12
        and text.top < box.centre[1] < text.bottom
    }


@pytest.mark.parametrize("shapes", [(triangle, circle) * 2, (triangle, circle, square) * 2])
def test_each_name_follows_the_shape_of_its_side(paint, shapes):
    for scene in with_partners(len(shapes)):
        assert shapes_by_name(paint(scene)) == dict(zip(NAMES, shapes, strict=False))
        assert_tidy(paint(crowded(scene)))


def test_there_are_no_shapes_without_partners(paint):
    assert shapes_by_name(paint(playing(4))) == {}


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        (passing(4, results=(moon(4, 1),), rules=PARTNERS), "Ben and Dolores shot the moon"),
        (
            with_sun(passing(6, results=(moon(6, 2),), rules=PARTNERS)),
            "Cyrus and Finn shot the sun",
        ),
        (with_sun(passing(4, results=(moon(4, 1),))), "Ben shot the sun"),
        (finished_with_partners([moon(2, 0)]), "Ada and Cyrus shot the moon"),
        (with_sun(finished_with_partners([moon(2, 1)])), "Ben and Dolores shot the sun"),
        (with_sun(finished([moon(3, 2)])), "Cyrus shot the sun"),
    ],
)
def test_a_moon_or_a_sun_is_announced_with_all_who_shot_it(paint, scene, said):
    assert said in " ".join(" ".join(paint(scene).words).split())
    assert said in describe(scene)


def test_winning_partners_are_both_named_however_long_their_names(paint):
    scene = finished_with_partners([deal_result((6, 20))])
    long = tuple(Sitter(name * 8, name) for name in NAMES[:4])
    first, second = headline(paint(replace(scene, sitters=long))).split(" and ")
    assert first.startswith("Ada")
    assert second.startswith("Cyr")
    assert second.endswith(" win!")


def test_partners_stay_together_when_sides_tie(paint):
    painted = paint(finished_with_partners([deal_result((13, 13))]))
    assert standings(painted) == ["Ada", "Cyrus", "Ben", "Dolores"]


def test_a_side_has_one_line_on_the_chart_marked_with_its_shape(paint, monkeypatch):
    lines = set()

    def note(chart, canvas, totals, colour, width, shape):
        lines.add((tuple(totals), shape, colour))

    monkeypatch.setattr(Chart, "paint_line", note)
    paint(finished_with_partners([deal_result((6, 20))] * 2))
    assert [line[:2] for line in sorted(lines)] == [((0, 6, 12), triangle), ((0, 20, 40), circle)]


def test_alt_text_gives_a_sides_points_once():
    trick, scores = Trick(4, 1, cards("7D")), {"points": (0, 13) * 2, "totals": (12, 9) * 2}
    assert describe(playing(4, rules=PARTNERS, trick=trick, to_play=2, **scores)).endswith(
        "Ada: yet to play. Partners Ada and Cyrus: 0 this deal, total 12. "
        "Partners Ben and Dolores: 13 this deal, total 9."
    )


def test_alt_text_of_a_result_or_a_replay_says_who_are_partners():
    partners = "Ada and Cyrus are partners. Ben and Dolores are partners."
    assert partners in describe(replaying(4, 1, PARTNERS))
    assert describe(finished_with_partners([moon(2, 1), deal_result((6, 20))])) == (
        f"Game over after 2 deals. {partners} "
        "Ben shares the win with 20 points. They shot 1 moon. "
        "Dolores shares the win with 20 points. They shot 1 moon. "
        "Ada takes place 2 with 32 points. Cyrus takes place 2 with 32 points."
    )


@pytest.mark.parametrize(("deal", "heading"), [(4, "Deal 4 of 4"), (5, "Tiebreak deal 5")])
def test_a_deal_past_the_last_is_headed_as_a_tiebreak(paint, deal, heading):
    rules = Rules(deals=4, tiebreak=True)
    for scene in (
        playing(4, rules=rules, deal_number=deal),
        replaying(4, 1, rules, deal_number=deal),
    ):
        assert heading in paint(scene).words
        assert f"{heading}." in describe(scene)
