import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from tests.bot import databases
from tests.bot.databases import execute


def note(path, text):
    execute(path, f"REPLACE INTO facts VALUES ('note', '{text}')")


def noted(path):
    return execute(path, "SELECT value FROM facts WHERE name = 'note'")[0][0]


def test_a_backup_in_mid_write_holds_what_was_committed_in_one_file(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.execute("INSERT INTO facts VALUES ('note', 'committed')")
        bot.executescript("BEGIN IMMEDIATE; UPDATE facts SET value = 'under way'")
        assert main(["backup", "new/copy.db"]) == 0
        bot.execute("COMMIT")
    assert [path.name for path in Path("new").iterdir()] == ["copy.db"]
    assert (noted("new/copy.db"), noted(database)) == ("committed", "under way")


@pytest.mark.parametrize("folder", ["old", "new/"])
def test_a_folder_gets_a_dated_file(database, folder, capsys):
    Path("old").mkdir()
    assert main(["backup", folder]) == 0
    [copy] = Path(folder).glob("hearts-????-??-??-??????.db")
    assert copy.name in capsys.readouterr().out


def test_a_backup_needs_no_setting_but_the_database(database):
    database.rename("other.db")
    Path(".env").write_text("HEARTS_DATABASE=other.db\nHEARTS_PACE=broken")
    assert main(["backup", "copy.db"]) == 0


def test_an_earlier_backup_is_replaced_and_the_host_told(database, capsys):
    main(["backup", "copy.db"])
    note(database, "later")
    assert main(["backup", "copy.db"]) == 0
    assert noted("copy.db") == "later"
    assert "replacing an earlier backup" in capsys.readouterr().out


@pytest.mark.parametrize(
    "name", ["hearts.db", "new/../hearts.db", "link.db", "hearts.db-wal", "hearts.db.lock"]
)
def test_the_live_database_is_never_written_over(database, name, capsys):
    Path("link.db").symlink_to(database)
    before = database.read_bytes()
    assert main(["backup", name]) == 2
    assert "live database" in capsys.readouterr().err
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    "make_it",
    [databases.overwritten_with_text, databases.of_another_program, Path.touch],
    ids=["text", "another program's", "another bot's"],
)
def test_a_file_that_is_not_a_backup_is_left_alone(database, make_it, capsys):
    precious = Path(shutil.copy(database, "precious"))
    make_it(precious)
    before = precious.read_bytes()
    assert main(["backup", "precious"]) == 2
    assert "is not a Hearts backup" in capsys.readouterr().err
    assert precious.read_bytes() == before


def test_a_damaged_database_does_not_replace_a_good_backup(database, capsys):
    main(["backup", "copy.db"])
    before = Path("copy.db").read_bytes()
    databases.damaged(database)
    assert main(["backup", "copy.db"]) == 2
    assert "damaged" in capsys.readouterr().err
    assert Path("copy.db").read_bytes() == before


def test_a_missing_database_is_reported_and_not_made(home, capsys):
    assert main(["backup", "copy.db"]) == 2
    assert "There is no database" in capsys.readouterr().err
    assert list(home.iterdir()) == []


def test_a_place_that_cannot_be_written_is_reported(database, capsys):
    Path("file").touch()
    assert main(["backup", "file/copy.db"]) == 2
    assert "Cannot write a backup to file/copy.db" in capsys.readouterr().err
