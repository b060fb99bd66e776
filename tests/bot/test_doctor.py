import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import doctor as command
from bot.cli import main
from bot.hosting.database_lock import exclusive_lock
from engine.store.file.schema import migrations
from tests.bot import databases
from tests.bot.front_door import APPLICATION_ID, TOKEN


@pytest.fixture
def doctor(door, capsys, monkeypatch):
    monkeypatch.setattr(command, "check_search", lambda: None)  # a compile is slow

    async def run():
        status = await asyncio.to_thread(main, ["doctor"])
        out, err = capsys.readouterr()
        assert TOKEN not in out
        assert err == ""
        return status, out

    return run


async def test_a_first_check_prints_the_invite_link_and_makes_nothing(doctor, home):
    status, report = await doctor()
    assert status == 0
    assert f"client_id={APPLICATION_ID}" in report
    assert list(home.iterdir()) == []


async def test_the_link_for_accounts_is_printed_once_user_install_is_on(doctor, door):
    status, report = await doctor()
    assert (status, "tick User Install" in report, "integration_type" in report) == (0, True, False)
    door.application |= {"integration_types_config": {"0": {}, "1": {}}}
    _, report = await doctor()
    assert "tick User Install" not in report
    assert (report.count(f"client_id={APPLICATION_ID}"), "integration_type=1" in report) == (
        2,
        True,
    )


async def test_an_old_database_is_left_as_it_is(doctor, database, home, monkeypatch):
    monkeypatch.setattr(command, "migrations", lambda: [*migrations(), "DROP TABLE facts;"])
    before = database.read_bytes()
    status, report = await doctor()
    assert (status, "upgrades it" in report) == (0, True)
    assert database.read_bytes() == before
    assert list(home.iterdir()) == [database]


async def test_the_check_passes_while_the_bot_is_writing(doctor, database):
    with exclusive_lock(database), closing(sqlite3.connect(database)) as bot:
        bot.execute("INSERT INTO facts VALUES ('note', 'under way')")
        status, report = await doctor()
    assert (status, "intact" in report) == (0, True)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (databases.from_the_future, "newer version"),
        (databases.of_another_program, "another program"),
        (databases.overwritten_with_text, "not a database"),
        (databases.damaged, "damaged"),
        (databases.replaced_by_a_folder, "not a folder"),
    ],
)
async def test_a_bad_database_is_named_and_the_token_still_checked(doctor, database, spoil, words):
    spoil(database)
    status, report = await doctor()
    assert status == 2
    assert words in report
    assert "accepts the token" in report


async def test_an_old_sqlite_is_a_problem(doctor, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    status, report = await doctor()
    assert (status, "PROBLEM  Hearts needs SQLite 3.31" in report) == (2, True)


async def test_a_search_that_cannot_run_is_a_warning_that_says_what_is_lost(doctor, monkeypatch):
    monkeypatch.setattr(command, "check_search", lambda: "compiling failed")
    status, report = await doctor()
    assert status == 0
    assert "warning  The search cannot run, because compiling failed." in report
    assert all(loss in report for loss in ("play as normal", "hints", "reviews"))


async def test_a_read_only_database_is_a_problem(doctor, database, monkeypatch):
    # Root may write to anything, so chmod would not do.
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != database.name)
    status, report = await doctor()
    assert (status, "hearts.db is not writable" in report) == (2, True)


async def test_a_full_disk_is_a_problem(doctor, home, monkeypatch):
    full = shutil.disk_usage(home)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    status, report = await doctor()
    assert (status, "0 MB free" in report) == (2, True)


async def test_without_a_token_the_database_is_still_checked(doctor, door, database, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    status, report = await doctor()
    assert status == 2
    assert "DISCORD_TOKEN is not set" in report
    assert "intact" in report
    assert door.requests == []


async def test_a_refused_token_is_a_problem_and_is_tried_once(doctor, door, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    status, report = await doctor()
    assert (status, "Reset Token" in report) == (2, True)
    assert door.requests == ["/users/@me"]


async def test_an_application_that_sends_clicks_elsewhere_is_a_problem(doctor, door):
    door.application["interactions_endpoint_url"] = door.api_url
    status, report = await doctor()
    assert (status, "Interactions Endpoint URL" in report) == (2, True)


async def test_a_typo_and_a_crash_loop_are_warnings(doctor, door, monkeypatch):
    monkeypatch.setenv("HEARTS_PASE", "2")
    door.identifies_left = 300
    status, report = await doctor()
    assert status == 0
    assert "warning  HEARTS_PASE" in report
    assert "warning  Only 300" in report
