"""A challenge through the real process: killed at its close, and where the bot is no member."""

import os
import signal
import sqlite3
from contextlib import closing

from tests.wire import audit
from tests.wire.challengers import Contest
from tests.wire.waiting import until


async def opened(club, people, **place):
    contest = Contest(club.discord, people, **place)
    await contest.start(lambda: audit.challenges_in(club.bot.database, contest.channel), deals=1)
    return contest


async def pass_the_close(club):
    await club.bot.kill()
    with closing(sqlite3.connect(club.bot.database)) as db, db:
        db.execute("UPDATE challenges SET closes_at = opened_at + 1")
        db.execute("UPDATE posts SET tokens = NULL")  # they would have expired
    await club.bot.start()


async def test_a_kill_as_the_ending_lands_does_not_repeat_it(club):
    contest = await opened(club, 3)
    killed = []

    def kill_at_the_ending(message):
        if "Challenge over" in message.text and not killed:
            killed.append(os.kill(club.bot.pid, signal.SIGKILL))

    club.discord.on_show.append(kill_at_the_ending)
    await contest.play(contest.opener)
    await pass_the_close(club)
    await until(lambda: killed, seconds=200)  # par may have the search to compile
    await club.bot.kill()
    await club.bot.start()
    await until(lambda: len(contest.messages) == 1)
    assert len(contest.endings) == 1


async def test_in_a_group_dm_it_closes_on_time_and_ends_at_the_next_tap(club):
    contest = await opened(club, 3, has_bot=False)
    ada, ben, _ = contest.players
    (message,) = contest.messages
    assert "no reminder" in message.text
    await contest.play(ada)
    await until(lambda: "1 of 1 deal" in message.text)
    await pass_the_close(club)
    is_over = lambda: audit.challenges_in(club.bot.database, contest.channel)[0].outcome  # noqa: E731
    await until(is_over, seconds=200)
    assert not contest.endings
    assert await ben.press("Play", message)
    await until(lambda: contest.endings and contest.messages == contest.endings)
    assert contest.endings[0] is not message
    assert ben.panel is None
    assert not [it for it in club.discord.requests if it.channel is contest.channel and it.as_bot]
