from contextlib import asynccontextmanager

import pytest
import simcord

from bot import Settings, build
from cogs.delivery.messages.emojis import DRAWINGS
from cogs.leaderboard import Leaderboard
from cogs.words import for_locale
from tests.bot.databases import execute

pytestmark = pytest.mark.usefixtures("home")


def new_client():
    return build(Settings(discord_token="x", pace=0))


@asynccontextmanager
async def running(prepare=None):
    env = simcord.Env(new_client(), shard_count=1)
    for name in DRAWINGS:  # or each test would begin by uploading them
        env.backend.create_application_emoji(name)
    if prepare:
        prepare(env)
    await env.start()
    try:
        yield env
    finally:
        await env.bot.close()
        await env.shutdown()


async def restart(env):
    await env.bot.close()
    await env.restart_bot(new_client())


def syncs(env):
    return sum(it.method == "PUT" and it.path.endswith("/commands") for it in env.http_requests)


async def test_commands_are_synced_only_when_they_have_changed(monkeypatch):
    async with running() as env:
        assert syncs(env) == 1
        await restart(env)
        assert syncs(env) == 1
        monkeypatch.setattr(Leaderboard.leaderboard, "description", "Who is best")
        await restart(env)
        assert syncs(env) == 2


async def test_a_changed_translation_is_synced(monkeypatch):
    async with running() as env:
        german, changed = for_locale("de"), {Leaderboard.leaderboard.description: "Wer führt?"}
        translate = german._translate
        monkeypatch.setattr(german, "_translate", lambda it: changed.get(it) or translate(it))
        await restart(env)
        assert syncs(env) == 2


async def test_a_failed_sync_is_tried_again_until_it_works():
    def fail_twice(env):
        env.inject_error("PUT", "*/commands", status=503, code=0, times=2)

    async with running(fail_twice) as env:
        assert env.bot.is_ready()
        for _ in range(6):
            await env.advance_time(5)
        assert syncs(env) == 3


async def test_commands_work_when_the_sync_cannot_be_noted_on_disk(database):
    execute(
        database,
        "CREATE TRIGGER refuse BEFORE INSERT ON facts BEGIN SELECT RAISE(FAIL, 'disk full'); END",
    )
    async with running() as env:
        guild = env.create_guild()
        channel, ada = guild.create_text_channel("cards"), guild.add_member(env.create_user("Ada"))
        await ada.slash(channel, "hearts start")
        assert len(env.bot.app.timekeeper) == 1
