import random
from collections import Counter
from functools import partial
from itertools import combinations

import pytest

from engine.tables import Person, RefusalError, Setup
from engine.tables.seat import Removal, Role
from engine.tournaments import entries, progress
from engine.tournaments.draw import table_sizes
from engine.tournaments.standings import standings
from engine.tournaments.tournament import Entrant, Phase, Score, Status, Tournament


def person(number):
    return Person(number + 1, f"P{number}", f"p{number}")


def signed_up(people, rounds=3, **facts):
    tournament = Tournament(
        guild_id=1,
        channel_id=2,
        organiser=Entrant(999, "Org", "org"),
        setup=Setup().changed(deals=4),
        rounds=rounds,
        seed=people,
        opened_at=0,
        **facts,
    )
    for number in range(people):
        tournament = entries.join(tournament, 0, person(number))
    return tournament


def play_round(tournament, total_of, absent=()):
    for match in tournament.under_way:
        totals = [999 if at in absent else total_of(at) for at in match.entrants]
        scores = [Score(1 + sum(it < own for it in totals), own, own == 999) for own in totals]
        tournament = progress.record(tournament, 0, match, scores)
        assert progress.record(tournament, 0, match, scores[::-1]) == tournament
    return progress.advance(tournament, 0)


def repeats(tournament):
    rounds = [it for it in tournament.matches if it.round <= tournament.rounds]
    met = Counter(pair for it in rounds for pair in combinations(sorted(it.entrants), 2))
    return sum(met.values()) - len(met)


@pytest.mark.parametrize("people", range(4, 101))
def test_every_size_seats_everyone_once_a_round_and_ends_with_a_champion(people):
    sizes = Counter(table_sizes(people))
    assert sizes.keys() <= {3, 4, 5}
    assert bool(sizes[3]) == (people in (6, 7, 11))
    assert sizes[5] == (0 if sizes[3] else people % 4)

    rng, tournament = random.Random(people), progress.start(signed_up(people), 0)
    for number in (1, 2, 3):
        assert tournament.round == number
        assert sorted(at for it in tournament.under_way for at in it.entrants) == [*range(people)]
        assert progress.advance(tournament, 0) == tournament
        tournament = play_round(tournament, lambda _: rng.randrange(30))
    ranked = standings(tournament)
    assert sum(it.points for it in ranked) == pytest.approx(3 * 6 * people)
    assert sum(it.margin for it in ranked) == 0
    if people >= 8:
        (final,) = tournament.under_way
        assert set(final.entrants) == {it.entrant for it in ranked[:4]}
        tournament = play_round(tournament, lambda at: at != ranked[3].entrant)
    assert tournament.phase is Phase.FINISHED
    assert tournament.champion == ranked[3 if people >= 8 else 0].entrant
    assert repeats(tournament) == 0 or people < 28
    assert Tournament.model_validate_json(tournament.model_dump_json()) == tournament


@pytest.mark.parametrize(("people", "fewest"), [(8, 4), (12, 3), (16, 0), (20, 0)])
def test_a_second_round_has_the_fewest_repeats_that_are_possible(people, fewest):
    assert repeats(play_round(progress.start(signed_up(people), 0), int)) == fewest


@pytest.mark.parametrize("seed", range(20))
def test_no_comings_and_goings_stall_it(seed):
    rng = random.Random(seed)
    tournament = progress.start(signed_up(rng.randint(4, 14)), 0)
    for _ in range(4):
        if tournament.phase.is_open:
            leaver = person(rng.choice(tournament.still_in)).id
            ways = [partial(entries.remove, removal=Removal(Role.ORGANISER, 999)), entries.unname]
            leave = rng.choice(ways + [entries.withdraw] * progress.has_more_rounds(tournament))
            absent = rng.sample(range(14), 3)
            tournament = play_round(
                leave(tournament, 0, leaver), lambda _: rng.randrange(9), absent
            )
            seated = [at for it in tournament.under_way for at in it.entrants]
            assert set(seated) <= set(tournament.still_in) - set(absent)
    assert tournament.phase is Phase.FINISHED
    assert tournament.entrants[tournament.champion].status is not Status.REMOVED


def test_equal_points_go_to_the_fewest_card_points_against_the_table():
    tournament = progress.start(signed_up(6, rounds=1), 0)
    narrow, wide = (match.entrants[0] for match in tournament.matches)
    totals = dict.fromkeys(tournament.matches[0].entrants, 5) | {narrow: 0, wide: 20}
    assert play_round(tournament, lambda at: totals.get(at, 40)).champion == wide


def test_a_latecomer_joins_the_next_round_on_no_points_but_not_after_the_last():
    tournament = entries.join(progress.start(signed_up(4, rounds=2), 0), 0, person(4))
    assert 4 not in tournament.under_way[0].entrants
    tournament = play_round(tournament, int)
    assert 4 in tournament.under_way[0].entrants
    assert next(it.points for it in standings(tournament) if it.entrant == 4) == 0
    with pytest.raises(RefusalError):
        entries.join(tournament, 0, person(5))


def test_it_takes_four_to_a_hundred():
    with pytest.raises(RefusalError):
        progress.start(signed_up(3), 0)
    with pytest.raises(RefusalError):
        signed_up(101)


def test_a_start_time_waits_for_a_fourth_and_expires_after_a_day():
    three = signed_up(3, starts_at=600)
    assert progress.advance(signed_up(4, starts_at=600), 599).phase is Phase.SIGN_UP
    assert progress.advance(three, 600).phase is Phase.SIGN_UP
    assert progress.advance(entries.join(three, 0, person(3)), 700).phase is Phase.PLAYING
    warned = progress.advance(three, 600 + 20 * 3600)
    assert progress.advance(warned, 599 + 24 * 3600).phase is Phase.SIGN_UP
    assert progress.advance(warned, 600 + 24 * 3600).phase is Phase.EXPIRED


def test_a_leader_who_stops_it_by_withdrawing_ranks_below_those_who_stayed():
    tournament = play_round(progress.start(signed_up(4), 0), lambda at: at, absent=[3])
    assert standings(tournament)[0].entrant == 0
    assert progress.stops_without_one_more(tournament)
    tournament = entries.withdraw(tournament, 0, tournament.entrants[0].user_id)
    tournament = play_round(tournament, lambda at: at)
    assert (tournament.round, tournament.champion) == (2, 1)
    assert [it.entrant for it in standings(tournament)] == [1, 2, 0, 3]
