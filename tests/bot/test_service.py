import asyncio
import socket
import sqlite3
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from unittest.mock import AsyncMock

import aiohttp
import discord
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot import Settings, service
from bot.connection import identifies
from bot.errors import SetupError
from bot.hosting.database_lock import exclusive_lock
from engine.store import Database
from engine.tables import StorageError
from tests.bot import databases


async def refusal(**settings):
    with pytest.raises(SetupError) as caught:
        await asyncio.wait_for(service.serve(Settings(**settings)), 60)
    return caught.value


@asynccontextmanager
async def serving(**settings):
    task = asyncio.create_task(service.serve(Settings(**settings)))
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def get(port, page, status):
    """Return a page as soon as it has the status."""
    async with asyncio.timeout(60), aiohttp.ClientSession() as session:
        while True:
            with suppress(aiohttp.ClientConnectionError):
                async with session.get(f"http://127.0.0.1:{port}{page}") as response:
                    if response.status == status:
                        return await (response.json() if page == "/health" else response.text())
            await asyncio.sleep(0.05)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (databases.from_the_future, "newer version"),
        (databases.of_another_program, "another program"),
        (databases.overwritten_with_text, "not a database"),
    ],
)
async def test_an_unusable_database_is_refused_before_any_request(door, database, spoil, words):
    spoil(database)
    assert words in str(await refusal())
    assert door.requests == []


async def test_an_old_sqlite_is_refused_before_anything_is_made(door, home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    assert "needs SQLite 3.31" in str(await refusal())
    assert (door.requests, list(home.iterdir())) == ([], [])


async def test_a_damaged_database_is_sent_to_the_doctor(door, database):
    databases.damaged(database, "open_tables")  # which a start must read
    assert "hearts doctor" in str(await refusal())


@pytest.mark.parametrize("other_path", ["hearts.db", "link.db", "here/hearts.db"])
def test_a_database_in_use_is_refused_by_any_path(database, other_path, monkeypatch):
    monkeypatch.setattr("bot.hosting.database_lock.TIMEOUT_SECONDS", 0)
    Path("link.db").symlink_to(database)
    Path("here").symlink_to(database.parent)
    second = exclusive_lock(Path(other_path))
    with exclusive_lock(database), pytest.raises(SetupError, match="already running"), second:
        pass


def test_a_hard_link_cannot_slip_past_the_lock(database):
    databases.hard_linked(database)
    with pytest.raises(SetupError, match="hard link"), exclusive_lock(database):
        pass


async def test_a_discord_that_cannot_be_reached_takes_one_line(door, port):
    error = await refusal(api_url=f"http://127.0.0.1:{port}/api/v10")
    assert str(error).startswith("Cannot reach Discord at 127.0.0.1 (no connection).")
    assert (error.exit_status, "\n" in str(error)) == (1, False)


async def test_a_start_survives_a_stumble_at_each_step(door):
    door.failures = {"/gateway/bot": [503], "/oauth2/applications/@me": [None, None, 503]}
    async with serving():
        await asyncio.wait_for(door.identified.wait(), 60)
    assert not any(door.failures.values())


async def test_a_token_that_the_gateway_refuses_is_explained(door):
    door.close_code = 4004
    error = await refusal()
    assert (error.exit_status, "Reset Token" in str(error)) == (2, True)


async def test_a_loop_of_lost_sessions_stops_before_the_identifies_run_out(door, monkeypatch):
    monkeypatch.setattr(identifies, "_USUAL_TOTAL", 8)
    monkeypatch.setattr(discord.Client, "before_identify_hook", AsyncMock())  # it sleeps
    door.ends_sessions = True
    error = await refusal()
    assert (error.exit_status, "keeps ending" in str(error)) == (1, True)
    assert door.identifies == 4


async def test_a_taken_port_is_refused_before_any_request(door):
    assert "HEARTS_METRICS_PORT" in str(await refusal(metrics_port=door.port))
    assert door.requests == []


async def test_health_and_metrics_follow_the_bot(door, port, monkeypatch):
    async def refuse(*_):
        raise StorageError

    async with serving(metrics_port=port):
        health = await get(port, "/health", 200)
        assert health == {"ok": True, "discord": True, "database": True, "tables": 0}

        families = text_string_to_metric_families(await get(port, "/metrics", 200))
        values = {sample.name: sample.value for family in families for sample in family.samples}
        assert values["hearts_connected"] == 1
        assert values["hearts_tables_open"] == values["hearts_response_seconds_count"] == 0
        assert values["hearts_edits_waiting"] <= values["hearts_requests_waiting"]
        assert values["hearts_request_slots_in_use"] <= values["hearts_request_slots"]
        assert values["hearts_errors_total"] == 1  # the stand-in refuses to list emojis

        monkeypatch.setattr(Database, "write", refuse)
        assert (await get(port, "/health", 503))["database"] is False


async def test_a_bot_that_waits_out_a_crash_loop_is_not_healthy(door, port):
    door.identifies_left = 0
    async with serving(metrics_port=port):
        assert (await get(port, "/health", 503))["discord"] is False
    assert not door.identified.is_set()


def test_the_pages_are_off_and_on_loopback_by_default(home):
    settings = Settings(discord_token="x")
    assert (settings.metrics_port, settings.metrics_host) == (None, "127.0.0.1")
