import pytest

from engine.tables import Stage


async def is_playing(club, table_id=1):
    return (await club.table(table_id)).stage is Stage.PLAYING


async def go_away(club, present):
    while "(away)" not in club.board.text:
        await present.move() or await club.wait(21, step=7)


async def test_one_player_cannot_end_the_game_but_all_present_can(club):
    ada, ben, cy = members = club.members(3)
    board = await club.deal(members)
    await cy.command("hearts leave")
    await ada.command("hearts end")
    assert "Ada asked to end the game. Still to agree: Ben." in board.text
    assert await is_playing(club)
    await ben.tap(ben.panel, "End the game")
    assert "ended early by Ada and Ben, so there is no winner" in board.text
    assert not ada.panel.cards
    assert "No game has finished" in (await ada.command("leaderboard")).text


async def test_a_vote_lapses_with_the_deal_and_says_so_for_a_while(club):
    ada, _ = members = club.members(2)
    board = await club.deal(members, players=6)
    await ada.command("hearts end")
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text)
    assert "asked to end" not in board.text
    assert "lapsed" in board.text
    assert "lapsed" in ada.panel.text
    await club.play(members, until=lambda: "trick 2" in ada.panel.text)
    assert "lapsed" not in board.text + ada.panel.text


async def test_a_vote_can_be_declined_and_withdrawn(club):
    ada, ben, cy = members = club.members(3)
    board = await club.deal(members)
    await ada.command("hearts end")
    await ben.tap(ben.panel, "End the game")
    await cy.tap(cy.panel, "Play on")
    assert "was declined" in board.text
    assert "was declined" in ada.panel.text

    await cy.command("hearts end")
    assert "Still to agree: Ada and Ben" in board.text
    await ben.tap(ben.panel, "End the game")
    await cy.tap(cy.panel, "Withdraw")
    assert "Ben asked to end the game. Still to agree: Ada and Cy" in board.text
    await ben.tap(ben.panel, "Withdraw")
    await club.restart()
    assert "was withdrawn" in (await ada.tap(ada.panel, "Refresh")).text
    assert await is_playing(club)


@pytest.mark.parametrize("how", ["leaves", "is forgotten"])
async def test_a_vote_takes_effect_when_the_last_holdout_goes(club, how):
    ada, ben = members = club.members(2)
    board = await club.deal(members)
    await ada.command("hearts end")
    if how == "leaves":
        assert "so it is over" in (await ben.command("hearts leave")).text
    else:
        await ben.tap(await ben.command("hearts forget"), "Erase")
    assert "ended early by Ada" in board.text


async def test_a_voter_who_leaves_takes_the_vote_with_them(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members)
    await ada.command("hearts end")
    await ada.command("hearts leave")
    assert "was withdrawn" in board.text
    assert "End the game" not in ben.panel.labels


@pytest.mark.parametrize("downtime", [0, 3600])
async def test_an_away_seat_keeps_its_say_for_five_minutes(club, downtime):
    ada, _ = members = club.members(2)
    board = await club.deal(members, speed="fast")
    await go_away(club, ada)
    await ada.command("hearts end")
    assert "keeps their say for five minutes" in board.text
    await club.restart(down_for=downtime)
    await club.wait(270, step=30)
    assert await is_playing(club)
    await club.wait(35)
    assert "ended early by Ada" in club.board.text


async def test_someone_who_comes_back_in_time_can_decline(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="fast")
    await go_away(club, ada)
    await ada.command("hearts end")
    await ben.tap(ben.panel, "I'm back")
    await ben.tap(ben.panel, "Play on")
    await club.wait(600, step=100)
    assert await is_playing(club)


async def test_a_latecomer_may_ask_but_has_no_veto(club):
    ada, ben, cy = club.members(3)
    board = await club.deal([ada, ben])
    await cy.tap(board, "Join")
    await cy.command("hearts end")
    await ada.tap(ada.panel, "Play on")
    await ada.command("hearts end")
    assert not {"Play on", "End the game"} & set(cy.panel.labels)
    await cy.press(cy.panel, ben.panel.button("Play on")["custom_id"])
    await ben.tap(ben.panel, "End the game")
    assert "ended early by Ada and Ben" in board.text


async def test_the_answers_to_a_vote_fit_the_fullest_dm(club):
    ada, ben = club.members(2)
    board = await club.deal([ada], players=3, jokers=True, speed="slow")
    await ben.tap(board, "Join")
    await ben.command("hearts end")
    dm = await ada.tap(ada.dms[0], "Refresh")
    assert len(dm.cards) == 18
    assert {"Play on", "End the game", "Hint"} <= set(dm.labels)


async def test_a_moderator_ends_a_game_that_a_bystander_cannot(club):
    *players, bystander = club.members(3)
    board = await club.deal(players)
    assert "Manage Messages" in (await bystander.command("hearts end")).text
    assert await is_playing(club)
    mo = club.member("Mo", manage_messages=True)
    question = await mo.command("hearts end")
    assert await is_playing(club)
    await mo.tap(question, "End it as moderator")
    assert "ended early by Mo as moderator" in board.text


async def test_a_moderator_is_asked_which_of_several_tables_to_end(club):
    ada, ben = club.members(2)
    first, second = await club.deal([ada]), await club.deal([ben])
    moderator = club.member("Mo", manage_messages=True)
    question = await moderator.choose(
        await moderator.command("hearts end"), "Choose a table to end", "2"
    )
    await moderator.tap(question, "End it as moderator")
    assert "Game over" not in first.text
    assert "Game over" in second.text


async def test_a_seated_moderator_chooses_between_a_vote_and_ending_it(club):
    mo, ben = members = [club.member("Mo", manage_messages=True), club.member("Ben")]
    board = await club.deal(members)
    await mo.tap(await mo.command("hearts end"), "Cancel")
    assert "asked to end" not in board.text
    await mo.tap(await mo.command("hearts end"), "Put it to the table")
    assert "Mo asked to end the game" in board.text
    question = await mo.command("hearts end")
    end = question.button("End it as moderator")["custom_id"]
    assert "Manage Messages" in (await ben.press(board, end)).text
    assert await is_playing(club)
    await mo.tap(question, "End it as moderator")
    assert "ended early by Mo as moderator" in board.text
    await club.restart()
    assert "by Mo as moderator" in (await ben.tap(ben.panel, "Refresh")).text


@pytest.mark.parametrize("people", [1, 2])
async def test_a_stranger_cannot_join_a_paused_game_and_end_it(club, people):
    *members, cy = club.members(people + 1)
    board = await club.deal(members, speed="fast")
    await (members[0].command("hearts leave") if people == 1 else club.wait(900, step=60))
    await cy.tap(board, "Join")
    await cy.command("hearts end")
    assert "Still to agree: Ada" in board.text
    assert await is_playing(club)


async def test_withdrawing_twice_does_not_decline_anothers_request(club):
    ada, ben, _ = members = club.members(3)
    board = await club.deal(members)
    await ada.command("hearts end")
    withdraw = (await ben.tap(ben.panel, "End the game")).button("Withdraw")["custom_id"]
    for _ in range(2):
        await ben.press(ben.panel, withdraw)
    assert "Ada asked to end the game" in board.text


async def test_a_seated_moderator_picks_among_several_tables(club):
    mo, ada, ben = club.member("You", manage_messages=True), *club.members(2)
    own, other = await club.deal([mo, ada]), await club.deal([ben])
    question = await mo.choose(await mo.command("hearts end"), "Choose a table to end", "1")
    assert "Put it to the table" in question.labels
    question = await mo.choose(await mo.command("hearts end"), "Choose a table to end", "2")
    await mo.tap(question, "End it as moderator")
    assert "Game over" not in own.text
    assert f"ended early by {mo.actor.user.name} as moderator" in other.text
