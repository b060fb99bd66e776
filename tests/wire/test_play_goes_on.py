"""Bans, shards, stopping and Discord's own limits, against the real process."""

import asyncio
import signal
import socket
from contextlib import suppress

import aiohttp
import pytest

from tests.wire import audit
from tests.wire.club import open_club
from tests.wire.players import Party, boards_in
from tests.wire.server import LocalDiscord, Throttle, Trouble
from tests.wire.waiting import until

HOUR = 3600


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def health_in_a_ban(port):
    async with asyncio.timeout(45), aiohttp.ClientSession() as session:
        while True:
            with suppress(aiohttp.ClientConnectionError):
                async with session.get(f"http://127.0.0.1:{port}/health") as response:
                    if "rate_limit_seconds" in (report := await response.json()):
                        return response.status, report["rate_limit_seconds"]
            await asyncio.sleep(0.05)


@pytest.mark.parametrize("met", ["in play", "at a start"])
async def test_a_ban_shows_and_is_sat_out_through_a_restart(tmp_path, port, met):
    async with open_club(tmp_path, metrics_port=port) as club:
        party = await club.game()
        club.discord.faults.throttle = Throttle(HOUR, is_ban=True)
        if met == "in play":
            (mover,) = party.to_move()
            mover.click(mover.offers()[0]).was_hindered = True
        else:
            await club.bot.stop()
            await club.bot.launch()
        assert await health_in_a_ban(port) == (503, pytest.approx(HOUR, abs=60))
        await club.bot.stop()
        asked = len(club.discord.requests)
        await club.bot.launch()
        assert await health_in_a_ban(port) == (503, pytest.approx(HOUR, abs=120))
        status, report = await club.bot.command("doctor")
        assert (status, "refuses this bot's requests" in report) == (2, True)
        assert len(club.discord.requests) == asked


async def test_a_start_goes_on_by_itself_when_a_ban_ends(tmp_path):
    def ban(discord):
        discord.faults.throttle = Throttle(3, is_ban=True)

    async with open_club(tmp_path, prepare=ban) as club:
        assert sum(request.status == 429 for request in club.discord.requests) == 1
        await club.game()


async def test_a_shard_that_is_down_stops_its_own_clocks_and_no_others(tmp_path):
    async with open_club(tmp_path, shards=2) as club:
        discord, down = club.discord, club.discord.shards[1]
        await until(lambda: "Ready" in club.bot.log)
        cut_off, connected = [
            await club.game(channel=discord.add_channel(discord.add_guild(shard)), speed="fast")
            for shard in (1, 0)
        ]
        down.is_down = True
        await down.drop(can_resume=True)
        await until(lambda: club.plays(connected))
        assert club.plays(cut_off) == []
        down.is_down = False
        await until(lambda: down.is_connected)
        await club.play(cut_off)
        assert club.stored(cut_off).time_lost > club.stored(connected).time_lost + 10


async def test_sigterm_while_people_click_logs_no_error(club):
    parties = await asyncio.gather(*(club.game() for _ in range(3)))
    club.discord.faults.plan(Trouble.SLOW, "edit_message", parties[0].channel)
    await club.play(parties[0])
    club.bot.signal(signal.SIGTERM)
    while club.bot.is_running:
        for player in (player for party in parties for player in party.players):
            player.click(player.panel.button("Refresh")).was_hindered = True
        await asyncio.sleep(0.005)
    assert await club.bot.exit_status() == 0
    assert "Unclosed" not in club.bot.log


async def test_an_old_board_whose_deletion_a_restart_cut_off_is_deleted_after_it(club):
    party = await club.game(players=6)
    club.discord.faults.plan(Trouble.ERROR_503, "delete_message", party.channel, times=999)
    for _ in range(6):
        club.discord.chat(party.host.user, party.channel)
    await party.play_out()
    await until(lambda: club.posted(party).is_final)
    assert len(boards_in(party.channel)) == 2
    await club.bot.stop()
    club.discord.faults.clear()
    await club.bot.start()
    await until(lambda: not audit.bad_boards(club.discord, club.bot.database, [club.stored(party)]))


async def test_the_entry_point_command_is_kept_when_activities_are_on(tmp_path):
    async with open_club(tmp_path, prepare=LocalDiscord.switch_activities_on) as club:
        assert club.discord.commands["launch"]["handler"] == 2
        await until(lambda: "Activities switched on" in club.bot.log)
        await club.deal(Party.of(2, club.discord))
