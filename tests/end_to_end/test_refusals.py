"""When Discord says no, the bot does what it still can and tells whoever can mend it."""

import json
import logging
from types import SimpleNamespace

import pytest

from tests.end_to_end.test_standings import store_game

HOUR = 3600
BOARD_EDIT = "/channels/*/messages/*"


def warnings(caplog):
    own = (it for it in caplog.records if it.name.startswith("cogs"))
    return [it.getMessage() for it in own if it.levelno == logging.WARNING]


def refuse_dms(club, members, code, status=403):
    for member in members:
        path = f"/channels/{member.actor.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=status, code=code, times=None)


def dms_tried(club, members):
    paths = (f"/channels/{member.actor.user.dm_channel.id}/messages" for member in members)
    return sum(len(club.requests("POST", path)) for path in paths)


async def test_pictures_come_back_some_time_after_one_was_refused(club):
    (ada,) = members = club.members(1)
    board = await club.deal(members)
    club.env.inject_error("PATCH", BOARD_EDIT, status=400, code=400001)
    await ada.move()
    await ada.move()
    assert "trick 2" in board.text
    assert not board.message.attachments
    await club.wait(1000, step=100)
    await ada.move()
    assert board.message.attachments


@pytest.mark.parametrize(("status", "code"), [(400, 400001), (400, 50035), (403, 50013)])
async def test_stats_go_without_a_refused_chart(club, status, code):
    ada, ben = club.members(2)
    await store_game(club, [ada.id, ben.id], deals=4)
    assert (await ada.command("hearts stats")).message.attachments
    club.env.inject_error("POST", "/interactions/*", status=status, code=code)
    stats = await ada.command("hearts stats")
    assert "Rating **" in stats.text
    assert not stats.message.attachments
    assert not stats.message.is_ephemeral


async def test_a_replay_goes_without_a_refused_picture_and_explains_a_refused_record(club):
    (ada,) = members = club.members(1)
    board = await club.deal(members, deals=1, players=6)
    await club.play(members)
    replay = await ada.tap(board, "Replay")
    for label, words in (("Next", "trick 1 of 8"), ("Record", "cannot attach files")):
        club.env.inject_error("POST", "/interactions/*", status=400, code=400001)
        answer = await ada.tap(replay, label)
        assert words in answer.text
        assert not answer.message.attachments


async def test_a_refusal_of_all_dms_blames_nobody_and_slow_games_use_nudges(club, caplog):
    ada, ben, cy = members = club.members(3)
    refuse_dms(club, members, 20026)
    await club.deal([ada, ben], speed="slow")
    await club.deal([cy.at(club.guild.create_text_channel("alone"))])
    assert dms_tried(club, [cy]) == 0
    assert sorted(it.message.ping_user_ids for it in club.nudges) == [[ada.id], [ben.id]]
    assert "cannot DM you" not in ada.panel.text + ben.panel.text
    preferences = await ada.command("hearts preferences")
    assert "DMs: on" in preferences.labels
    assert "not letting me DM anyone" in preferences.text
    (warning,) = warnings(caplog)
    assert "20026" in warning

    club.env.backend.faults.clear()
    await club.wait(HOUR + 1)
    await ada.move()
    assert not [dm for dm in ben.dms if dm.message.content], "a second alert for one turn"
    await ben.move()
    assert "Your turn" in (await club.to_play([ada, ben])).dms[-1].message.content


async def test_preferences_say_that_dms_are_closed_and_the_notes_advice_reopens_them(club):
    (ada,) = members = club.members(1)
    refuse_dms(club, members, 50007)
    await club.deal(members)
    assert "`/hearts preferences` and tap **DMs: try again**" in ada.panel.text
    await club.restart()
    screen = await ada.command("hearts preferences")
    assert "(closed)" in screen.text
    club.env.backend.faults.clear()
    await ada.tap(screen, "DMs: try again")
    assert "DMs: on" in screen.labels
    assert len(ada.dms) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50001), (400, 200000)])
async def test_another_refusal_of_a_dm_is_not_taken_for_closed_dms(club, status, code):
    ada, _ = members = club.members(2)
    refuse_dms(club, [ada], code, status)
    await club.deal(members, speed="slow")
    assert dms_tried(club, [ada]) == 1
    assert [it.message.ping_user_ids for it in club.nudges] == [[ada.id]]
    assert "cannot DM you" not in ada.panel.text
    assert "DMs: on" in (await ada.command("hearts preferences")).labels


@pytest.mark.parametrize(("code", "words"), [(160005, "thread is locked"), (200000, "refusing")])
async def test_a_refusal_that_no_permission_would_mend_names_none(club, code, words):
    (ada,) = members = club.members(1)
    await club.deal(members)
    path = f"/channels/{club.channel.id}/*"
    club.env.inject_error("*", path, status=400, code=code, times=None)
    await ada.move()
    assert words in ada.panel.text
    assert "Send Messages" not in ada.panel.text


async def test_nobody_loses_a_turn_to_an_hours_wait_and_the_clock_runs_after_it(club, monkeypatch):
    ada, _ = members = club.members(2)
    board = await club.deal(members)
    refused = []

    async def body(encoding):
        return json.dumps({"retry_after": HOUR, "global": True})

    async def too_many(route, *, raise_for_status, **_):
        refused.append(route)
        headers = {"Via": "1.1 google", "content-type": "application/json"}
        await raise_for_status(SimpleNamespace(status=429, reason="", headers=headers, text=body))

    with monkeypatch.context() as patch:
        patch.setattr(club.client.http, "request", too_many)
        await ada.move()
        await club.wait(HOUR - 60, step=60)
    assert len(refused) == 1
    assert (await club.table()).game.deal.to_pass == (1,)
    await club.wait(70, step=10)
    assert "Waiting for Ben to pass" in board.text
    await club.wait(130, step=10)
    assert not (await club.table()).game.deal.to_pass
