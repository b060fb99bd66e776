import pytest

from engine.tables import Stage
from tests.end_to_end.hands import LONG_CLUBS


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
    stacked(*LONG_CLUBS)
    ada, ben = club.members(2)
    await club.deal([ben, ada], passing=False, deals=1)
    await ada.command("hearts leave")
    await club.play([ben])
    assert "4\ufe0f\u20e3 Ada (left) · **1** · last, for missing play" in club.board.text
    assert "Ada · won 0 of 1" in (await ben.command("leaderboard")).text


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


async def test_leaving_twice_says_how_to_come_back(club):
    ada, _ = members = club.members(2)
    await club.deal(members, players=2)
    await ada.command("hearts leave")
    for name in ("leave", "end"):
        answer = await ada.command(f"hearts {name}")
        assert "already left" in answer.text
        assert "`/hearts hand`" in answer.text


async def test_a_refusal_points_to_join_only_where_there_is_room(club):
    ada, ben, cy = club.members(3)
    board = await ada.start(players=2)
    for has_room in (True, False):
        answers = [await cy.tap(board, "Deal"), await cy.command("hearts hand")]
        assert ["Join" in answer.text for answer in answers] == [has_room] * 2
        await ben.tap(board, "Join")


@pytest.mark.parametrize("name", ["Rules", "My hand", "an old card", "an old Deal"])
async def test_any_tap_ends_being_away(club, name):
    ada, ben = members = club.members(2)
    board = await club.deal(members, speed="fast")
    old = {"an old card": ben.panel.button(ben.panel.enabled[0])["custom_id"]}
    old["an old Deal"] = "hearts:deal:1"
    while "(away)" not in board.text:
        await ada.move() or await club.wait(21, step=7)
    await (ben.press(ben.panel, old[name]) if name in old else ben.tap(board, name))
    assert "(away)" not in board.text


async def test_a_table_that_closed_when_the_bot_was_removed_does_not_blame_its_channel(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    with club.env.time_context():
        await club.client.get_cog("Events").on_guild_remove(club.client.get_guild(club.guild.id))
    assert "I lost access to its channel" in (await ada.tap(ada.panel, "Refresh")).text


async def test_a_new_nickname_reaches_the_board_the_result_and_the_leaderboard(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members, deals=1, players=6)
    club.env.backend.guilds[club.guild.id].members[ada.id].nick = "Countess"
    await ada.move()
    assert "Countess" in board.text
    await ada.tap(ada.dms[0], "Refresh")  # a DM knows nothing of nicknames
    assert "Ada" not in board.text
    await club.play(members)
    for screen in (board, await ben.command("leaderboard")):
        assert "Countess" in screen.text
        assert "Ada" not in screen.text
