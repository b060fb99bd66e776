"""The real process, against a stand-in for Discord."""

import asyncio
import signal
import sys
from asyncio.subprocess import PIPE

import discord
import pytest
from yarl import URL

from bot.hosting.stop_signal import StopSignal
from tests.bot.front_door import APPLICATION_ID, TOKEN

PATIENCE = 60


@pytest.fixture
async def launch(door):
    processes = []

    async def run():
        command = (sys.executable, "-m", "bot", "run")
        processes.append(await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE))
        return processes[-1]

    yield run
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.communicate()


@pytest.fixture
def stop_signal():
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGINT)}
    yield StopSignal()
    for number, handler in handlers.items():
        signal.signal(number, handler)


async def ending(process):
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert b"Traceback" not in errors
    return process.returncode, errors.decode()


async def invite_link(process):
    return URL((await asyncio.wait_for(process.stdout.readline(), PATIENCE)).split()[-1].decode())


async def test_the_bot_invites_connects_runs_alone_and_stops_cleanly(launch, door, monkeypatch):
    monkeypatch.setenv("HEARTS_LOG_LEVEL", "debug")
    bot = await launch()
    link = (await invite_link(bot)).query
    granted = {name for name, is_on in discord.Permissions(int(link["permissions"])) if is_on}
    assert granted == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
        "create_public_threads",
    }
    assert (link["client_id"], link["scope"]) == (str(APPLICATION_ID), "bot applications.commands")
    await asyncio.wait_for(door.identified.wait(), PATIENCE)

    status, errors = await ending(await launch())
    assert (status, "already running" in errors) == (2, True)

    bot.terminate()
    status, log = await ending(bot)
    assert (status, "Stopping" in log) == (0, True)
    assert not any(word in log for word in (TOKEN, "voice", "ERROR"))


async def test_ctrl_c_ends_the_wait_after_a_crash_loop(launch, door):
    door.identifies_left = 0
    bot = await launch()
    async with asyncio.timeout(PATIENCE):
        while b"waits 3600 s" not in await bot.stderr.readline():
            assert not bot.stderr.at_eof()
    bot.send_signal(signal.SIGINT)
    assert (await ending(bot))[0] == 0
    assert not door.identified.is_set()


@pytest.mark.parametrize("token", ["", "stale"])
async def test_a_missing_or_refused_token_gets_a_few_plain_lines(launch, token, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    status, errors = await ending(await launch())
    assert (status, "Reset Token" in errors) == (2, True)
    assert len(errors.splitlines()) <= 5


def test_a_signal_that_comes_before_the_loop_stops_the_start(stop_signal):
    steps = []

    async def work():
        steps.append("started")

    signal.raise_signal(signal.SIGTERM)
    asyncio.run(stop_signal.interrupt(work()))
    assert steps == []


@pytest.mark.parametrize("is_windows", [False, True])
def test_a_second_signal_does_not_cut_the_drain_short(stop_signal, is_windows, monkeypatch):
    steps = []

    def unsupported(*_):
        raise NotImplementedError

    async def work():
        try:
            signal.raise_signal(signal.SIGTERM)
            await asyncio.sleep(PATIENCE)
            steps.append("ran on")
        finally:
            signal.raise_signal(signal.SIGINT)
            await asyncio.sleep(0.01)
            steps.append("drained")

    if is_windows:
        monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", unsupported)
    asyncio.run(stop_signal.interrupt(work()))
    assert steps == ["drained"]
