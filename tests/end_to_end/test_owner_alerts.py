import shutil
from types import SimpleNamespace

import pytest

from bot.connection import bans
from engine.store.file.backups import Backups
from engine.tables.running.capacity import ALWAYS_ROOM_FOR

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def owner(club, monkeypatch):
    """SimCord's application is owned by its own bot, and has no way to name another."""
    member = club.member("Olga")
    application = SimpleNamespace(team=None, owner=member, user_integration_config=None)
    monkeypatch.setattr(type(club.client), "application", application)
    return member


def leave_free(monkeypatch, megabytes):
    usage = shutil.disk_usage(".")._replace(free=megabytes << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


async def test_a_full_disk_is_told_once_until_it_has_been_mended(club, owner, monkeypatch):
    leave_free(monkeypatch, 90)
    await club.skip(3 * HOUR)
    await club.restart()
    await club.skip(HOUR)
    (alert,) = owner.dms
    assert "90 MB" in alert.text
    for megabytes, alerts in ((150, 1), (90, 1), (500, 1), (90, 2)):
        leave_free(monkeypatch, megabytes)
        await club.skip(HOUR)
        assert len(owner.dms) == alerts


async def test_failing_backups_are_told_once(club, owner, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Backups, "make", refuse)
    monkeypatch.setattr("bot.hosting.daily_backups.log.error", lambda *_: None)
    await club.skip(DAY + 2 * HOUR)
    (alert,) = owner.dms
    assert "Permission denied" in alert.text


async def test_damage_is_told_once_and_not_again_as_a_failed_backup(club, owner, monkeypatch):
    for module in ("bot.hosting.daily_backups", "engine.store.file.database"):
        monkeypatch.setattr(f"{module}.log.error", lambda *_: None)
    with club.env._bot_scope():
        club.services.database._report_damage()
    await club.skip(DAY + 2 * HOUR)
    (alert,) = owner.dms
    assert "hearts restore" in alert.text


@pytest.mark.parametrize("other_settings", [{"table_limit": 1}])
async def test_refused_tables_are_told_once_however_many(club, owner):
    for member in club.members(4):
        await member.start()
    (alert,) = owner.dms
    assert "HEARTS_TABLE_LIMIT" in alert.text


async def test_a_machine_that_falls_behind_is_not_told_to_raise_its_limit(club, owner, monkeypatch):
    monkeypatch.setattr(club.services.seating.capacity, "_is_behind", lambda: True)
    for number in range(ALWAYS_ROOM_FOR + 2):
        await club.member(f"Host{number}").start(private=True)
    (alert,) = owner.dms
    assert "falling behind with 20 in play" in alert.text
    assert "HEARTS_TABLE_LIMIT" not in alert.text


@pytest.mark.parametrize("other_settings", [{"table_limit": 1, "owner_alerts": False}])
async def test_they_can_be_switched_off(club, owner):
    ada, ben = club.members(2)
    await ada.start()
    assert not (await ben.start()).labels
    assert not owner.dms


async def test_a_ban_that_ended_while_the_bot_was_down_is_told_once(club, owner):
    with club.env._bot_scope():
        await club.services.database.write(bans.remember, 600)
    await club.restart(down_for=700)
    await club.restart()
    (alert,) = owner.dms
    assert "600 seconds" in alert.text


async def test_an_alert_that_discord_refuses_is_told_once_it_can_be(club, owner, monkeypatch):
    leave_free(monkeypatch, 90)
    dm = f"/channels/{owner.actor.user.dm_channel.id}/messages"
    club.env.inject_error("POST", dm, status=403, code=50278, times=1)
    await club.skip(HOUR + 60)
    assert not owner.dms
    await club.skip(4 * HOUR)
    assert len(owner.dms) == 1
