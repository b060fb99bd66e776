"""A button that destroys something acts only on the state it was offered for."""

import pytest

from bot.cli import main
from engine.tables import Stage


async def stage(club, table_id=1):
    return (await club.table(table_id)).stage


@pytest.mark.parametrize("offered", ["in the lobby", "in the game"])
async def test_drop_spares_a_game_that_has_moved_on(club, offered):
    (ada,) = club.members(1)
    board = await ada.start()
    if offered == "in the lobby":
        question = await ada.start()
        await ada.tap(board, "Deal")
    else:
        await ada.tap(board, "Deal")
        question = await ada.start()
        await ada.move()
    assert "out of date" in (await ada.tap(question, "Drop it")).text
    assert await stage(club) is Stage.PLAYING
    assert await club.table(2) is None


@pytest.mark.parametrize(("has_moved", "outcome"), [(False, Stage.ENDED), (True, Stage.PLAYING)])
async def test_a_drop_button_from_the_first_release_goes_by_its_age(club, has_moved, outcome):
    (ada,) = members = club.members(1)
    await club.deal(members)
    await club.wait(5)
    question = await ada.start()
    await club.wait(5)
    if has_moved:
        await ada.move()
    await ada.press(question, "hearts:drop:1:")
    assert await stage(club) is outcome


async def test_a_lobbys_leave_does_nothing_after_the_deal(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    leave = board.button("Leave")["custom_id"]
    await ada.tap(board, "Deal")
    for screen in (ben.panel, board):
        assert "out of date" in (await ben.press(screen, leave)).text
    assert (await club.table()).holds(ben.id)


@pytest.mark.parametrize("is_asked_again", [False, True])
async def test_an_answer_to_a_vote_that_is_over_casts_nothing(club, is_asked_again):
    ada, ben = members = club.members(2)
    await club.deal(members, players=6)
    await ada.command("hearts end")
    answers = [ben.panel.button(label)["custom_id"] for label in ("End the game", "Play on")]
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text)
    if is_asked_again:
        await ada.command("hearts end")
    for answer in answers:
        assert "out of date" in (await ben.press(ben.panel, answer)).text
    votes = [seat.votes_to_end for seat in (await club.table()).seats[:2]]
    assert votes == [is_asked_again, False]


async def test_end_the_game_from_the_first_release_needs_an_open_vote(club):
    ada, ben = members = club.members(2)
    await club.deal(members)
    assert "out of date" in (await ben.press(ben.panel, "hearts:agree:1")).text
    await ada.command("hearts end")
    assert await stage(club) is Stage.PLAYING
    await ben.press(ben.panel, "hearts:agree:1")
    assert await stage(club) is Stage.ENDED


@pytest.mark.parametrize("label", ["End it as moderator", "Put it to the table"])
async def test_a_moderators_question_about_a_lobby_does_not_end_its_game(club, label):
    mo, ben = club.member("Mo", manage_messages=True), club.member("Ben")
    board = await mo.start()
    await ben.tap(board, "Join")
    question = await mo.command("hearts end")
    await mo.tap(board, "Deal")
    assert "out of date" in (await mo.tap(question, label)).text
    assert await stage(club) is Stage.PLAYING
    assert "asked to end" not in board.text


async def test_a_moderators_list_of_lobbies_does_not_end_a_game(club):
    ada, ben = club.members(2)
    mo = club.member("Mo", manage_messages=True)
    board, _ = await ada.start(), await ben.start()
    question = await mo.command("hearts end")
    await ada.tap(board, "Deal")
    assert "out of date" in (await mo.choose(question, "Choose a table to end", "1")).text
    assert await stage(club) is Stage.PLAYING


async def test_old_confirmations_spare_games_played_since(club):
    mo = club.member("Mo", manage_guild=True)
    reset, forget = await mo.command("hearts-admin reset"), await mo.command("hearts forget")
    await club.deal([mo], deals=1, players=6)
    await club.play([mo])
    assert "out of date" in (await mo.tap(reset, "Reset")).text
    assert "out of date" in (await mo.tap(forget, "Erase")).text
    assert " of 1" in (await mo.command("leaderboard")).text
    assert "are reset" in (await mo.press(reset, "hearts:reset")).text
    assert "is erased" in (await mo.press(forget, "hearts:forget")).text


@pytest.mark.parametrize("where", ["the same channel", "another channel"])
async def test_a_lost_tables_buttons_do_not_reach_the_next_with_its_number(
    club, tmp_path, monkeypatch, where
):
    ada, ben, cy = club.members(3)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEARTS_DATABASE", str(club.settings.database))
    assert main(["backup", "copy.db"]) == 0
    lost = await ada.start()
    await club.restart(down_for=5, database=tmp_path / "copy.db")
    joins = [lost.button("Join")["custom_id"]]
    if where == "another channel":
        ben = ben.at(club.guild.create_text_channel("other"))
        joins.append("hearts:join:1")  # as the first release wrote it
    await club.deal([ben])
    for join in joins:
        assert "no longer open" in (await cy.press(lost, join)).text
    assert (await club.table()).people == 1


async def test_an_old_erase_spares_a_game_dealt_from_the_lobby_it_was_offered_in(club):
    (ada,) = club.members(1)
    board = await ada.start()
    question = await ada.command("hearts forget")
    await ada.tap(board, "Deal")
    assert "out of date" in (await ada.tap(question, "Erase")).text


async def test_a_second_reset_spares_as_many_games_played_since_the_first(club):
    mo = club.member("Mo", manage_guild=True)
    await club.deal([mo], deals=1, players=6)
    await club.play([mo])
    first, second = [await mo.command("hearts-admin reset") for _ in range(2)]
    await mo.tap(first, "Reset")
    await club.deal([mo], deals=1, players=6)
    await club.play([mo])
    assert "out of date" in (await mo.tap(second, "Reset")).text


async def test_drop_keeps_the_game_if_no_new_one_can_start(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    question = await ada.start()
    await club.deny_bot(send_messages=True)
    assert "Send Messages" in (await ada.tap(question, "Drop it")).text
    assert await stage(club) is Stage.PLAYING
