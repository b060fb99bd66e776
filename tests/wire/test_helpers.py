"""The processes that draw and think for `hearts run`."""

import psutil

from tests.wire.waiting import until


def helpers(club):
    found = psutil.Process(club.bot.pid).children()
    assert len(found) == 2
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_helpers_end_with_a_bot_that_is_killed(club):
    await club.game()
    found = helpers(club)
    await club.bot.kill()
    await until(lambda: all(map(has_ended, found)))


async def test_a_game_goes_on_with_its_pictures_after_the_helpers_die(club):
    party = await club.game(people=1, players=4)
    for helper in helpers(club):
        helper.kill()
    await club.finish(party)
    assert party.board.files
    assert club.bot.log.count("A helper process ended") == 2
