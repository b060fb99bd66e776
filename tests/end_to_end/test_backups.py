"""The daily copies, and who comes back with one."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.monitor import Monitor
from engine.store.file.schema import migrate, migrations
from tests.bot.databases import execute
from tests.end_to_end.test_clocks import DAY, HOUR


@pytest.fixture
def hearts(club, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEARTS_DATABASE", str(club.settings.database))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    async def run(*words):
        status = await asyncio.to_thread(main, words)
        return status, "".join(capsys.readouterr())

    return run


def copies(club):
    return club.services.database.backups.copies()


def holds(path, name):
    return name.encode() in path.read_bytes()


def gauge(club, name):
    monitor = Monitor()
    monitor.client = club.client
    return next(it.samples[0].value for it in monitor.collect() if it.name == name)


def as_schema_4(path):
    later = path.rename(path.with_suffix(".later"))
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        migrate(db, path, migrations()[:4])
        db.execute("ATTACH ? AS later", (str(later),))
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            kept = [it[1] for it in db.execute(f"PRAGMA later.table_info({name})")]
            if not kept:  # the daily deal's, of which these tests have none
                continue
            columns = (it[1] for it in db.execute(f"PRAGMA main.table_info({name})"))
            renamed = (it.replace("guild_id", "place_id") for it in columns)
            values = ", ".join(
                it if it in kept else "NULL" if it in ("tokens", "day") else "0" for it in renamed
            )
            db.execute(f"REPLACE INTO main.{name} SELECT {values} FROM later.{name}")


async def forget(member):
    assert "is erased" in (await member.tap(await member.command("hearts forget"), "Erase")).text


async def test_a_copy_comes_soon_then_daily_and_a_forgotten_name_leaves_them_in_time(club):
    member = club.member("Zebediah")
    await club.deal([member])
    await club.wait(HOUR)
    await club.restart()
    (first,) = copies(club)
    assert holds(first.path, "Zebediah")
    await forget(member)
    await club.wait(15 * DAY, step=DAY)
    assert len(copies(club)) == 14
    assert not any(holds(copy.path, "Zebediah") for copy in copies(club))


async def test_a_failed_backup_shows_until_one_works(club, hearts, tmp_path, caplog):
    shutil.rmtree(tmp_path / "backups")
    (tmp_path / "backups").touch()
    await club.wait(HOUR)
    assert "The daily backup" in caplog.text
    assert gauge(club, "hearts_backup_failing") == 1
    (tmp_path / "backups").unlink()
    assert "PROBLEM  The bot's latest backup failed" in (await hearts("doctor"))[1]
    await club.wait(601)
    assert gauge(club, "hearts_backup_failing") == 0
    assert gauge(club, "hearts_backup_timestamp_seconds") == pytest.approx(copies(club)[0].made_at)
    assert "latest backup failed" not in (await hearts("doctor"))[1]
    caplog.clear()


@pytest.mark.parametrize("replaced", ["whole", "cut short", "of an earlier release"])
async def test_whoever_was_forgotten_since_a_backup_stays_forgotten(club, hearts, replaced):
    database, members = club.settings.database, [club.member("Zebediah"), club.member("Ben")]
    await club.deal(members, deals=1, players=6)
    await club.play(members)
    await club.deal(members)
    assert (await hearts("backup", "copy.db"))[0] == 0
    await forget(members[0])
    await club.client.close()
    if replaced == "cut short":
        database.write_bytes(b"\0" * 4096 + database.read_bytes()[4096:])
    elif replaced == "of an earlier release":
        execute(database, "DELETE FROM facts WHERE name GLOB 'forgotten*'")
        as_schema_4(Path("copy.db"))

    status, said = await hearts("restore", "copy.db")
    assert (status, "Erased again: 1 person" in said) == (0, True)
    assert ("may be back" in said) == (replaced != "whole")
    assert (holds(database, "Zebediah"), holds(database, "Ben")) == (False, True)
    await club.restart()
    assert (await members[1].tap(members[1].panel, "Refresh")).is_passing


async def test_what_someone_played_after_being_forgotten_is_restored(club, hearts, tmp_path):
    member = club.member("Zebediah")
    await club.deal([member])
    await hearts("backup", "before.db")
    await forget(member)
    await club.deal([member])
    await hearts("backup", "after.db")
    await club.client.close()
    for name, is_there in (("before.db", False), ("after.db", True), ("before.db", False)):
        shutil.rmtree(tmp_path / "backups", ignore_errors=True)
        assert (await hearts("restore", name))[0] == 0
        assert holds(club.settings.database, "Zebediah") == is_there
