from engine.rules import cards
from tests.end_to_end.hands import LONG_CLUBS, QUEEN_TO_DROP


async def test_undo_takes_back_a_card_then_a_pass_and_old_buttons_stay_stale(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    assert ada.panel.button("Undo")["disabled"]
    dealt = list(ada.panel.cards)
    await ada.move()
    held, card = list(ada.panel.cards), ada.panel.enabled[0]
    old_card = ada.panel.button(card)["custom_id"]
    await ada.move()
    old_undo = ada.panel.button("Undo")["custom_id"]
    assert "played and not won" in (await ada.tap(ada.panel, "Undo")).text
    assert list(ada.panel.cards) == held
    assert "nothing was taken back" in (await ada.press(ada.panel, old_undo)).text
    await ada.press(ada.panel, old_card)
    await club.restart()
    panel = await ada.command("hearts hand")
    assert list(panel.cards) == held
    assert "Undo used" in panel.text
    await ada.tap(panel, "Undo")
    assert list(panel.cards) == dealt
    assert not panel.button("Pass")["disabled"]


async def test_an_undone_game_is_locked_and_counts_as_played_and_not_won(club, stacked):
    ada, ben = club.members(2)
    stacked(*LONG_CLUBS[1:], LONG_CLUBS[0])
    board = await ada.start(deals=1, passing=False, invite=ben.actor)
    await ada.tap(board, "Deal")
    join, lock = (board.button(it)["custom_id"] for it in ("Join", "Lock"))
    await ada.move()
    await ada.tap(ada.panel, "Undo")
    await club.wait(1)
    assert not {"Join", "Unlock"} & set(board.labels)
    assert not (await ben.press(board, join)).cards
    assert "stays locked" in (await ada.press(board, lock.replace(":1:1:", ":1:0:"))).text
    await club.play([ada])
    assert "counts as played and not won" in board.text
    assert "won 0 of 1" in (await ada.command("leaderboard")).text
    assert "Recent games\nUndo used" in (await ada.command("hearts stats")).text
    await ada.tap(board, "Rematch")
    assert not (await club.table()).setup.private


async def test_there_is_no_undo_across_a_deal_or_where_anyone_else_competes(club):
    ada, ben, cy = club.members(3)
    board = await club.deal([ada], players=6)
    await club.play([ada], until=lambda: "Deal 2" in ada.panel.text)
    assert ada.panel.button("Undo")["disabled"]
    await ada.move()
    undo = ada.panel.button("Undo")["custom_id"]
    await ben.tap(board, "Join")
    assert "nobody else has joined" in (await ada.press(ada.panel, undo)).text
    assert "Undo" not in (await cy.command("hearts daily")).labels
    assert "Undo" not in (await cy.tap(await cy.command("hearts challenge"), "Play")).labels


async def test_a_second_tap_plays_the_card_and_the_first_only_chooses_it(club):
    (ada,) = members = club.members(1)
    await ada.command("hearts preferences", second_tap=True)
    await club.deal(members, passing=False, players=3)
    while len(ada.panel.enabled) < 2:
        await ada.move()
    first, second, *_ = ada.panel.enabled
    moves, first_tap = (await club.table()).moves, ada.panel.button(second)["custom_id"]
    await ada.tap(ada.panel, first)
    for _ in range(2):
        assert "again to play it" in (await ada.press(ada.panel, first_tap)).text
    assert (await club.table()).moves == moves
    await ada.tap(ada.panel, second)
    assert second not in ada.panel.cards
    assert first in ada.panel.cards


async def test_a_card_tapped_once_is_not_played_when_time_runs_out(club, stacked):
    ada, *_ = members = club.members(4)
    stacked(*QUEEN_TO_DROP)
    await ada.command("hearts preferences", second_tap=True)
    await club.deal(members, passing=False)
    await club.play(members, until=lambda: "QS" in ada.panel.enabled)
    made = len((await club.table()).moves)
    await ada.tap(ada.panel, "3C")
    await club.wait(65, step=13)
    assert (await club.table()).moves[made].cards == cards("QS")


async def test_a_screen_reader_can_start_a_clock_after_others_move_and_hears_of_one(club):
    ada, ben, cy = members = club.members(3)
    for reader in (ada, cy):
        await reader.command("hearts preferences", screen_reader=True)
    await club.deal(members, speed="untimed")
    await ada.move()
    await ben.move()
    await ada.tap(ada.panel, "Start a clock")
    await club.wait(2)
    assert "has started a clock" in cy.panel.text


async def test_whoever_dealt_alone_has_no_clock_and_their_guest_is_told(club):
    ada, ben = club.members(2)
    await ben.tap(await club.deal([ada], speed="untimed"), "Join")
    assert "Start a clock" not in ben.panel.labels
    assert "alone never has a clock" in (await ben.tap(ben.panel, "Rules")).text
    assert "Start a clock" in (await ada.tap(ada.panel, "Refresh")).labels


async def test_a_table_with_no_clock_waits_until_someone_starts_one(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="untimed")
    await ada.move()
    await club.wait(600)
    assert ben.panel.is_passing
    assert ben.panel.button("Start a clock")["disabled"]
    hurry = ada.panel.button("Start a clock")["custom_id"]
    await ada.press(ada.panel, hurry)
    await club.wait(100)
    assert "has started a clock" in ben.panel.text
    assert "have a clock already" in (await ada.press(ada.panel, hurry)).text
    await club.restart()
    await club.wait(250, step=50)
    table = await club.table()
    assert not table.game.deal.to_pass
    assert not table.is_hurried


async def test_nobody_holds_it_hostage_and_it_closes_when_abandoned(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members, speed="untimed", deals=2)
    while "(away)" not in board.text:
        if not await ada.move():
            await ada.tap(ada.panel, "Start a clock")
            await club.wait(122, step=61)
    await club.skip(25 * 3600)
    assert "Nobody came back" in club.board.text
    assert "No clock" not in (await ben.command("hearts tournament")).text
