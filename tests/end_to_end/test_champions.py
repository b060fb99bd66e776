from dataclasses import replace
from datetime import timedelta

from engine.store.standings.titles import FEWEST_RATED_GAMES
from tests.end_to_end.test_erasing import dump, forget
from tests.engine.games import SUIT_EACH, dealt_table, played_out

DAY = 24 * 3600


async def store_wins(club, winner, loser, times, days_ago=0):
    now, store = club.env.now().timestamp() - days_ago * DAY, club.services.tables.storage
    for _ in range(times):
        table = dealt_table([winner, loser], now, SUIT_EACH, club.guild.id, deals=4, passing=False)
        table = replace(await store.insert(table), dealer=lambda _: SUIT_EACH)
        await store.save(table, played_out(table, now))


def seconds_to_next_month(club):
    now = club.env.now()
    return ((now.replace(day=1) + timedelta(days=32)).replace(day=2) - now).total_seconds()


async def test_a_month_goes_neither_to_luck_nor_to_volume_and_is_announced_once(club):
    ada, lucky, busy = club.members(3)
    mo, news = club.member("Mo", manage_guild=True), club.guild.create_text_channel("news")
    await mo.command("hearts-admin champions", channel=news)
    await store_wins(club, lucky.id, 1, FEWEST_RATED_GAMES - 1)
    await store_wins(club, busy.id, 2, 9)
    await store_wins(club, ada.id, busy.id, FEWEST_RATED_GAMES)
    assert "Nobody has a title" in (await ada.command("hearts champions")).text

    await club.restart(down_for=seconds_to_next_month(club))
    await club.wait(2)
    await club.restart()
    await club.wait(7200, step=3600)
    (announcement,) = club.public(news)
    assert f"<@{ada.id}> is the Hearts champion of" in announcement.text
    assert "👑" in (await ada.command("hearts stats")).text
    last_month = await ada.command("leaderboard", period="last_month")
    assert "won 9 of 14" in last_month.text
    assert "No game" in (await ada.command("leaderboard", period="month")).text
    assert "👑" in (await ada.tap(last_month, "Hall of fame")).text

    await forget(ada)
    await club.restart()
    assert "Nobody has a title" in (await busy.command("hearts champions")).text
    assert str(ada.id) not in dump(club)


async def test_a_month_that_ends_while_the_bot_runs_gets_its_champion(club):
    (ada,) = club.members(1)
    await store_wins(club, ada.id, 1, FEWEST_RATED_GAMES)
    await club.wait(seconds_to_next_month(club) + DAY, step=DAY)
    assert "👑" in (await ada.command("hearts champions")).text


async def test_last_week_keeps_its_games_and_the_rating_gained_in_it(club):
    (ada,) = club.members(1)
    await store_wins(club, ada.id, 1, 2, days_ago=7)
    before = (await ada.command("leaderboard", period="last_week")).text
    await store_wins(club, 1, ada.id, 3)
    assert "won 2 of 2" in before
    assert (await ada.command("leaderboard", period="last_week")).text == before


async def test_stats_show_the_wins_against_each_level(club):
    members = club.members(1)
    await club.deal(members, deals=1, players=6, computers="beginner")
    await club.play(members)
    table = await club.table()
    won = int(table.game.totals[0] == min(table.game.totals))
    assert f"Beginner computers · won {won} of 1" in (await members[0].command("hearts stats")).text
