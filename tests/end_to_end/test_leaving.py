from engine.tables import Stage


async def test_a_computer_minds_the_seat_of_a_host_who_leaves_and_comes_back(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members)
    assert (await ada.command("hearts leave")).message.is_ephemeral
    assert "Ada (left)" in board.text
    assert "Ben (left)" not in board.text
    await club.play([ben], until=lambda: "trick 3" in ben.panel.text)
    await ada.command("hearts hand")
    assert "(left)" not in board.text
    await club.play([ben], until=lambda: ada.panel.enabled)


async def test_someone_who_left_may_sit_elsewhere_but_not_at_both_tables(club):
    ada, _ = members = club.members(2)
    board = await club.deal(members)
    await ada.command("hearts leave")
    assert "Deal" in (await ada.start()).labels
    assert "already have a seat" in (await ada.tap(board, "My hand")).text


async def test_a_quitter_finishes_last_whatever_the_total(club, stacked):
    stacked(*(" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDSH"))
    ada, ben = members = club.members(2)
    await club.deal(members, passing=False, deals=1)
    await ada.command("hearts leave")
    await club.play([ben])
    assert "4\ufe0f\u20e3 Ada (left) · **0** · last, for missing play" in club.board.text
    assert "Ada · won 0 of 1" in (await ben.command("leaderboard")).text


async def test_one_player_cannot_end_the_game_but_all_present_can(club):
    ada, ben, cy = members = club.members(3)
    board = await club.deal(members)
    await cy.command("hearts leave")
    await ada.command("hearts end")
    assert "Ada asked to end the game" in board.text
    assert (await club.table()).stage is Stage.PLAYING
    await ben.tap(ben.panel, "End the game")
    assert "no winner" in board.text
    assert not ada.panel.cards
    assert "No game has finished" in (await ada.command("leaderboard")).text


async def test_a_wish_to_end_lapses_with_the_deal(club):
    ada, _ = members = club.members(2)
    await club.deal(members, players=6)
    await ada.command("hearts end")
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text)
    assert "asked to end" not in club.board.text


async def test_a_moderator_ends_a_game_that_a_bystander_cannot(club):
    *players, bystander = club.members(3)
    board = await club.deal(players)
    assert "Manage Messages" in (await bystander.command("hearts end")).text
    assert (await club.table()).stage is Stage.PLAYING
    await club.member("Mo", manage_messages=True).command("hearts end")
    assert "ended early" in board.text


async def test_a_moderator_is_asked_which_of_several_tables_to_end(club):
    ada, ben = club.members(2)
    first, second = await club.deal([ada]), await club.deal([ben])
    moderator = club.member("Mo", manage_messages=True)
    await moderator.choose(await moderator.command("hearts end"), "Choose a table to end", "2")
    assert "Game over" not in first.text
    assert "Game over" in second.text


async def test_commands_with_no_table_say_what_to_do(club):
    (ada,) = club.members(1)
    for name in ("hand", "leave", "end"):
        assert "/hearts start" in (await ada.command(f"hearts {name}")).text


async def test_an_abandoned_solo_game_blocks_nobody_and_can_be_resumed(club):
    ada, ben = club.members(2)
    await club.deal([ada])
    hand = ada.panel.cards.keys()
    await club.deal([ben])
    await club.wait(3600)
    offer = await ada.start()
    assert (await ada.tap(offer, "Resume")).cards.keys() == hand


async def test_dropping_a_solo_game_starts_the_one_that_was_asked_for(club):
    (ada,) = club.members(1)
    old = await club.deal([ada])
    offer = await ada.start(players=5, deals=3, joker_points=-10, moon="subtract", passing=False)
    await club.restart()
    await ada.tap(offer, "Drop it")
    assert "no winner" in old.text
    setup = (await club.table(2)).setup
    assert (setup.players, setup.rules.deals, setup.rules.joker_points) == (5, 3, -10)
    assert (setup.rules.moon, setup.rules.passing, setup.rules.jokers) == ("subtract", False, True)
    await ada.tap(club.board, "Deal")
    assert len(ada.panel.cards) <= 10


async def test_a_solo_game_in_another_channel_is_offered_beside_the_new_lobby(club):
    (ada,) = club.members(1)
    await club.deal([ada])
    elsewhere = ada.at(club.guild.create_text_channel("other"))
    assert "Deal" in (await elsewhere.start()).labels
    await elsewhere.tap(elsewhere.private[-1], "Drop it")
    assert (await club.table()).stage is Stage.ENDED


async def test_an_old_card_button_does_not_bring_back_a_seat_that_was_left(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    await ada.command("hearts leave")
    (dm,) = ada.dms
    assert "You have left" in (await ada.tap(dm, dm.enabled[0])).text
    assert not (await club.table()).holds(ada.id)


async def test_a_voter_can_end_the_game_once_the_holdout_has_left(club):
    ada, ben = members = club.members(2)
    await club.deal(members)
    await ada.command("hearts end")
    assert "End the game" not in ada.panel.labels
    await ben.command("hearts leave")
    await ada.tap(ada.panel, "End the game")
    assert (await club.table()).stage is Stage.ENDED
