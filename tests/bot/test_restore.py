import io
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.errors import SetupError
from bot.hosting import losses
from bot.hosting.database_lock import exclusive_lock
from engine.store.file import write_ahead_log
from engine.store.file.backups import Backups
from tests.bot import databases
from tests.bot.databases import execute
from tests.bot.test_backup import note, noted


@pytest.fixture
def backup(database):
    execute(database, "INSERT INTO people (user_id) VALUES (1)")
    note(database, "earlier")
    assert main(["backup", "copy.db"]) == 0
    note(database, "later")
    return Path("copy.db")


def crash(database):
    """Leave a commit in the -wal file, as a bot that is killed does."""
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("REPLACE INTO facts VALUES ('note', 'last')")
        write_ahead_log.count_commit(db)
        left = {path: path.read_bytes() for path in (database, write_ahead_log.beside(database))}
    for path, content in left.items():
        path.write_bytes(content)


def refusal(database):
    with pytest.raises(SetupError) as caught:
        losses.refuse_unusable(Backups(database))
    return str(caught.value)


def test_a_restore_keeps_what_it_replaces_and_that_can_be_restored(database, backup, capsys):
    crash(database)
    before = backup.read_bytes()
    assert main(["restore", "copy.db"]) == 0
    (kept,) = Path("backups").iterdir()
    assert kept.name in capsys.readouterr().out
    assert (noted(database), backup.read_bytes()) == ("earlier", before)
    assert main(["restore", kept.name]) == 0
    assert noted(database) == "last"


def test_a_backup_can_come_through_a_pipe(database, backup, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(backup.read_bytes())))
    assert main(["restore", "-"]) == 0
    assert noted(database) == "earlier"


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (databases.damaged, "is damaged"),
        (cut_short, "is damaged"),
        (databases.overwritten_with_text, "not a database"),
        (databases.of_another_program, "not a Hearts backup"),
        (databases.from_the_future, "newer version"),
        (lambda path: path.write_bytes(b""), "not a whole"),
        (databases.replaced_by_a_folder, "no file"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(database, backup, spoil, words, capsys):
    spoil(backup)
    before = database.read_bytes()
    assert main(["restore", "copy.db"]) == 2
    assert words in capsys.readouterr().err
    assert database.read_bytes() == before
    assert {it.name for it in Path().iterdir()} <= {"hearts.db", "hearts.db.lock", "copy.db"}


def test_the_live_database_and_another_programs_are_not_replaced(database, backup, capsys):
    assert main(["restore", "hearts.db"]) == 2
    with exclusive_lock(database):
        assert main(["restore", "copy.db"]) == 2
    databases.of_another_program(database)
    assert main(["restore", "copy.db"]) == 2
    said = capsys.readouterr().err
    assert all(it in said for it in ("live database", "is running", "another program"))


@pytest.mark.parametrize("spoil", [databases.overwritten_with_text, Path.unlink])
def test_the_host_is_told_when_nothing_can_say_who_was_forgotten(database, backup, spoil, capsys):
    spoil(database)
    assert main(["restore", "copy.db"]) == 0
    assert "cannot say who has asked to be forgotten" in capsys.readouterr().out
    assert noted(database) == "earlier"


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can chown")
def test_a_restore_by_root_leaves_the_files_to_the_bots_user(database, backup):
    os.chown(database, 10001, 10001)
    assert main(["restore", "copy.db"]) == 0
    assert {it.stat().st_uid for it in (database, Path("backups"))} == {10001}


def test_a_crash_is_no_reason_to_refuse(database):
    crash(database)
    losses.refuse_unusable(Backups(database))
    assert noted(database) == "last"


@pytest.mark.parametrize("is_plain_copy", [False, True])
def test_a_file_copied_over_a_crashed_database_is_not_mixed_with_its_log(
    database, backup, is_plain_copy
):
    if is_plain_copy:
        shutil.copy(database, backup)
        execute(database, "UPDATE commits SET count = count + 5")
    crash(database)
    shutil.copy(backup, database)
    assert "belongs to the file that was there before" in refusal(database)
    assert main(["backup", "other.db"]) == 2
    assert database.read_bytes() == backup.read_bytes()


@pytest.mark.parametrize("lose", [Path.unlink, lambda it: it.write_bytes(b"")])
@pytest.mark.parametrize("trace", ["log", "backups/Mon.db", "hearts.db.schema-1.backup"])
def test_a_lost_database_is_refused_until_the_host_begins_afresh(database, lose, trace):
    if trace == "log":
        crash(database)
    else:
        assert main(["backup", trace]) == 0
    lose(database)
    assert "hearts restore --empty" in refusal(database)
    assert main(["restore", "--empty"]) == 0
    losses.refuse_unusable(Backups(database))


def test_another_databases_backups_do_not_keep_a_new_one_from_starting(database, backup):
    assert main(["backup", "backups/"]) == main(["restore", "copy.db"]) == 0
    losses.refuse_unusable(Backups(Path("second.db")))
    database.unlink()
    assert "is missing" in refusal(database)


def test_a_backup_of_nothing_never_replaces_one_of_something(backup, capsys):
    assert main(["restore", "--empty"]) == 0
    assert main(["backup", "copy.db"]) == 2
    assert "holds nothing" in capsys.readouterr().err
    assert noted(backup) == "earlier"


@pytest.mark.parametrize("target", ["nowhere", "backups"])
def test_a_backups_folder_that_is_a_broken_link_is_named(database, backup, target, capsys):
    Path("backups").symlink_to(target)
    assert (main(["restore"]), main(["restore", "copy.db"])) == (0, 2)
    assert "backups cannot hold backups" in capsys.readouterr().err
    assert noted(database) == "later"


def test_a_database_keeps_its_backups_when_it_becomes_a_link_or_loses_one(database, backup):
    assert main(["restore", "copy.db"]) == 0
    Path("elsewhere").mkdir()
    database.rename("elsewhere/moved.db")
    database.symlink_to("elsewhere/moved.db")
    assert len(Backups(database).copies()) == 1
    database.unlink()
    assert "there are backups" in refusal(database)


def test_bad_piped_input_is_called_the_input_and_leaves_nothing(database, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"nonsense")))
    assert main(["restore", "-"]) == 2
    assert "The input is not a whole Hearts backup" in capsys.readouterr().err
    assert not list(Path().glob("*.piped*"))
