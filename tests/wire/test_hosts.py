"""What a manager and the bot's owner are told, with Discord's rate limits enforced."""

from contextlib import suppress

import psutil

from tests.wire.club import open_club
from tests.wire.server import Permission
from tests.wire.server.faults import Throttle
from tests.wire.waiting import until


def owners_dms(discord):
    return [it.text for it in discord.dm_of(discord.owner).seen_by(discord.owner)]


async def test_the_check_passes_no_rate_limit_and_reads_the_channels_own(tmp_path):
    async with open_club(tmp_path, pace=1) as club:
        discord = club.discord
        channel, ada = discord.add_channel(), discord.add_user("Ada")
        ada.permissions |= Permission.MANAGE_SERVER
        asked = discord.command(ada, channel, "hearts-admin check")
        await until(lambda: asked.original and "✅" in asked.original.text)
        assert "Hearts works here" in asked.original.text
        assert "by Discord's headers: 5" in asked.original.text
        assert [it for it in discord.channels.values() if it.seen_by()] == []
        assert [it.is_archived for it in discord.channels.values() if it.parent_id] == [True]


async def test_the_owner_hears_of_a_ban_once_it_is_over(club):
    discord = club.discord
    party = await club.game()
    discord.faults.throttle = Throttle(4, lambda it: it.as_bot, is_global=True)
    await club.play(party, cards=2)
    (alert,) = await until(lambda: owners_dms(discord))
    assert "refused my requests" in alert


async def test_the_owner_hears_once_of_a_helper_that_keeps_dying(club):
    def kill_helpers():
        for helper in psutil.Process(club.bot.pid).children():
            with suppress(psutil.NoSuchProcess):
                helper.kill()
        return owners_dms(club.discord)

    await until(kill_helpers)
    await until(lambda: club.bot.log.count("by itself") == 2 or not kill_helpers())
    (alert,) = owners_dms(club.discord)
    assert "helper process keeps failing" in alert


async def test_a_check_that_is_cut_off_is_cleared_up_after_the_next_start(tmp_path):
    async with open_club(tmp_path, pace=1) as club:
        discord = club.discord
        channel, ada = discord.add_channel(), discord.add_user("Ada")
        ada.permissions |= Permission.MANAGE_SERVER
        discord.faults.throttle = Throttle(30, lambda it: it.action == "edit_message")
        discord.command(ada, channel, "hearts-admin check")
        await until(lambda: any(it.status == 429 for it in discord.requests))
        await club.bot.kill()
        assert channel.seen_by()
        await club.bot.start()
        await until(lambda: not channel.seen_by())


async def test_the_check_asks_to_be_added_to_a_private_thread(club):
    discord = club.discord
    thread = discord.add_channel(parent=discord.add_channel(), is_private=True)
    ada = discord.add_user("Ada")
    ada.permissions |= Permission.MANAGE_SERVER
    asked = discord.command(ada, thread, "hearts-admin check")
    await until(lambda: asked.original and "✅" in asked.original.text)
    assert "mentions me" in asked.original.text
