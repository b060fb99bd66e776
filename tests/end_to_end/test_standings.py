import re

from engine.store.leaderboard import PAGE_SIZE
from tests.engine.games import dealt_table, played_out


async def store_game(club, user_ids, **choices):
    """Put a finished game in the database without the time it takes to click through one."""
    now, store = club.env.now().timestamp(), club.client.tables.storage
    table = await store.insert(dealt_table(user_ids, now, guild_id=club.guild.id, **choices))
    return await store.save(table, played_out(table, now))


async def test_a_rated_game_shows_each_change_and_reaches_the_leaderboard_and_stats(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members, players=6, deals=4)
    await club.play(members)
    changes = dict(re.findall(r"(Ada|Ben) · .* rating (\d+)\? \([+−]\d+\)", board.text))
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
    assert re.search(rf"Your place\n.*__Person {ada.id}__", board.text)
    await ada.tap(board, "Next")
    assert "2 of 2" in board.labels
    assert "Your place" not in board.text
    assert f"__Person {ada.id}__" in board.text
    await ada.choose(board, "Sort by", "moons")
    await ada.choose(board, "Period", "week")
    assert "This week · by moons" in board.text

    copy = await ben.choose(board, "Sort by", "wins")
    assert copy.message.is_ephemeral
    assert f"__Person {ben.id}__" in copy.text
    assert "by moons" in board.text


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
    await manager.choose(screen, "Add variations", "omnibus")
    await ada.start()
    await ben.start(omnibus=False, target=60)
    first, second = (await club.table(1)).setup, (await club.table(2)).setup
    assert (first.speed, first.rules.omnibus, first.rules.deals) == ("slow", True, 4)
    assert (second.rules.omnibus, second.rules.deals, second.rules.target) == (False, None, 60)
    await manager.tap(screen, "Back to the standard game")
    assert "Omnibus" not in (await manager.start()).text
