import sqlite3
from datetime import UTC, datetime

import pytest

from engine.store.standings import leaderboard
from engine.store.standings.leaderboard import Order, Request
from engine.store.standings.periods import Period
from engine.store.standings.statistics import statistics
from engine.tables import Stage, attendance
from tests.engine.games import dealt_table, played_out

DAY = 24 * 3600
FRIDAY = datetime(2027, 3, 19, tzinfo=UTC).timestamp()


@pytest.fixture
def page(database):
    def read(user_id=1, place_id=1, **request):
        return database.read(leaderboard.page, place_id, user_id, Request(**request), FRIDAY)

    return read


def ids(section):
    return [row.user_id for row in section.rows]


async def count_rows(database, where):
    def count(db):
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        column = where.split()[0]
        return sum(
            db.execute(f"SELECT count(*) FROM {name} WHERE {where}").fetchone()[0]
            for name in names
            if any(it["name"] == column for it in db.execute(f"PRAGMA table_info({name})"))
        )

    return await database.read(count)


async def test_games_against_computers_have_a_section_of_their_own(finish, page):
    await finish([1])
    await finish([2, 3])
    await finish([4], place_id=2)
    found = await page()
    assert (ids(found.with_people), ids(found.with_computers)) == ([2, 3], [1])


async def test_each_order_ranks_by_its_own_figure(finish, page):
    await finish([1, 2])
    for _ in range(2):
        await finish([3, 2], choices={"deals": 1})
    assert ids((await page(order=Order.RATING)).with_people) == [1, 2, 3]
    assert ids((await page(order=Order.WINS)).with_people) == [3, 1, 2]
    assert ids((await page(order=Order.MOONS)).with_people) == [1, 3, 2]


async def test_points_per_deal_counts_standard_four_player_deals_from_twenty(store, page):
    async def play(**choices):
        table = await store.insert(dealt_table([1], **choices))
        return await store.save(table, played_out(table))

    scores = [(await play(deals=19)).game.totals[0]]
    await play(deals=2, omnibus=True)
    await play(deals=1, players=5)
    assert (await page(order=Order.POINTS)).with_computers.own.points_per_deal is None
    scores.append((await play(deals=1)).game.totals[0])
    own = (await page(order=Order.POINTS)).with_computers.own
    assert own.points_per_deal == (sum(scores) + 1) // 2 / 10


async def test_a_week_or_a_month_ranks_by_rating_gained_in_it(finish, page):
    await finish([1, 2], now=FRIDAY - 40 * DAY)
    await finish([1, 2], now=FRIDAY - 10 * DAY)
    latest = await finish([2, 1], now=FRIDAY - 4 * DAY)
    change = latest.rating_changes[0]
    week, month, ever = [
        (await page(2, period=period)).with_people.own
        for period in (Period.WEEK, Period.MONTH, Period.ALL)
    ]
    assert (week.games, month.games, ever.games) == (1, 2, 3)
    assert week.rating == round(change.after) - round(change.before)
    assert ever.rating == round(change.after)
    assert week.place == 1


async def test_a_change_of_rating_is_the_same_figure_everywhere(finish, page, database):
    rounds_differently = 0
    for week, group in enumerate([[1, 2], [2, 1], [1, 3], [3, 1]] * 4):
        now = FRIDAY + 7 * week * DAY
        change = (await finish(group, now=now)).rating_changes[group.index(1)]
        on_result = round(change.after) - round(change.before)
        rounds_differently += on_result != round(change.after - change.before)
        assert (await database.read(statistics, 1, 1)).recent[0].rating_change == on_result
        weekly = await database.read(leaderboard.page, 1, 1, Request(period=Period.WEEK), now)
        assert weekly.with_people.own.rating == on_result
    assert rounds_differently


@pytest.mark.parametrize("order", Order)
async def test_equal_figures_share_a_place(finish, page, database, order):
    await finish([1, 2, 3])
    # Games, wins, moons, standard deals, their points, and rating gained.
    figures = {1: (5, 3, 2, 20, 125, 10.4), 2: (9, 3, 2, 40, 253, 9.6), 3: (4, 2, 1, 20, 128, 9.4)}
    for user_id, own in figures.items():
        await database.write(
            sqlite3.Connection.execute,
            "UPDATE standings SET games = ?, wins = ?, moons = ?, standard_deals = ?,"
            " standard_points = ?, rating_gain = ? WHERE user_id = ?",
            (*own, user_id),
        )
    rows = (await page(order=order)).with_people.rows
    assert [(row.user_id, row.place) for row in rows] == [(1, 1), (2, 1), (3, 3)]
    record = await database.read(statistics, 1, 1)
    assert rows[0].points_per_deal == record.points_per_deal == 6.3


async def test_pages_cover_everyone_once_and_always_hold_the_askers_place(finish, page):
    for winner in range(1, 24, 2):
        await finish([winner, winner + 1], choices={"deals": 1})
    pages = [await page(24, order=Order.WINS, page=number) for number in (0, 1, 99)]
    assert [it.request.page for it in pages] == [0, 1, 2]
    assert sorted(user for it in pages for user in ids(it.with_people)) == list(range(1, 25))
    assert {it.with_people.own.place for it in pages} == {13}


async def test_statistics_sum_up_a_persons_games(finish, database):
    for when, group in enumerate(([1, 2], [1], [2, 1], [1, 2])):
        last = await finish(group, now=when)
    record = await database.read(statistics, 1, 1)
    assert (record.games, record.wins, record.best_streak) == (4, 3, 2)
    assert (record.moons, record.queens, record.games_with_people) == (12, 12, 3)
    assert [game.place for game in record.recent] == [1, 2, 1, 1]
    assert (record.ratings[0], record.ratings[-1]) == (1000, last.rating_changes[0].after)
    assert await database.read(statistics, 2, 1) is None


async def test_forgetting_someone_leaves_other_peoples_results_whole(
    finish, store, database, eraser_at
):
    shared, solo = await finish([1, 2]), await finish([1], place_id=2)
    before = await database.read(statistics, 1, 2)
    await eraser_at().forget(1)
    assert await count_rows(database, "user_id = 1") == 0
    assert await count_rows(database, "name = 'Person 1'") == 0
    assert await database.read(statistics, 1, 2) == before
    assert (await store.load(shared.id)).game == shared.game
    assert await store.load(solo.id) is None


async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(
    finish, database, eraser_at
):
    for place_id in (1, 2, 3):
        await finish([1, 2], place_id=place_id)
    kept = await count_rows(database, "place_id = 1")
    await eraser_at(0).tidy({1})
    await eraser_at(29 * DAY).tidy({1, 3})
    assert await count_rows(database, "place_id = 2") == kept
    await eraser_at(30 * DAY).tidy({1})
    counts = [await count_rows(database, f"place_id = {guild}") for guild in (1, 2, 3)]
    assert counts == [kept, 0, kept]
    assert await count_rows(database, "table_id = 2") == 0


async def test_a_reset_in_many_steps_leaves_other_servers_whole(
    finish, database, eraser_at, monkeypatch
):
    monkeypatch.setattr("engine.store.erasing.steps._ROWS_AT_A_TIME", 2)
    for place_id in (1, 2) * 5:
        await finish([1, 2], place_id=place_id, choices={"deals": 1})
    await eraser_at().reset_standings(1)
    for user_id in (1, 2):
        assert await database.read(statistics, 1, user_id) is None
        assert (await database.read(statistics, 2, user_id)).games == 5
    await eraser_at().forget(1)
    assert await count_rows(database, "user_id = 1") == 0


async def test_a_table_with_no_result_goes_after_thirty_days(store, eraser_at):
    table = await store.insert(dealt_table([1]))
    await store.save(table, attendance.close(table, Stage.ENDED))
    for days, is_kept in ((29, True), (30, False)):
        await eraser_at(days * DAY).tidy({1})
        assert (await store.load(table.id) is not None) == is_kept
