"""Time in which nobody could click is held against nobody, and a clock runs out in the end."""

import pytest

from engine.tables import Maker, Stage
from tests.end_to_end.hands import LONG_CLUBS
from tests.end_to_end.test_clocks import DAY, HOUR, seconds_left


@pytest.fixture
def set_calendar(club):
    """Return a function that moves the bot's calendar and not the event loop's clock."""

    def move(seconds):
        club.calendar_offset += seconds

    return move


async def fill_disk(club, is_full):
    await club.services.database._writer.execute(f"PRAGMA query_only = {int(is_full)}")


async def missed_turns(club):
    table = await club.table()
    return sum(it.maker is Maker.COMPUTER and it.seat < table.founders for it in table.moves)


@pytest.mark.parametrize("people", [1, 2])
async def test_a_long_gateway_outage_closes_nothing(club, people):
    members = club.members(people)
    await club.deal(members)
    await club.member("Mo").start()
    with club.env.time_context():
        await club.client.on_shard_disconnect(0)
    await club.wait(25 * HOUR, step=HOUR)
    with club.env.time_context():
        await club.client.on_shard_resumed(0)
    await club.wait(100, step=50)
    assert [(await club.table(it)).stage for it in (1, 2)] == [Stage.PLAYING, Stage.LOBBY]
    assert not await missed_turns(club)
    await club.wait(DAY + HOUR, step=HOUR)
    assert (await club.table()).stage is Stage.ABANDONED


@pytest.mark.parametrize("is_tapping", [True, False])
async def test_a_day_of_full_disk_closes_nothing(club, is_tapping):
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    await fill_disk(club, True)
    for _ in range(25):
        await club.wait(HOUR)
        if is_tapping:
            await ada.move()
            assert "could not save" in ada.panel.text
    await fill_disk(club, False)
    await club.wait(20 * HOUR, step=HOUR)
    assert (await club.table()).stage is Stage.PLAYING
    await club.wait(5 * HOUR, step=HOUR)
    assert (await club.table()).stage is Stage.ABANDONED


async def test_taps_count_when_the_disk_takes_small_writes_but_no_move(club):
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    await club.services.database._writer.executescript(
        "CREATE TABLE ballast (weight);"
        "CREATE TRIGGER heavy AFTER INSERT ON moves"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END;"
        "PRAGMA max_page_count = 1"
    )
    for _ in range(10):
        await club.wait(5 * HOUR, step=HOUR)
        await ada.move()
        assert "could not save" in ada.panel.text


@pytest.mark.parametrize("jump", [25 * HOUR, -HOUR])
async def test_a_sleep_or_a_clock_that_is_set_costs_no_turn(set_calendar, club, jump):
    await club.deal(club.members(2))
    await club.wait(20)
    set_calendar(jump)
    await club.wait(90, step=10)
    assert (await club.table()).stage is Stage.PLAYING
    assert not await missed_turns(club)
    await club.wait(90, step=10)
    assert await missed_turns(club) >= 2


@pytest.mark.parametrize("pace", [1])
@pytest.mark.parametrize("restarts", [False, True])
async def test_computers_play_on_when_the_clock_is_set_back(set_calendar, club, stacked, restarts):
    stacked(*LONG_CLUBS)
    members = club.members(1)
    club.env._advancing = True  # or the click would wait for the computers
    await club.deal(members, passing=False)
    assert not (await club.table()).moves
    set_calendar(-HOUR)
    if restarts:
        await club.restart()
    await club.wait(5, step=1)
    assert len((await club.table()).moves) == 3


async def test_the_hosts_two_minutes_do_not_grow_when_the_clock_is_set_back(set_calendar, club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    set_calendar(-HOUR)
    await club.wait(121)
    await ben.tap(board, "Deal")
    assert ben.panel.is_passing


@pytest.mark.parametrize("is_killed", [False, True])
async def test_a_slow_clock_runs_out_through_frequent_restarts(club, monkeypatch, is_killed):
    await club.deal(club.members(2), speed="slow")
    for _ in range(2):
        await club.wait(10 * HOUR, step=HOUR)
        if is_killed:  # which leaves no note of when it stopped
            monkeypatch.setattr(club.client.app, "_context", None)
        await club.restart(down_for=60)
    await club.wait(4 * HOUR - 60)
    assert not await missed_turns(club)
    await club.wait(HOUR + 60 if is_killed else 70)
    assert await missed_turns(club) >= 2


@pytest.mark.parametrize(("used", "left"), [(20 * HOUR, 4 * HOUR), (DAY - 30, 600)])
async def test_a_slow_turn_gets_back_what_it_lost_or_ten_minutes(club, used, left):
    ada, _ = members = club.members(2)
    await club.deal(members, speed="slow")
    await club.wait(used)
    await club.restart(down_for=3 * DAY)
    assert seconds_left(club, await ada.tap(ada.panel, "Refresh")) == pytest.approx(left, abs=5)


async def test_a_connection_that_keeps_dropping_cannot_hold_a_clock_for_ever(club):
    await club.deal(club.members(2), speed="fast")
    for _ in range(12):
        await club.wait(15)
        with club.env.time_context():
            await club.client.on_shard_disconnect(0)
        await club.wait(1)
        with club.env.time_context():
            await club.client.on_shard_resumed(0)
    assert await missed_turns(club) >= 2


async def test_restarts_in_a_slow_turns_last_minutes_cannot_hold_it_for_ever(club):
    await club.deal(club.members(2), speed="slow")
    await club.wait(DAY - 300)
    for _ in range(6):
        await club.restart()
        await club.wait(480, step=120)
    assert await missed_turns(club) >= 2


async def test_computers_play_on_in_downtime_while_someone_is_away(club):
    ada, _ = members = club.members(2)
    await club.deal(members, speed="fast")
    while "(away)" not in club.board.text:
        await ada.move() or await club.wait(21, step=7)
    with club.env.time_context():
        club.services.tables.downtime.begin("a rate limit")
    await club.wait(310, step=62)
    assert await ada.move()
    assert await ada.move()
