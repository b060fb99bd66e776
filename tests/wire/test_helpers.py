"""The processes that draw and think for `hearts run`."""

import signal

import psutil
import pytest

from tests.wire.waiting import until


def helpers(club):
    found = psutil.Process(club.bot.pid).children()
    return found if len(found) == 2 else None  # on a busy machine, one may be being replaced


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_helpers_end_with_a_bot_that_is_killed(club):
    await club.game()
    found = await until(lambda: helpers(club))
    await club.bot.kill()
    await until(lambda: all(map(has_ended, found)))


@pytest.mark.parametrize("trouble", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "hung"])
async def test_a_game_goes_on_with_its_pictures_and_new_helpers(club, trouble):
    party = await club.game(people=1, players=4)
    old = await until(lambda: helpers(club))
    for helper in old:
        helper.send_signal(trouble)
    await club.finish(party)
    assert party.board.files
    await until(lambda: club.bot.log.count("another takes its place") >= 2)
    await until(lambda: helpers(club))
    assert all(map(has_ended, old))
