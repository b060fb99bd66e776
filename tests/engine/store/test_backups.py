import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.store.file import copying, facts
from engine.store.file.backups import Backups, DamagedCopyError, NoRoomError, Reason
from tests.bot import databases

DAY = 24 * 3600
NOW = 1_800_000_000


@pytest.fixture
async def backups(database, finish):
    await finish([1, 2])
    return database.backups


def make(backups, days_ago=0, reason=Reason.DAILY, **more):
    with closing(copying.connect_to(backups.database)) as source:
        return backups.make(source, reason, NOW - days_ago * DAY, **more)


def paths(backups):
    return [copy.path for copy in backups.copies()]


@pytest.fixture
def disk(backups, monkeypatch):
    """Return a function that gives the disk room for the games and so many copies."""
    usage = shutil.disk_usage(backups.database)._replace(total=50 * 2**20)

    def hold(copies):
        size = backups.copies()[0].path.stat().st_size

        def disk_usage(_):
            used = sum(it.stat().st_size for it in backups.folder.iterdir())
            return usage._replace(free=10 * 2**20 + copies * size - used)

        monkeypatch.setattr(shutil, "disk_usage", disk_usage)

    return hold


async def test_old_copies_go_only_once_a_newer_one_has_been_checked(backups):
    earlier_release = backups.database.with_name("hearts.db.schema-1.backup")
    shutil.copy(make(backups, 40, Reason.UPGRADE), earlier_release)
    os.utime(earlier_release, (NOW - 90 * DAY,) * 2)
    make(backups, 30, Reason.REPLACED)
    backups.tidy(NOW)
    assert len(paths(backups)) == 3
    old = make(backups, 20)
    backups.tidy(NOW)
    assert paths(backups) == [old]
    recent = [make(backups, 13.9), make(backups, 0)]
    backups.tidy(NOW)
    assert paths(backups) == recent


async def test_nothing_is_deleted_that_a_host_or_another_database_made(backups, tmp_path):
    own = make(backups, 30)
    (tmp_path / "other").mkdir()
    other = Backups(shutil.copy(own, tmp_path / "other" / "hearts.db"), backups.folder)
    names = ("Mon.db", "hearts-2020-01-01-040000.db", f"{own.name}.keep", f"keep-{own.name}")
    kept = {make(other, 30), *(shutil.copy2(own, backups.folder / name) for name in names)}
    kept.add(make(backups))
    backups.tidy(NOW)
    assert set(backups.folder.iterdir()) == kept


async def test_copies_in_the_default_folder_still_expire_once_the_folder_is_moved(
    backups, tmp_path
):
    old, moved = make(backups, 30), Backups(backups.database, tmp_path / "elsewhere")
    assert make(moved).parent == moved.folder
    moved.tidy(NOW)
    assert not old.exists()


async def test_short_of_room_the_oldest_go_and_the_newest_never_does(backups, disk):
    copies = [make(backups, days) for days in (3, 2, 1)]
    disk(3)
    copies.append(make(backups))
    assert paths(backups) == copies[1:]
    disk(1)
    with pytest.raises(NoRoomError, match="not enough space"):
        make(backups)
    assert paths(backups) == copies[1:]
    disk(0)
    backups.tidy(NOW)
    assert paths(backups) == copies[3:]


async def test_a_copy_of_nothing_outdates_no_copy_of_something(backups, database):
    old = make(backups, 30)
    for name in ("tables", "sqlite_sequence", "people", "servers"):
        await database.write(lambda db, name=name: db.execute(f"DELETE FROM {name}"))
    make(backups, 20)
    newest = make(backups)
    backups.tidy(NOW)
    assert paths(backups) == [old, newest]


async def test_a_damaged_or_interrupted_copy_leaves_nothing(backups, database):
    with pytest.raises(InterruptedError):
        make(backups, should_stop=lambda: True)
    await database.close()
    databases.damaged(database.path, "standings")
    with pytest.raises(DamagedCopyError):
        make(backups)
    assert list(backups.folder.iterdir()) == []


async def test_a_copy_that_a_crash_left_unfinished_is_removed(backups):
    whole = make(backups, 1)
    whole.rename(f"{whole}.partial")
    backups.tidy(NOW)
    assert list(backups.folder.iterdir()) == []


async def test_moves_between_its_steps_neither_restart_a_copy_nor_get_into_it(
    backups, tmp_path, monkeypatch
):
    monkeypatch.setattr(copying, "_PAGES_A_STEP", 5)
    shares = []

    def write(share):
        shares.append(share)
        databases.execute(backups.database, f"REPLACE INTO facts VALUES ('note', {share})")
        assert shares == sorted(set(shares))

    with closing(copying.connect_to(backups.database)) as source:
        copying.write_copy(source, tmp_path / "copy.db", write)
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert (len(shares) > 2, facts.get(copy, "note")) == (True, None)
