import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.store import Database, UnusableDatabaseError
from engine.store.file import schema
from engine.store.file.backups import Backups
from tests.engine.games import dealt_table


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def upgrade(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        schema.migrate(db, path, [*schema.migrations(), script], Backups(path))


async def test_a_new_database_is_current_and_in_wal_mode(database):
    assert version_of(database.path) == len(schema.migrations())
    assert await database.read(lambda db: db.execute("PRAGMA journal_mode").fetchone()[0]) == "wal"


async def test_a_migration_backs_the_database_up_first(database, store):
    await store.insert(dealt_table([1]))
    await database.close()
    before = version_of(database.path)
    upgrade(database.path, "DELETE FROM seats")
    (backup,) = database.path.with_name("backups").iterdir()
    assert (version_of(backup), version_of(database.path)) == (before, before + 1)
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT count(*) FROM seats").fetchone()[0] == 4


async def test_a_migration_logs_its_progress_and_a_new_database_does_not(tmp_path, caplog):
    caplog.set_level("INFO")
    path = tmp_path / "hearts.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        schema.migrate(db, path, schema.migrations()[:1])
        assert caplog.messages == []
        schema.migrate(db, path, schema.migrations()[:3], Backups(path))
    assert caplog.messages == [
        f"Upgrading the database, after copying it to {tmp_path / 'backups'}",
        "Upgrading to schema 2 of 3",
        "Upgrading to schema 3 of 3",
        "The database is up to date",
    ]


async def test_a_migration_that_fails_changes_nothing(database, store):
    table = await store.insert(dealt_table([1]))
    with pytest.raises(sqlite3.OperationalError):
        upgrade(database.path, "DELETE FROM seats; SELECT * FROM nowhere")
    assert version_of(database.path) == len(schema.migrations())
    assert await store.load(table.id) == table
    assert database.backups.copies() == []


async def test_an_upgrade_with_no_room_for_its_copy_says_so(database, monkeypatch):
    full = shutil.disk_usage(database.path)._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(UnusableDatabaseError, match="not enough space"):
        upgrade(database.path, "DELETE FROM seats")
    assert version_of(database.path) == len(schema.migrations())


async def test_a_database_from_a_newer_version_is_refused(database):
    await database.close()
    upgrade(database.path, "SELECT 1")
    with pytest.raises(UnusableDatabaseError, match="newer version"):
        await Database(database.path).open()


async def test_the_oldest_sqlite_is_taken_and_an_older_one_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 0))
    schema.check_sqlite()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    with pytest.raises(UnusableDatabaseError, match=r"needs SQLite 3\.31"):
        await Database(tmp_path / "hearts.db").open()


async def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")
    content = path.read_bytes()
    with pytest.raises(UnusableDatabaseError, match="another program"):
        await Database(path).open()
    assert path.read_bytes() == content


async def test_a_file_that_is_no_database_is_refused(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("not a database\n" * 20)
    with pytest.raises(UnusableDatabaseError, match="Cannot open"):
        await Database(path).open()
