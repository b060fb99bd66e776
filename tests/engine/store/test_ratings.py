import itertools
import random
from dataclasses import replace
from statistics import fmean

import pytest
from openskill.models import PlackettLuce

from engine.store.standings import titles
from engine.tables import Maker, Presence, attendance, outcome
from engine.tables.ratings import Skill, rate
from tests.engine.games import dealt_table, person, played_out

DAY = 24 * 3600


def gains(table):
    return {change.seat: change.after - change.before for change in table.rating_changes}


@pytest.mark.parametrize(
    ("seated", "length", "is_rated"),
    [
        (2, {"deals": 4}, True),
        (2, {"target": 50}, True),
        (2, {"deals": 3}, False),
        (2, {"target": 49}, False),
        (1, {"target": 100}, False),
    ],
)
def test_a_rated_game_has_two_people_and_some_length(seated, length, is_rated):
    assert outcome.is_rated(dealt_table(range(1, seated + 1), **length)) is is_rated


async def test_ratings_follow_the_order_among_people_and_ignore_computers(finish):
    with_computers = gains(await finish([1, 2]))
    assert with_computers.keys() == {0, 1}
    assert with_computers[0] == pytest.approx(-with_computers[1])
    assert with_computers[0] > 0


async def test_a_tie_between_equals_changes_nothing(finish):
    def swap(table):
        swapped = table.with_seat(0, person=None).with_seat(2, person=person(1))
        return replace(swapped, dealt_in=(1, 2))

    assert list(gains(await finish([1, 2], alter=swap)).values()) == pytest.approx([0, 0])


def test_joint_winners_gain_the_average_of_first_and_second():
    first, second, third, _ = rate([Skill()] * 4, [1, 2, 3, 4], [1] * 4)
    tied = [skill.mu for skill in rate([Skill()] * 4, [1, 1, 3, 4], [1] * 4)]
    assert tied[:3] == pytest.approx([(first.mu + second.mu) / 2] * 2 + [third.mu])


@pytest.mark.parametrize("places", ["21", "316254", "11", "1134", "42142", "122222", "111111"])
def test_ratings_are_openskills_averaged_over_the_orders_that_break_ties(places):
    rng, model = random.Random(places), PlackettLuce()
    places = [int(place) for place in places]
    skills = [Skill(rng.uniform(10, 40), rng.uniform(2, 8.3)) for _ in places]
    outcomes = [
        model.rate([[model.rating(*skill)] for skill in skills], ranks=list(ranks))
        for ranks in itertools.permutations(range(1, len(places) + 1))
        if [place for _, place in sorted(zip(ranks, places, strict=True))] == sorted(places)
    ]
    for player, skill in enumerate(rate(skills, places, [1] * len(places))):
        assert skill.mu == pytest.approx(fmean(it[player][0].mu for it in outcomes))
        assert skill.sigma == pytest.approx(fmean(it[player][0].sigma for it in outcomes))


@pytest.mark.parametrize("presence", [Presence.LEFT, Presence.AWAY])
async def test_someone_gone_at_the_end_ranks_last(finish, presence):
    table = await finish([1, 2], alter=lambda it: it.with_seat(0, presence=presence))
    assert table.game.winners == (0,)
    assert gains(table)[0] < 0 < gains(table)[1]


@pytest.mark.parametrize(("made_for_them", "place"), [(17, 1), (18, 4)])
async def test_more_than_a_third_of_52_moves_made_for_you_ranks_last(finish, made_for_them, place):
    count = itertools.count()

    def maker(table, seat):
        return Maker.COMPUTER if seat == 0 and next(count) < made_for_them else Maker.PERSON

    assert outcome.places(await finish([1, 2], maker=maker))[0] == place


async def test_a_latecomer_is_not_rated(finish):
    table = await finish([1, 2], alter=lambda it: attendance.join(it, 0, person(3)))
    assert gains(table).keys() == {0, 1}
    assert not gains(await finish([4], alter=lambda it: attendance.join(it, 0, person(5))))


async def test_the_same_groups_games_count_for_less_and_less_within_a_day(finish):
    farmed = [gains(await finish([1, 2], now=minute * 60))[0] for minute in range(12)]
    assert farmed == sorted(farmed, reverse=True)
    assert sum(farmed) < 3 * farmed[0]
    assert gains(await finish([1, 3], now=3600))[0] > 20 * farmed[-1]
    assert gains(await finish([1, 2], now=2 * DAY))[0] > 20 * farmed[-1]


async def test_a_rating_is_provisional_for_five_games(finish):
    tables = [await finish([1, 2]) for _ in range(6)]
    flags = [table.rating_changes[0].is_provisional for table in tables]
    assert flags == [True] * 5 + [False]


async def test_each_server_has_its_own_ratings(finish):
    await finish([1, 2], place_id=1)
    assert (await finish([1, 2], place_id=2)).rating_changes[0].before == 1000


async def test_an_opponent_who_keeps_being_forgotten_cannot_be_farmed(finish, database, eraser_at):
    farmed = []
    for minute in range(12):
        farmed.append(gains(await finish([1, 2], now=minute * 60))[0])
        await eraser_at().forget(2)
    assert sum(farmed) < 3 * farmed[0]


async def test_an_opponent_forgotten_mid_game_leaves_it_rated_for_the_rest(finish):
    def erase_after_a_trick(table):
        return attendance.erase(played_out(table, until=lambda it: len(it.moves) == 4), 0, 2)

    table = await finish([2, 1], alter=erase_after_a_trick)
    assert gains(table)[1] > 0


def absent(*seats):
    return lambda _, seat: Maker.COMPUTER if seat in seats else Maker.PERSON


async def test_an_opponent_who_never_played_is_worth_nothing_and_still_loses(finish, database):
    table = await finish([1, 2], maker=absent(1))
    assert gains(table).keys() == {1}
    assert gains(table)[1] < 0
    query = "SELECT with_people, rating_after FROM results WHERE user_id = 1"
    assert tuple(await database.read(lambda db: db.execute(query).fetchone())) == (0, None)
    assert gains(await finish([3, 4, 5], maker=absent(2)))[0] == gains(await finish([6, 7]))[0]


async def test_nobody_is_rated_or_wins_where_nobody_played(finish):
    table = await finish([1, 2], maker=absent(0, 1))
    assert not gains(table)
    assert not any(outcome.earned_win(table, seat) for seat in (0, 1))


async def test_quitting_costs_what_losing_does(finish):
    quit_ = await finish([1, 2], alter=lambda it: it.with_seat(0, presence=Presence.LEFT))
    assert gains(quit_)[0] == pytest.approx(gains(await finish([3, 4]))[1])


async def test_a_partner_who_quits_is_not_an_opponent_beaten(finish):
    def without(presence):
        return lambda table: table.with_seat(3, presence=presence)

    choices = {"partners": True}
    deserted = await finish([1, 2, 3, 4], choices=choices, alter=without(Presence.LEFT))
    together = await finish([5, 6, 7, 8], choices=choices, alter=without(Presence.PRESENT))
    assert gains(deserted)[1] == pytest.approx(gains(together)[1])


async def test_a_latecomer_who_made_no_move_is_placed_last(finish):
    def join_late(table):
        table = played_out(table, until=lambda it: len(it.moves) == 4 * 52 - 1)
        return attendance.join(table, 0, person(3))

    table = await finish([1, 2], alter=join_late)
    assert outcome.places(table)[2] == 4


async def test_a_month_counts_neither_partners_nor_changes_with_a_forget(
    finish, database, eraser_at
):
    for _ in range(5):
        await finish([1, 2, 3, 4], choices={"partners": True})
    for people in [[5, 6]] * 6 + [[6, 5]]:
        await finish(people)
    assert (await database.read(titles.best_of_month, 1, "1970-01")).user_id in (1, 3)
    query = "SELECT user_id, sum(share) FROM results WHERE user_id IN (1, 5) GROUP BY 1"
    for user_id in (2, 4, 6):
        await eraser_at().forget(user_id)
    assert dict(await database.read(lambda db: db.execute(query).fetchall())) == {1: 5, 5: 6}
