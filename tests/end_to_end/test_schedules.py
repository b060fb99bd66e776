import re
from datetime import UTC, datetime

import pytest

from cogs.ui.message import Message
from engine.store import owed_rows
from tests.end_to_end import challengers
from tests.end_to_end.test_erasing import dump, forget

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def mo(club):
    return club.member("Mo", manage_guild=True, manage_messages=True)


async def schedule(mo, event, seconds_ahead, **options):
    """Set one for some time from now, and return when that is."""
    at = datetime.fromtimestamp((mo.club.now + seconds_ahead) // 60 * 60, UTC)
    when = {"day": f"{at:%A}".lower(), "time": f"{at:%H:%M}", "timezone": "utc"}
    answer = await mo.command("hearts-admin schedule", event=event, **when | options)
    assert f"<t:{round(at.timestamp())}:F>" in answer.text
    return at.timestamp()


async def until(club, moment):
    await club.skip(moment - club.now)


def saying(club, words):
    return [it for it in club.public() if words in it.text]


def server_events(club):
    return list(club.env.backend.get_guild(club.guild.id).scheduled_events.values())


async def test_a_tournament_opens_a_day_ahead_reminds_and_starts_once(club, mo):
    people = club.members(5)
    menu = await mo.command("hearts menu")
    at = await schedule(mo, "tournament", 2 * DAY)
    await until(club, at - DAY - 60)
    assert not saying(club, "Hearts tournament")
    assert f"<t:{round(at)}:F>" in menu.text
    await until(club, at - DAY)
    await club.restart()
    await club.wait(2, step=1)
    (sign_up,) = saying(club, "Hearts tournament")
    assert len(server_events(club)) == 1
    assert "Tournament sign-up" in menu.text
    for member in people[:4]:
        await member.tap(sign_up, "Join")
    await until(club, at - 14 * 60)
    await people[4].tap(sign_up, "Join")
    await club.restart()
    await club.wait(2, step=1)
    assert [len(it.dms) for it in people] == [1, 1, 1, 1, 0]
    assert "starts" in people[0].dms[0].text
    await until(club, at)
    assert len(saying(club, "Round 1 of 3")) == 1


async def test_too_few_entrants_are_offered_one_table(club, mo):
    ada, ben = club.members(2)
    at = await schedule(mo, "tournament", HOUR)
    await club.wait(2, step=1)
    for member in (ada, ben):
        await member.tap(saying(club, "Hearts tournament")[0], "Join")
    await until(club, at + 16 * 60)
    assert "ordinary game" in ada.dms[-1].text
    assert not server_events(club)
    (offer,) = saying(club, "could not start")
    board = await ada.tap(offer, "Play a game")
    assert "Ben is invited" in board.text
    await ben.tap(await ben.tap(offer, "Play a game"), "Join")
    assert "👤 Ben" in board.text


@pytest.mark.parametrize(
    ("event", "words", "hours_late", "posts"),
    [
        ("daily", "Daily deal", 5, 1),
        ("daily", "Daily deal", 7, 0),
        ("daily", "Daily deal", 5 * 24 + 1, 1),
        ("challenge", "Hearts challenge", 48, 1),
        ("challenge", "Hearts challenge", 96, 0),
        ("tournament", "tournament", -2, 1),
        ("tournament", "tournament", 1, 0),
    ],
)
async def test_one_that_was_missed_runs_late_only_if_that_makes_sense(
    club, mo, event, words, hours_late, posts
):
    at = await schedule(mo, event, 23 * HOUR if event == "daily" else 2 * DAY)
    await club.restart(down_for=at + hours_late * HOUR - club.now)
    await club.wait(2, step=1)
    await club.restart()
    await club.wait(2, step=1)
    assert len(saying(club, words)) == posts


async def test_a_post_that_was_stored_or_on_its_way_at_a_kill_comes_once(club, mo):
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=503, code=0, times=3)
    await until(club, await schedule(mo, "daily", HOUR))
    assert not saying(club, "Daily deal")
    await club.restart(down_for=600)
    await club.wait(2, step=1)
    assert len(saying(club, "Daily deal")) == 1

    landed = club.services.owed.draft(Message(content="Daily deal"), 1, channel_id=club.channel.id)
    await club.services.database.write(owed_rows.add, landed._replace(tried_at=club.now))
    await club.restart(down_for=600)
    await club.wait(2, step=1)
    assert len(saying(club, "Daily deal")) == 1


async def test_the_morning_post_gives_yesterdays_result_unless_someone_can_still_play_it(club, mo):
    ada, ben = club.members(2)
    await until(club, (club.now // DAY + 1) * DAY + 20 * HOUR)
    at = await schedule(mo, "daily", 12 * HOUR)
    await challengers.play_deal(ada, await ada.command("hearts daily"))
    await until(club, at)
    first = saying(club, "Daily deal")[-1]
    assert re.search(rf"🥇 <@{ada.id}> · .*point", first.text)
    assert not first.message.ping_user_ids
    await until(club, at + 12 * HOUR)
    await challengers.play_deal(ada, await ada.tap(first, "Play today"))
    await ben.command("hearts daily")
    await until(club, at + DAY)
    second = saying(club, "Daily deal")[-1]
    assert "yet to finish" in second.text
    assert "point" not in second.text


async def test_one_that_nobody_uses_pauses_says_so_and_can_be_resumed(club, mo):
    at = await schedule(mo, "challenge", HOUR)
    for week in range(6):
        await club.restart(down_for=at + 7 * DAY * week - club.now)
        await club.wait(2, step=1)
        if week == 1:
            await club.member("Ada").tap(saying(club, "Hearts challenge")[-1], "Play")
        assert len(saying(club, "is paused")) == (week == 5)
    await club.restart(down_for=7 * DAY)
    await club.wait(2, step=1)
    assert not saying(club, "Hearts challenge")
    assert "Next:" in (await mo.tap(await mo.command("hearts-admin schedule"), "Resume")).text


async def test_a_lost_permission_is_reported_once_and_it_runs_again_when_mended(club, mo):
    at = await schedule(mo, "daily", HOUR)
    await club.deny_bot(send_messages=True)
    await until(club, at + 7 * HOUR)
    await club.restart()
    await club.skip(600)
    (report,) = mo.dms
    assert "**Send Messages**" in report.text
    assert "⚠️" in (await mo.command("hearts-admin schedule")).text
    await club.deny_bot()
    await until(club, at + DAY)
    assert len(saying(club, "Daily deal")) == 1


async def test_a_tournament_waits_for_the_one_in_its_way(club, mo):
    other = await mo.command("hearts tournament")
    await schedule(mo, "tournament", HOUR)
    await club.skip(700)
    assert len(mo.dms) == 1
    await mo.tap(await mo.tap(await mo.tap(other, "Manage"), "Cancel the"), "Call it off")
    await club.skip(300)
    assert saying(club, "with a reminder")
    assert "⚠️" not in (await mo.command("hearts-admin schedule")).text


async def test_it_is_changed_by_taps_or_options_and_a_change_repeats_nothing(club, mo):
    await until(club, (club.now // DAY + 1) * DAY + 7 * HOUR)
    await until(club, await schedule(mo, "daily", HOUR))
    screen = await mo.tap(await mo.command("hearts-admin schedule"), "Change")
    await mo.choose(screen, "Hour", "9")
    await mo.choose(screen, "Minute", "30")
    assert "09:30 `UTC`" in (await mo.tap(screen, "Save")).text
    await club.skip(3 * HOUR)
    assert len(saying(club, "Daily deal")) == 1
    changed = await mo.command("hearts-admin schedule", event="daily", timezone="são paulo")
    assert "09:30 `America/Sao_Paulo`" in changed.text
    await forget(mo)
    assert str(mo.id) not in dump(club)
    assert "Nothing is scheduled" in (await mo.tap(changed, "Remove")).text
    assert "has changed since" in (await mo.tap(screen, "Remove")).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "Nothing is scheduled"),
        ({"time": "8"}, "with `event`"),
        ({"event": "challenge"}, "`day`, `time` and `timezone`"),
        ({"event": "daily", "time": "25:00", "timezone": "UTC"}, "could not read that time"),
        ({"event": "daily", "time": "8", "timezone": "EST"}, "do not know that time zone"),
        ({"event": "daily", "time": "8", "timezone": "../../etc/passwd"}, "do not know"),
    ],
)
async def test_what_is_missing_or_wrong_is_named(club, mo, options, words):
    assert words in (await mo.command("hearts-admin schedule", **options)).text


async def test_time_zones_are_suggested(club, mo):
    found = await mo.actor.autocomplete(club.channel, "hearts-admin schedule", "timezone", "new y")
    assert [it["value"] for it in found] == ["America/New_York"]


async def test_a_new_time_moves_an_open_sign_up_and_a_new_channel_opens_another(club, mo):
    (ada,) = club.members(1)
    await schedule(mo, "tournament", HOUR)
    await club.wait(2, step=1)
    (sign_up,) = saying(club, "Hearts tournament")
    await ada.tap(sign_up, "Join")
    at = await schedule(mo, "tournament", 3 * HOUR)
    await club.wait(2, step=1)
    assert f"<t:{round(at)}:F>" in sign_up.text
    (event,) = server_events(club)
    assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == at
    assert not mo.dms
    other = club.guild.create_text_channel("other")
    await mo.command("hearts-admin schedule", event="tournament", channel=other)
    await club.wait(2, step=1)
    assert f"<t:{round(at)}:F>" in club.public(other)[0].text
    assert "was cancelled" in ada.dms[-1].text


@pytest.mark.parametrize(
    ("event", "words"), [("daily", "Daily deal"), ("challenge", "Hearts chal")]
)
async def test_moving_one_that_has_run_does_not_run_it_again(club, mo, event, words):
    await until(club, (club.now // DAY + 1) * DAY + 5 * HOUR)
    await until(club, await schedule(mo, event, HOUR))
    await mo.command("hearts-admin schedule", event=event, time="21:00")
    await club.skip(16 * HOUR)
    assert len(saying(club, words)) == 1
