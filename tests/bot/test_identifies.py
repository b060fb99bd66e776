import asyncio
from bisect import bisect
from datetime import timedelta
from unittest.mock import AsyncMock

import discord
import pytest

from bot.connection.identifies import DAY_SECONDS, Allowance, seconds_to_wait, wait_and_count
from engine.store import Database

UNTOUCHED = Allowance(total=1000, remaining=1000, seconds_to_reset=0)


@pytest.fixture
def sleep(monkeypatch):
    monkeypatch.setattr(asyncio, "sleep", AsyncMock())
    return asyncio.sleep


async def start(path, shards):
    database = Database(path)
    await database.open()
    await wait_and_count(database, UNTOUCHED, shards)
    await database.close()


@pytest.mark.parametrize("shards", [1, 4])
def test_a_hundred_quick_restarts_cost_no_delay(shards):
    spent = 100 * shards
    assert seconds_to_wait(Allowance(1000, 1000 - spent, 80_000), shards, spent) == 0


@pytest.mark.parametrize("shards", [1, 3, 16])
def test_an_endless_crash_loop_stays_within_the_limit_on_its_own_count(shards):
    now, starts, busiest_day = 0, [], 0
    while now < 3 * DAY_SECONDS:
        spent = shards * (len(starts) - bisect(starts, now - DAY_SECONDS))
        busiest_day = max(busiest_day, spent)
        now += 1 + seconds_to_wait(UNTOUCHED, shards, spent)
        starts.append(now)
    assert 500 < busiest_day < 950


def test_discords_count_holds_back_a_bot_whose_database_is_new_each_time():
    assert seconds_to_wait(Allowance(1000, 400, 80_000), shards=1, counted_here=0) == 216


def test_the_last_few_identifies_are_kept_until_discord_resets_the_count():
    assert seconds_to_wait(Allowance(1000, 10, 5000), shards=1, counted_here=0) == 5000


async def test_starts_are_remembered_by_the_next_process_for_a_day(database, sleep, monkeypatch):
    for _ in range(5):
        await start(database, shards=100)
    assert sleep.await_count == 0
    await start(database, shards=100)
    assert sleep.await_count == 1

    tomorrow = discord.utils.utcnow() + timedelta(days=1, seconds=1)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: tomorrow)
    await start(database, shards=100)
    assert sleep.await_count == 1


async def test_a_database_that_fails_does_not_stop_the_start(database, sleep):
    await wait_and_count(Database(database), Allowance(1000, 400, 80_000), shards=1)
    sleep.assert_awaited_once_with(216)
