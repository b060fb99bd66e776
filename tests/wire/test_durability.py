"""What people were shown is on the disk, and what happens to its files loses nothing."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.bot import databases
from tests.wire import audit, disk
from tests.wire.club import open_club
from tests.wire.players import Party
from tests.wire.process import BotProcess
from tests.wire.waiting import until


async def refusal(bot):
    already = len(bot.log)
    await bot.launch()
    assert await bot.exit_status() == 2
    return bot.log[already:]


async def wake(party):
    for player in party.players:
        assert await player.press("Refresh")


async def stops_as_written_over(bot):
    """A file is in pieces while it is written, and whatever reads it just then says so."""
    assert await bot.exit_status() == 2
    assert "was written over" in bot.log
    bot.excuse("is damaged")


def files_with(folder, text):
    return [it.name for it in folder.glob("hearts.db*") if text.encode() in it.read_bytes()]


@pytest.mark.skipif(not disk.IS_AVAILABLE, reason="simulating a power cut needs Linux and cc")
async def test_a_power_cut_takes_back_no_card_that_was_shown(tmp_path):
    power = disk.Disk(tmp_path, can_lose_power=True)
    async with open_club(tmp_path, disk=power) as club:
        witness, party = audit.Witness(club.discord), await club.game(people=4)
        await club.play(party, cards=24)
        await club.catch_up(party)
        await club.bot.kill()
        power.cut_power()
        assert witness.missing_from(club.bot.database) == []
        assert len(club.plays(party)) >= 24
        await club.bot.start()
        await club.finish(party)


async def test_a_start_makes_a_backup_that_one_command_restores_after_a_crash(club, tmp_path):
    party = await club.game(people=4)
    await club.bot.stop()
    await club.bot.start()
    await until(lambda: club.bot.log.count("Backed up") == 2)
    backup = max(tmp_path.glob("backups/*.db"))
    saved = audit.dealt_tables(backup)
    await wake(party)
    await club.play(party, cards=4)
    status, said = await club.bot.command("restore", backup)
    assert (status, "The bot is running" in said) == (2, True)

    await club.bot.kill()
    shutil.copy(backup, club.bot.database)
    assert "hearts restore FILE" in await refusal(club.bot)
    assert str(backup) in (await club.bot.command("restore"))[1]
    assert (await club.bot.command("restore", backup))[0] == 0
    assert audit.dealt_tables(club.bot.database) == saved
    await club.bot.start()
    await wake(party)
    assert club.plays(party) == []
    await club.play(party)


async def test_a_database_cut_to_nothing_is_refused_until_the_host_begins_afresh(club, tmp_path):
    await club.game()
    await club.bot.kill()
    club.bot.database.write_bytes(b"")
    log = (tmp_path / "hearts.db-wal").read_bytes()
    assert "hearts restore --empty" in await refusal(club.bot)
    for command in (["backup", "nightly.db"], ["doctor"]):
        assert (await club.bot.command(*command))[0] == 2
    assert (tmp_path / "hearts.db-wal").read_bytes() == log

    assert (await club.bot.command("restore", "--empty"))[0] == 0
    assert [it.read_bytes() for it in tmp_path.glob("backups/*-wal")] == [log]
    club.discord.commands.clear()
    await club.bot.start()
    await club.game()


@pytest.mark.parametrize("pattern", ["hearts.db*", "hearts.db", "hearts.db-wal"])
async def test_files_deleted_under_a_running_bot_are_written_again(club, tmp_path, pattern):
    party = await club.game(people=4)
    await club.play(party, cards=6)
    await club.catch_up(party)
    plays = club.plays(party)
    for path in tmp_path.glob(pattern):
        path.unlink()
    await until(lambda: club.discord.gateway.identifies == 2)
    assert club.bot.excuse("was deleted while the bot ran") == 1
    assert club.plays(party) == plays
    await wake(party)
    await club.finish(party)
    assert "already running" in await refusal(BotProcess(club.discord, tmp_path))


@pytest.mark.parametrize("put", [shutil.move, shutil.copy])
async def test_a_bot_whose_database_is_swapped_stops_and_mixes_nothing(club, tmp_path, put):
    party = await club.game(people=4)
    assert (await club.bot.command("backup", "copy.db"))[0] == 0
    copy = (tmp_path / "copy.db").read_bytes()
    await club.play(party, cards=4)
    await club.catch_up(party)
    put(tmp_path / "copy.db", club.bot.database)
    if put is shutil.copy:
        await stops_as_written_over(club.bot)
    else:
        assert await club.bot.exit_status() == 2
        (rescued,) = tmp_path.glob("backups/*rescued*")
        assert len(audit.stored_table(rescued, 1).moves) == 4
    assert "hearts restore" in club.bot.log
    assert club.bot.database.read_bytes() == copy


async def test_a_plain_copy_written_over_a_running_bots_database_stops_it(club):
    party = await club.game(people=4)
    await club.bot.stop()
    copy = club.bot.database.read_bytes()
    for _ in range(2):
        await club.bot.start()
        await wake(party)
        await club.bot.stop()
    await club.bot.start()
    club.bot.database.write_bytes(copy)
    await stops_as_written_over(club.bot)


async def test_a_bot_whose_working_folder_is_deleted_goes_on(club, tmp_path, tmp_path_factory):
    party = await club.game(people=4)
    (log,) = tmp_path.glob("*.log")
    kept = log.rename(tmp_path_factory.mktemp("log") / log.name)
    shutil.rmtree(tmp_path)
    await until(lambda: club.discord.gateway.identifies == 2)
    kept.rename(log)
    assert club.bot.excuse("was deleted while the bot ran") == 1
    await wake(party)
    await club.finish(party)


async def test_deleting_the_lock_file_lets_no_second_bot_start(club, tmp_path):
    party = await club.game()
    (tmp_path / "hearts.db.lock").unlink()
    assert "already running" in await refusal(BotProcess(club.discord, tmp_path))
    await club.play(party, cards=2)


async def test_damage_is_found_at_the_start_and_a_game_that_meets_it_says_so(club):
    await club.finish(await club.game(players=6))
    await club.bot.stop()
    databases.damaged(club.bot.database, "standings")
    await club.bot.start()
    await until(lambda: "is damaged" in club.bot.log)

    party = await club.game(players=6)
    panels = [player.panel for player in party.players]

    def notices():
        return [it for it in party.channel.seen_by() if "cannot go on" in it.text]

    while await until(lambda: notices() or party.to_move()) != notices():
        await party.to_move()[0].move()
    await until(lambda: all("cannot go on" in panel.text for panel in panels))
    await until(lambda: len(party.channel.seen_by()) == 1)
    assert all(f"<@{player.user.id}>" in notices()[0].text for player in party.players)
    assert club.bot.excuse("is damaged") == club.bot.excuse("is unreadable") == 1
    assert club.bot.excuse("The daily backup") == 1


async def test_a_name_erased_during_a_backup_leaves_the_files_once_that_ends(club, tmp_path):
    party = Party(club.discord, club.discord.add_channel(), [club.discord.add_user("Zebediah")])
    await club.deal(party, players=4)
    with closing(sqlite3.connect(club.bot.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        question = await party.host.ask("hearts forget")
        assert await party.host.press("Erase my data", question)
        await until(lambda: "is erased" in question.text)
        await asyncio.sleep(1)
    assert await until(lambda: not files_with(tmp_path, "Zebediah"))
