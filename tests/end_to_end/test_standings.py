import re
import sqlite3
from contextlib import closing

import pytest

from engine.store.standings.leaderboard import PAGE_SIZE
from tests.engine.games import dealt_table, played_out


async def store_game(club, user_ids, **choices):
    """Put a finished game in the database without the time it takes to click through one."""
    now, store = club.env.now().timestamp(), club.services.tables.storage
    table = await store.insert(dealt_table(user_ids, now, place_id=club.guild.id, **choices))
    return await store.save(table, played_out(table, now))


async def test_a_rated_game_shows_each_change_and_reaches_the_leaderboard_and_stats(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members, players=6, deals=4)
    await club.play(members)
    changes = dict(re.findall(r"(Ada|Ben) · .*\n-# Rating (\d+)\? \([+−]\d+\)", board.text))
    assert sum(map(int, changes.values())) == 2000
    leaderboard = (await ada.command("leaderboard")).text
    assert f"Ben · **{changes['Ben']}?**" in leaderboard
    stats = await ada.command("hearts stats", player=ben.actor.user)
    assert f"Rating **{changes['Ben']}** (provisional)" in stats.text
    assert "Ben" in stats.message.attachments[0]["description"]


async def test_the_leaderboard_pages_sorts_and_always_shows_your_own_place(club):
    ada, ben = club.members(2)
    for user_id in range(1, PAGE_SIZE + 3):
        await store_game(club, [user_id], deals=1)
    await store_game(club, [ada.id], deals=1, players=2)
    await store_game(club, [ben.id, 1], deals=1)
    board = await ada.command("leaderboard", sort="points")
    assert board.text.index("Between people") < board.text.index("Against computers")
    assert re.search(r"On another page\n.*__Ada__", board.text)
    assert "Your" not in board.text
    await ada.tap(board, "Next")
    assert "2 of 2" in board.labels
    assert "On another page" not in board.text
    assert "__Ada__" in board.text
    await ada.choose(board, "Sort by", "moons")
    await ada.choose(board, "Period", "week")
    assert "This week · by moons" in board.text

    copy = await ben.choose(board, "Sort by", "wins")
    assert copy.message.is_ephemeral
    assert "__Ben__" in copy.text
    assert "by moons" in board.text


async def test_only_a_private_leaderboard_says_your_place(club):
    ada, ben = club.members(2)
    for user_id in (*range(1, PAGE_SIZE + 1), ada.id, ben.id):
        await store_game(club, [user_id], deals=1)
    board = await ada.command("leaderboard")
    assert "Your place" not in (await ada.choose(board, "Sort by", "points")).text
    copy = await ben.choose(board, "Sort by", "points")
    assert "Your place" in copy.text
    assert "Your place" in (await ben.choose(copy, "Period", "week")).text


async def test_an_empty_week_or_month_says_which_it_is(club):
    (ada,) = club.members(1)
    await store_game(club, [ada.id], deals=1)
    await club.wait(32 * 24 * 3600, step=24 * 3600)
    for period in ("week", "month"):
        board = await ada.command("leaderboard", period=period)
        assert f"No game has finished this {period}." in board.text


async def test_namesakes_and_the_nameless_are_listed_with_their_usernames(club):
    members = [club.member(name) for name in ("Sam", "Sam", "\u3164")]
    await store_game(club, [member.id for member in members], deals=1)
    for member in members:
        board = await member.command("leaderboard")
    first, second, blank = (f"user{member.id}" for member in members)
    for name in (f" Sam ({first}) ·", f" Sam ({second}) ·", f" __{blank}__ ·"):
        assert name in board.text


async def test_a_namesake_on_another_page_is_told_apart_too(club):
    sam, other = club.member("Sam"), club.member("sam")
    for user_id in (*range(1, PAGE_SIZE), sam.id, other.id):
        await store_game(club, [user_id], deals=1)
    await other.command("hearts stats")
    board = await sam.command("leaderboard", sort="points")
    assert f"Sam (user{sam.id})" in board.text
    assert "sam" not in board.text


@pytest.mark.parametrize("command", ["leaderboard", "hearts stats", "hearts daily"])
async def test_asking_brings_a_listed_name_up_to_date_and_lists_nobody_new(club, command):
    ada, ben = club.members(2)
    await store_game(club, [ada.id], deals=1)
    await ada.command(command)
    await ben.command(command)
    with closing(sqlite3.connect(club.settings.database)) as db:
        assert db.execute("SELECT name FROM members").fetchall() == [("Ada",)]


async def test_a_name_that_cannot_be_saved_does_not_stop_the_leaderboard(club):
    (ada,) = club.members(1)
    await store_game(club, [ada.id], deals=1)
    await club.services.database._writer.executescript("PRAGMA query_only = ON")
    assert f"Person {ada.id}" in (await ada.command("leaderboard")).text
    await club.services.database._writer.executescript("PRAGMA query_only = OFF")


async def test_the_best_rating_is_the_best_of_however_many_games(club):
    (ada,) = club.members(1)
    await store_game(club, [ada.id], deals=1)
    ratings = [1000, 1400, *range(1300, 1000, -1)]
    with closing(sqlite3.connect(club.settings.database)) as db, db:
        db.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, 0, 4, 1, 1, 0, 1, ?, ?, 0, 1)",
            [
                (100 + at, ada.id, club.guild.id, at, *ratings[at : at + 2])
                for at in range(len(ratings) - 1)
            ],
        )
    stats = await ada.command("hearts stats")
    assert "best 1400" in stats.text
    said = stats.message.attachments[0]["description"]
    assert "over 301 rated games. It began at 1000 and is now 1001. Best 1400" in said


async def test_stats_of_a_newcomer_say_how_to_begin(club):
    assert "has not finished a game" in (await club.member("Ada").command("hearts stats")).text


async def test_a_manager_resets_the_standings_after_a_confirmation(club):
    ada, manager = club.member("Ada"), club.member("Mo", manage_guild=True)
    await store_game(club, [ada.id], deals=1)
    await manager.tap(await manager.command("hearts-admin reset"), "Cancel")
    question = await manager.command("hearts-admin reset")
    assert "Manage Server" in (await ada.press(await ada.start(), "hearts:reset")).text
    assert " of 1" in (await ada.command("leaderboard")).text
    await manager.tap(question, "Reset")
    assert "No game has finished" in (await ada.command("leaderboard")).text


async def test_a_servers_defaults_shape_new_tables_unless_players_choose_otherwise(club):
    ada, ben = club.members(2)
    manager = club.member("Mo", manage_guild=True)
    screen = await manager.command("hearts-admin defaults")
    await manager.choose(screen, "Speed", "slow")
    assert "shortened" in str(screen.selects["Length"])
    await manager.choose(screen, "Add variations", "omnibus")
    await ada.start()
    await ben.start(omnibus=False, target=60)
    first, second = (await club.table(1)).setup, (await club.table(2)).setup
    assert (first.speed, first.rules.omnibus, first.rules.deals) == ("slow", True, 4)
    assert (second.rules.omnibus, second.rules.deals, second.rules.target) == (False, None, 60)
    await club.member("Cy").start(speed="fast")
    assert (await club.table(3)).setup.rules.deals is None
    await manager.tap(screen, "Back to the standard game")
    assert "Omnibus" not in (await manager.start()).text
