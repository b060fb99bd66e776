import re
import sqlite3
from contextlib import closing

import pytest

from engine.store.erasing import steps
from engine.tables import Stage, StorageError
from tests.end_to_end.hands import LATE_MOON, LONG_CLUBS


def dump(club):
    with closing(sqlite3.connect(club.settings.database)) as db:
        return "\n".join(db.iterdump())


async def forget(member):
    return await member.tap(await member.command("hearts forget"), "Erase")


async def test_forget_erases_a_person_after_a_confirmation_and_the_game_goes_on(club):
    ada, ben = members = club.members(2)
    await club.deal(members, deals=1, players=6)
    await club.play(members)
    await club.deal(members, deals=1, players=6)
    await ada.move()
    await club.deal([ada.at(club.guild.create_text_channel("solo"))])
    await ada.tap(await ada.command("hearts forget"), "Cancel")
    assert str(ada.id) in dump(club)

    await forget(ada)
    assert "Former player" in club.board.text
    await club.play([ben])
    assert str(ada.id) not in dump(club)
    assert "Ada" not in dump(club)
    assert (await club.table(2)).stage is Stage.FINISHED
    leaderboard = (await ben.command("leaderboard")).text
    assert re.search(r"Ben.* won \d of 2", leaderboard)
    assert "Ada" not in leaderboard


async def test_a_forgotten_name_is_gone_from_the_files_themselves(club):
    members = [club.member("Zebulon")]
    await club.deal(members, deals=1, players=6)
    await club.play(members)
    await forget(members[0])
    files = list(club.settings.database.parent.glob("hearts.db*"))
    assert len(files) > 1
    assert not [file.name for file in files if b"Zebulon" in file.read_bytes()]


async def test_a_table_still_in_memory_does_not_write_a_forgotten_person_back(club):
    ada, ben = members = club.members(2)
    await club.deal(members)
    await club.wait(70, step=10)  # their nudges must be deleted, and the seats told of that
    club.env.inject_error("*", "/channels/*", status=500, times=None)
    await ada.command("hearts end")
    await ben.tap(ben.panel, "End the game")
    await forget(ada)
    club.env.backend.faults.clear()
    await club.wait(180, step=30)
    assert not club.nudges
    assert "Game over" in club.board.text
    assert "Ada" not in dump(club) + club.board.text
    assert str(ada.id) not in dump(club)


async def test_unfinished_games_alone_are_deleted_and_their_boards_closed(club):
    (ada,) = members = club.members(1)
    board = await club.deal(members)
    await ada.move()
    await ada.command("hearts daily")
    lobby = await ada.at(club.guild.create_text_channel("other")).start()
    await forget(ada)
    await club.wait(60)
    assert not re.findall(r'INSERT INTO "(tables|seats|deals|moves|people)"', dump(club))
    assert "Game over" in board.text
    assert lobby.labels == ["New game"]
    assert len(club.client.app.timekeeper) == len(club.services.tables) == 0


async def test_a_moderator_who_ended_a_game_is_forgotten_there_too(club):
    ada, mo = club.member("Ada"), club.member("Morwenna", manage_messages=True)
    await club.deal([ada])
    await mo.tap(await mo.command("hearts end"), "End it")
    assert "Morwenna" in dump(club)
    await forget(mo)
    assert "Morwenna" not in dump(club)
    assert str(mo.id) not in dump(club)
    assert "ended early by a moderator" in (await ada.tap(ada.panel, "Refresh")).text


async def test_forgetting_someone_changes_nothing_in_anothers_result(club, stacked):
    stacked(*LONG_CLUBS)
    ada, ben, cy = club.members(3)
    board = await club.deal([ben, ada], passing=False, deals=1, speed="fast")
    await cy.tap(board, "Join")
    # Ada takes far fewer points than Ben, but a computer makes half her moves.
    for trick in range(12):
        await club.play([ben, cy], until=lambda: ada.panel.enabled)
        await (club.wait(21, step=7) if trick % 2 == 0 else ada.move())
    await club.play([ben, cy])
    before = ben.panel.text
    assert "Ada · **1** · last, for missing play" in before
    for member in (ada, cy):
        await forget(member)
    after = (await ben.tap(ben.panel, "Refresh")).text
    assert re.sub(r"Former player( \d| \(\d\))?", "?", after) == re.sub("Ada|Cy", "?", before)


async def test_a_latecomer_forgotten_mid_game_does_not_become_a_computer(club):
    ada, ben = club.members(2)
    board = await club.deal([ada], players=2)
    await ben.tap(board, "Join")
    await forget(ben)
    await club.restart()
    assert "Former player" in club.board.text + (await ada.tap(ada.panel, "Refresh")).text
    assert "🤖" not in club.board.text


async def test_taking_a_forgotten_seat_late_inherits_no_win(club, stacked):
    stacked(*LATE_MOON)
    ada, ben, di, eve, cy = club.members(5)
    board = await club.deal([ada, ben, di, eve], passing=False, deals=1)
    await club.play([ada, ben, di, eve], until=lambda: "trick 11" in ben.panel.text)
    await ada.move()  # so that no computer moves for the empty seat
    await forget(ada)
    # Nobody could join until the next deal, which this one stands for.
    await club.services.database.write(lambda db: db.execute("UPDATE tables SET shut_in_deal = 0"))
    await club.restart()
    for member in (ben, di, eve):
        await member.tap(member.panel, "Refresh")
    await cy.press(board, "hearts:join:1")
    assert (await club.table()).seat_of(cy.id) == 0
    await club.play([ben, cy, di, eve])
    assert (await club.table()).game.winners == (0,)
    assert "Cy · won 0 of 1" in (await ben.command("leaderboard")).text


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("command", "label", "step"),
    [
        ("hearts forget", "Erase", "unname"),
        ("hearts forget", "Erase", "person_step"),
        ("hearts-admin reset", "Reset", "standings_step"),
    ],
)
async def test_erasing_that_is_cut_off_finishes_by_itself(
    club, monkeypatch, command, label, step, restarts
):
    mo = club.member("Morwenna", manage_guild=True)
    await club.deal([mo], deals=1, players=6)
    await club.play([mo])

    def stop(*_, **__):
        raise StorageError

    with monkeypatch.context() as patch:
        patch.setattr(steps, step, stop)
        assert "I will finish" in (await mo.tap(await mo.command(command), label)).text
    assert 'INSERT INTO "results"' in dump(club)
    await (club.restart() if restarts else club.wait(31))
    assert not re.findall(r'INSERT INTO "(results|standings|members|erasures)"', dump(club))
    assert ("Morwenna" in dump(club)) == (label == "Reset")
