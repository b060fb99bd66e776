import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.monitor import Monitor


async def test_a_full_disk_refuses_the_move_in_plain_words_and_loses_nothing(club):
    members = club.members(2)
    await club.deal(members, deals=1, passing=False)
    mover = await club.to_play(members)
    hand, moves = mover.panel.cards.keys(), (await club.table()).moves
    # A trigger that needs new pages makes SQLite's own "database or disk is full" certain.
    await club.services.database._writer.executescript(
        "CREATE TABLE ballast (weight);"
        "CREATE TRIGGER heavy AFTER INSERT ON moves"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END;"
        "PRAGMA max_page_count = 1"
    )
    await club.wait(50)
    await mover.move()
    assert "could not save" in mover.panel.text
    assert mover.panel.cards.keys() == hand

    await club.services.database._writer.executescript("DROP TRIGGER heavy")
    await club.wait(20)
    assert (await club.table()).moves == moves
    await club.play(members)


async def test_one_unreadable_table_does_not_stop_the_others(club, caplog):
    ada, ben = club.members(2)
    await club.deal([ada])
    await club.deal([ben], deals=1)
    await club.client.close()
    with closing(sqlite3.connect(club.settings.database)) as db, db:
        db.execute("UPDATE deals SET hands = 'nonsense' WHERE table_id = 1")
    await club.restart()
    assert "no longer open" in (await ada.tap(ada.panel, "Refresh")).text
    await ben.tap(ben.panel, "Refresh")
    await club.play([ben])
    assert "Deal" in (await ada.start()).labels
    assert [it.getMessage() for it in caplog.records if it.levelname == "ERROR"] == [
        "Table 1 is unreadable (UnreadableError) and set aside"
    ]
    caplog.clear()


def zero_the_moves(path):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'").fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


async def health(club):
    monitor = Monitor()
    monitor.client = club.client
    return await monitor._is_database_healthy()


@pytest.mark.parametrize("first", ["a tap", "forget"])
async def test_a_damaged_page_sets_its_table_aside_and_tells_the_truth(club, caplog, first):
    ada, ben = club.members(2)
    await club.deal([ada])
    await club.client.close()
    zero_the_moves(club.settings.database)
    await club.restart()
    if first == "a tap":
        assert "saved game is damaged" in (await ada.tap(ada.panel, "Refresh")).text
        assert f"<@{ada.id}>\n⚠️ This game of Hearts cannot go on" in club.public()[-1].text
        assert club.boards == []
        assert "no seat" in (await ada.command("hearts hand")).text
        assert "Deal" in (await ada.start()).labels
    assert "is erased" in (await ada.tap(await ada.command("hearts forget"), "Erase")).text
    await club.wait(120, step=10)
    errors = [it for it in caplog.records if it.levelname == "ERROR"]
    expected = ["is damaged", "The daily backup", "Table 1 is unreadable"]
    assert all(words in it.getMessage() for words, it in zip(expected, errors, strict=True))
    assert not any(it.exc_info for it in errors)
    query = "SELECT * FROM seats WHERE user_id IS NOT NULL"
    assert not await club.services.database.read(lambda db: db.execute(query).fetchall())
    assert not await health(club)
    await club.restart()
    assert not await health(club)

    await ben.tap(await ben.start(), "Deal")  # its first move meets the same page
    assert any("cannot go on" in it.text for it in ben.private)
    assert f"<@{ben.id}>" in club.public()[-1].text
    caplog.clear()


async def test_a_database_that_has_been_mended_is_healthy_again(club):
    await club.services.database.write(
        lambda db: db.execute("INSERT INTO facts VALUES ('damaged', 1)")
    )
    await club.restart()
    assert await health(club)


async def test_a_backup_taken_mid_game_is_restored_and_played_on(club, tmp_path, monkeypatch):
    (ada,) = members = club.members(1)
    await club.deal(members, deals=1)
    await club.play(members, until=lambda: "trick 3" in ada.panel.text)
    hand = ada.panel.cards.keys()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEARTS_DATABASE", str(club.settings.database))
    assert main(["backup", "copy.db"]) == 0
    await ada.move()

    await club.restart(database=tmp_path / "copy.db")
    assert (await ada.tap(ada.panel, "Refresh")).cards.keys() == hand
    await club.play(members)
    assert "Ada__ · won" in (await ada.command("leaderboard")).text
