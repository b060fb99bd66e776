import pytest

from engine.computer.coach.practice import Puzzle, Theme, answer, generate
from engine.computer.coach.review import in_one_go
from engine.computer.coach.study import Change, costliest_themes, trend
from engine.computer.players.habits import choose_by_habit
from tests.engine.computer.games import mover, seeded


@pytest.mark.parametrize("theme", list(Theme))
def test_a_generated_position_has_a_right_answer_and_one_that_habit_gets_wrong(warm, theme):
    made = in_one_go(generate(1, theme, can_search=True))
    puzzle = Puzzle(mover(made.game), made.given)
    answers = [answer(puzzle, card, can_search=True) for card in puzzle.choices]
    assert made.theme is theme
    assert len(made.given) == (2 if theme is Theme.PASS else 0)
    assert len({it.best for it in answers}) == 1
    assert {it.cost is None for it in answers} == {True, False}
    assert answers[0].best != choose_by_habit(puzzle.view)


def costs(rng, deals, mean):
    return [rng.expovariate(1 / mean) * (rng.random() < 0.7) for _ in range(deals)]


def test_a_player_who_has_not_changed_is_seldom_told_otherwise():
    rng = seeded("trend")
    found = [trend(costs(rng, rng.randint(30, 200), 5)).change for _ in range(1000)]
    assert found.count(Change.UNCLEAR) >= 980


def test_a_real_change_is_told_but_not_from_a_few_deals():
    rng = seeded("trend")
    before, after = costs(rng, 100, 10), costs(rng, 100, 3)
    assert trend(before + after).change is Change.BETTER
    assert trend(after + before).change is Change.WORSE
    assert trend([20] * 14 + [0] * 14).change is Change.TOO_FEW


def test_at_most_two_themes_are_named_and_one_slip_is_no_habit():
    mistakes = [(Theme.MOON, 20), *[(Theme.PASS, 1), (Theme.QUEEN, 4), (Theme.LEAD, 2)] * 3]
    assert costliest_themes(mistakes) == [(Theme.QUEEN, 3, 12), (Theme.LEAD, 3, 6)]
