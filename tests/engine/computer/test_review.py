import pytest

from engine.computer import Level, choose
from engine.computer.coach.advice import advise
from engine.computer.coach.opinion import opinion_of
from engine.computer.coach.practice import Puzzle, answer
from engine.computer.coach.reasons import Claim, Comparison, Measure
from engine.computer.coach.review import (
    find_mistakes,
    had_a_choice,
    in_one_go,
    view_before,
)
from engine.computer.coach.verdict import judge
from engine.rules import Game, Rules, cards, seat_view
from tests.engine.computer.games import (
    mover,
    play_deal,
    queen_can_be_dropped,
    random_move,
    random_rules,
    seeded,
)

pytestmark = pytest.mark.usefixtures("warm")


def explained(game, seat, decisions, can_search=True):
    return in_one_go(find_mistakes(game, seat, decisions, can_search=can_search))[:3]


def review(game, seat, decisions, **options):
    return tuple(it.mistake for it in explained(game, seat, decisions, **options))


def every_decision(game):
    return [
        (number, play)
        for number, deal in enumerate(game.deals, start=1)
        for play in (None, *range(len(deal.plays)))
    ]


def finished(game, level=Level.EASY):
    while game.to_move:
        game = game.move(game.to_move[0], choose(mover(game), level))
    return game


def test_the_view_before_a_decision_is_the_one_the_seat_had():
    rng = seeded("views")
    first = play_deal(Game(3), rng)
    second = play_deal(first[-1], rng)
    assert view_before(second[-1], 1, 2, None) == seat_view(second[0], 1)
    assert view_before(second[-1], 1, 1, 20) == seat_view(first[3 + 20], 1)


@pytest.mark.parametrize("can_search", [True, False])
def test_keeping_the_queen_when_she_could_go_under_the_ace_is_a_mistake(can_search):
    game = finished(queen_can_be_dropped().play(*cards("4S")))
    (mistake,) = review(game, 2, [(1, 5)], can_search=can_search)
    assert mistake[:4] == (1, 5, cards("4S"), cards("QS"))
    assert 2 < mistake.cost < 20


def test_the_right_card_is_no_mistake():
    assert review(finished(queen_can_be_dropped().play(*cards("QS"))), 2, [(1, 5)]) == ()


def test_a_decision_is_judged_the_same_however_the_deal_turned_out():
    blunder = queen_can_be_dropped().play(*cards("4S"))
    one, other = finished(blunder), finished(blunder, Level.NORMAL)
    assert one.deal.plays != other.deal.plays
    assert review(one, 2, [(1, 5)]) == review(other, 2, [(1, 5)])


def test_random_play_has_three_mistakes_all_its_own_and_costliest_first():
    rng = seeded("careless")
    game = play_deal(play_deal(Game(4, Rules(deals=2)), rng)[-1], rng)[-1]
    mistakes = review(game, 1, every_decision(game))
    assert len(mistakes) == 3
    assert [m.cost for m in mistakes] == sorted((m.cost for m in mistakes), reverse=True)
    for mistake in mistakes:
        view = view_before(game, 1, mistake.deal, mistake.play)
        assert mistake.better != mistake.chosen
        assert {*mistake.chosen, *mistake.better} <= set(view.legal or view.hand)


def test_forced_moves_and_moves_not_asked_about_are_skipped():
    game = finished(queen_can_be_dropped().play(*cards("4S")))
    assert review(game, 0, [(1, 0), (1, None)]) == ()
    assert review(game, 2, []) == ()


def test_having_nothing_to_review_is_told_from_playing_well():
    game = finished(queen_can_be_dropped().play(*cards("QS")))
    assert had_a_choice(game, 2, [(1, 5)])
    assert not had_a_choice(game, 2, [])
    assert not had_a_choice(game, 0, [(1, None), (1, 0)])


def test_a_mistake_is_explained_against_the_move_that_was_made():
    game = finished(queen_can_be_dropped().play(*cards("4S")))
    fact, comparison = explained(game, 2, [(1, 5)])[0].reasons
    assert fact.claim is Claim.QUEEN_GIVEN
    assert (comparison.measure, comparison.other) == (Measure.QUEEN, cards("4S"))
    assert comparison.advised == 0 < comparison.otherwise


@pytest.mark.parametrize("review_searches", [True, False])
@pytest.mark.parametrize("hint_searches", [True, False])
def test_a_review_never_faults_a_hint(hint_searches, review_searches):
    def follow_hints(view, rng):
        return advise(view, hint_searches).cards if view.seat == 0 else random_move(view, rng)

    game = play_deal(Game(5), seeded("hinted"), follow_hints)[-1]
    assert review(game, 0, every_decision(game), can_search=review_searches) == ()


@pytest.mark.parametrize("players", [3, 6])
def test_hint_review_compare_and_practice_have_one_opinion(players):
    rng, seen = seeded("opinion"), set()
    game = play_deal(Game(players, random_rules(rng, players)), rng)[-1]
    for mistake, view, _ in explained(game, 1, every_decision(game)):
        opinion_of.cache_clear()
        hint = advise(view, can_search=True)
        verdict = judge(view, mistake.chosen, hint.cards, can_search=True)
        assert mistake.better == hint.cards == verdict.better
        assert verdict.cost == mistake.cost
        marked = answer(Puzzle(view, mistake.chosen[1:]), mistake.chosen[0], can_search=True)
        assert (marked.best, marked.cost) == (hint.cards, mistake.cost)
        for it in (reason for reason in hint.reasons if isinstance(reason, Comparison)):
            is_faulted = opinion_of(view, can_search=True).cost_of(it.other) is not None
            assert is_faulted == (it.measure not in (Measure.ABOUT_EQUAL, Measure.GAME))
            seen.add(it.measure)
    assert seen
