import pytest

from engine.rules import Rules
from engine.tables import Setup
from engine.tables.running import seating


async def test_someone_alone_is_playing_one_click_after_the_command(club):
    (ada,) = club.members(1)
    board = await ada.command("hearts start")
    assert not board.message.is_ephemeral
    assert "DM" in board.text
    await ada.tap(board, "Deal")
    assert len(ada.panels) == 1
    assert len(ada.panel.enabled) == 13
    assert (await club.table()).setup == Setup(computers="beginner", is_eased=True)


@pytest.mark.parametrize("people", [5, 6])
async def test_the_standard_table_grows_with_those_who_join(club, people):
    await club.deal(club.members(people))
    assert (await club.table()).game.players == people


async def test_options_left_open_go_at_the_deal_so_that_the_panel_is_in_sight(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    await ben.tap(board, "Options")
    await ada.choose(board, "Table size", "5")
    await ada.tap(board, "Options")
    assert [len(it.private) - len(it.panels) for it in (ada, ben)] == [2, 1]
    await ada.tap(board, "Deal")
    await club.wait(2)
    for member in (ada, ben):
        assert [bool(screen.cards) for screen in member.private] == [True]


async def test_options_that_are_too_old_to_delete_say_that_the_cards_are_dealt(club):
    (ada,) = club.members(1)
    board = await ada.start(speed="slow")
    options = await ada.tap(board, "Options")
    await club.skip(16 * 60)
    await ada.tap(club.board, "Deal")
    assert "dealt" in (await ada.choose(options, "Table size", "5")).text


async def test_a_full_table_turns_the_next_person_away(club):
    ada, ben, cy = club.members(3)
    board = await ada.start(players=2)
    await ben.tap(board, "Join")
    assert "full" in (await cy.tap(board, "Join")).text


async def test_the_selects_set_up_the_whole_game_and_the_lobby_explains_it(club):
    (ada,) = club.members(1)
    board = await ada.start()
    await ada.choose(board, "Table size", "5")
    await ada.choose(board, "Length", "deals=8")
    await ada.choose(board, "Length", "target=50")
    await ada.choose(board, "Speed", "fast")
    await ada.choose(board, "Computer level", "hard")
    await ada.choose(board, "Add variations", "omnibus", "spot", "subtract")
    await ada.choose(board, "Add variations", "omnibus", "subtract", "best")
    rules = Rules(target=50, omnibus=True, moon="best")
    assert (await club.table()).setup == Setup(
        players=5, speed="fast", computers="hard", rules=rules
    )
    assert "ten of diamonds is −10" in board.text
    assert "Spot" not in board.text


async def test_slow_says_that_it_shortens_the_game_and_another_speed_restores_it(club):
    (ada,) = club.members(1)
    board = await ada.start(speed="slow")
    assert "shortened to 4 deals" in board.text
    await club.restart()
    await ada.choose(board, "Speed", "normal")
    assert (await club.table()).setup == Setup(computers="easy")
    assert "shortened" not in board.text
    await ada.choose(board, "Speed", "slow")
    assert "shortened to 4 deals" in board.text


@pytest.mark.parametrize(("length", "deals"), [("deals=4", 4), ("target=100", None)])
async def test_a_length_chosen_for_a_slow_game_stays_at_any_speed(club, length, deals):
    (ada,) = club.members(1)
    board = await ada.start(speed="slow")
    await ada.choose(board, "Length", length)
    for speed in ("slow", "fast"):
        await ada.choose(board, "Speed", speed)
        assert (await club.table()).setup.rules.deals == deals
        assert "shortened" not in board.text


async def test_a_table_cannot_shrink_below_those_seated(club):
    ada, ben, cy = club.members(3)
    board = await ada.start()
    await ben.tap(board, "Join")
    await cy.tap(board, "Join")
    assert "3 people have joined" in (await ada.choose(board, "Table size", "2")).text


async def test_the_lobby_says_whether_the_game_is_rated(club):
    ada, ben = club.members(2)
    board = await ada.start()
    assert "Unrated until a second person joins" in board.text
    await ben.tap(board, "Join")
    assert "This game is rated" in board.text
    await ada.choose(board, "Length", "deals=1")
    assert "Unrated" in board.text


async def test_others_can_deal_two_minutes_after_the_host_vanishes(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    assert "Only the host can deal" in (await ben.tap(board, "Deal")).text
    await club.wait(121)
    await ben.tap(board, "Deal")
    assert ben.panel.is_passing
    assert ada.panel.is_passing


async def test_an_untouched_lobby_expires_and_frees_its_host(club):
    (ada,) = club.members(1)
    board = await ada.start()
    await club.wait(3601)
    assert "expired" in board.text
    assert board.labels == ["New game"]
    assert "Deal" in (await ada.start()).labels


async def test_when_the_host_leaves_the_lobby_the_next_person_hosts(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    await ada.tap(board, "Leave")
    assert "👑 Ben" in board.text
    assert not ada.panels
    await ben.tap(board, "Leave")
    assert "closed" in board.text


async def test_a_channel_holds_several_tables_but_one_seat_for_each_person(club):
    ada, ben, cy = club.members(3)
    first = await ada.start()
    await cy.tap(first, "Join")
    second = await ben.start()
    assert "already have a seat" in (await ada.tap(second, "Join")).text
    assert "already have a seat" in (await ada.start()).text
    assert len(club.boards) == 2


async def test_a_latecomer_takes_a_computers_seat_and_hand(club):
    ada, ben = club.members(2)
    board = await club.deal([ada], deals=1, passing=False)
    await ada.move()
    await ben.tap(board, "Join")
    assert "unrated" in ben.panel.text
    assert list(ben.panel.cards) == [it.code for it in (await club.table()).game.deal.hands[1]]
    await club.play([ada, ben])


async def test_rematch_posts_one_lobby_with_the_same_rules_for_those_who_click(club):
    ada, ben, cy = members = club.members(3)
    result = await club.deal(members, players=3, deals=1, omnibus=True)
    await club.play(members)
    lobby = await ben.tap(result, "Rematch")
    await cy.tap(result, "Rematch")
    assert [board.id for board in club.boards] == [result.id, lobby.id]
    assert "👑 Ben\n👤 Cy" in lobby.text
    assert "👤 Ada" not in lobby.text
    assert (await club.table(2)).setup == (await club.table(1)).setup
    assert "Game over" in ada.panel.text


async def test_start_names_the_permission_that_the_bot_lacks(club):
    (ada,) = club.members(1)
    await club.deny_bot(send_messages=True)
    answer = await ada.start()
    assert "Send Messages" in answer.text
    assert await club.table() is None


async def test_the_limits_on_open_tables_refuse_in_plain_words(club, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_PER_PERSON", 2)
    monkeypatch.setattr(seating, "TABLES_PER_SERVER", 3)
    ada, ben, cy = club.members(3)
    for name in ("one", "two"):
        there = ada.at(club.guild.create_text_channel(name))
        await club.deal([there])
    await there.command("hearts leave")
    assert "You have seats at 2 tables" in (await ada.start()).text
    await ben.start()
    assert "This server has 3 open tables" in (await cy.start()).text


async def test_the_rules_explain_the_game_and_this_table(club):
    ada, ben = club.members(2)
    assert "At new tables here" in (await ada.command("hearts rules")).text
    await ada.start(players=3, joker_points=-3)
    text = (await ben.command("hearts rules")).text
    for part in ("Follow suit", "Shoot the moon", "18 cards each", "score −3 each", "Tips"):
        assert part in text


async def test_rules_are_a_tap_from_the_lobby_and_from_the_panel(club):
    ada, ben = club.members(2)
    board = await ada.start(omnibus=True)
    assert "Omnibus" in (await ben.tap(board, "Rules")).text
    await ada.tap(board, "Deal")
    assert "How to play" in (await ada.tap(ada.panel, "Rules")).text
    assert "Omnibus" in ada.panel.text


async def test_a_new_panel_is_never_above_its_board(club):
    ada, ben = members = club.members(2)
    await club.deal(members, players=6, deals=1)
    await club.play(members)
    for member in members:
        await member.tap(member.panel, "Rematch")
        assert member.panel.id > club.board.id
        assert "are seated" in member.panel.text
    for _ in range(6):
        await ada.actor.send(club.channel, "chat")
    await ada.tap(club.board, "Deal")
    assert ada.panel.id > club.board.id
    await ben.move()
    assert ben.panel.id > club.board.id

    await ben.tap(await ben.command("hearts forget"), "Erase")
    await ada.tap(await ada.start(), "Drop it")
    assert "Deal" in club.board.labels
    assert ada.panel.id > club.board.id
