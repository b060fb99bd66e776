import re

import discord
import pytest

from engine.tables import Maker, Stage
from tests.end_to_end.hands import LATE_MOON, LONG_CLUBS

HOUR = 3600
DAY = 24 * HOUR


def seconds_left(club, screen):
    return int(re.search(r"<t:(\d+):R>", screen.text)[1]) - club.env.now().timestamp()


@pytest.mark.parametrize(
    ("speed", "to_pass", "to_play"),
    [("fast", 40, 20), ("normal", 120, 60), ("relaxed", 600, 300), ("slow", DAY, DAY)],
)
async def test_the_deadline_shows_as_a_relative_timestamp(club, speed, to_pass, to_play):
    members = club.members(2)
    await club.deal(members, speed=speed)
    assert seconds_left(club, members[0].panel) == pytest.approx(to_pass, abs=3)
    mover = await club.to_play(members)
    assert seconds_left(club, mover.panel) == pytest.approx(to_play, abs=3)
    assert seconds_left(club, club.board) == pytest.approx(to_play, abs=3)


async def test_an_idle_passer_gets_one_ping_and_then_a_computer_passes(club):
    ada, ben = members = club.members(2)
    await club.deal(members)
    await ada.move()
    await club.wait(50)
    assert not club.nudges
    await club.wait(60, step=10)
    (nudge,) = club.nudges
    assert nudge.message.ping_user_ids == [ben.id]
    # Discord shows the timestamp as "in 20 seconds".
    assert re.search(r"Time is up <t:\d+:R>", nudge.message.content)
    await club.wait(15)
    assert not club.nudges
    assert "a computer made your last move" in ben.panel.text
    assert (await club.table()).game.deal.passes[1]


async def test_a_pass_chosen_but_not_confirmed_is_the_one_made_at_the_deadline(club):
    ada, _ = members = club.members(2)
    await club.deal(members)
    chosen = ada.panel.enabled[:3]
    for code in chosen:
        await ada.tap(ada.panel, code)
    await club.wait(125, step=25)
    assert [card.code for card in (await club.table()).game.deal.passes[0]] == chosen


async def test_a_nudge_opens_the_hand_and_goes_when_the_player_has_moved(club):
    members = club.members(2)
    await club.deal(members, passing=False)
    mover = await club.to_play(members)
    await club.wait(35)
    await mover.move(await mover.tap(club.nudges[0], "My hand"))
    assert not club.nudges


async def test_two_missed_turns_make_a_seat_away_until_its_owner_clicks(club):
    ada, ben = members = club.members(2)
    await club.deal(members, passing=False, speed="fast")
    while "(away)" not in club.board.text:
        await ada.move() or await club.wait(21, step=7)
    table = await club.table()
    assert sum(move.seat == 1 for move in table.moves) in (2, 3)
    await ada.move()
    assert ada.panel.enabled, "an away seat must not keep anyone waiting"
    await ben.tap(ben.panel, "I'm back")
    assert "(away)" not in club.board.text
    await club.play([ada], until=lambda: ben.panel.enabled)


async def test_a_move_of_ones_own_wipes_out_a_miss(club):
    ada, ben = members = club.members(2)
    await club.deal(members, passing=False, speed="fast")
    for idles in (True, False, True):
        await club.play([ada], until=lambda: ben.panel.enabled)
        await (club.wait(21, step=7) if idles else ben.move())
    assert "(away)" not in club.board.text


async def test_one_person_alone_has_no_clock(club):
    (ada,) = members = club.members(1)
    await club.deal(members, speed="fast")
    assert "<t:" not in ada.panel.text + club.board.text
    await club.wait(23 * HOUR, step=HOUR)
    assert not club.nudges
    assert (await club.table()).game.deal.to_pass == (0,)


async def test_a_table_with_nobody_present_pauses_and_closes_after_a_day(club):
    members = club.members(2)
    board = await club.deal(members, speed="fast")
    await club.wait(200, step=10)
    assert "Paused" in board.text
    moves = (await club.table()).moves
    await club.wait(23 * HOUR)
    assert (await club.table()).moves == moves
    await club.wait(HOUR)
    assert "no winner" in board.text
    assert len(club.client.app.timekeeper) == 0
    assert "No game has finished" in (await members[0].command("leaderboard")).text


async def test_coming_back_to_a_paused_table_gives_a_full_turn(club):
    ada, _ = members = club.members(2)
    board = await club.deal(members, speed="fast")
    await club.wait(200, step=10)
    await club.wait(HOUR)
    await ada.tap(board, "My hand")
    assert seconds_left(club, ada.panel) == pytest.approx(20, abs=3)


async def test_nobodys_clock_runs_while_the_bot_is_down(club):
    members = club.members(2)
    await club.deal(members, passing=False)
    mover = await club.to_play(members)
    moves = (await club.table()).moves
    await club.wait(20)
    await club.restart(down_for=2 * DAY)
    assert seconds_left(club, club.board) == pytest.approx(60, abs=3)
    await club.wait(50, step=10)
    assert (await club.table()).moves == moves
    assert await mover.move()


async def test_clocks_run_again_after_a_restart_without_any_click(club):
    await club.deal(club.members(2))
    await club.wait(70)
    for_the_pass = {nudge.id for nudge in club.nudges}
    assert len(for_the_pass) == 2
    await club.restart()
    await club.wait(110, step=10)
    assert {nudge.id for nudge in club.nudges} == for_the_pass
    await club.wait(15)
    assert not for_the_pass & {nudge.id for nudge in club.nudges}
    assert not (await club.table()).game.deal.to_pass


async def test_the_last_trick_plays_itself(club, stacked):
    stacked(*LONG_CLUBS)
    members = club.members(4)
    await club.deal(members, passing=False, deals=1)
    await club.play(members)
    makers = [move.maker for move in (await club.table()).moves]
    assert makers == [Maker.PERSON] * 48 + [Maker.AUTOMATIC] * 4


async def test_a_deal_with_no_scoring_card_left_finishes_itself(club, stacked):
    stacked(
        "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2D",
        "2C 2H 3H 4H 5H 3D 4D 5D 6D 7D 8D 9D TD",
        "6H 7H 8H 9H TH JD QD KD AD 2S 3S 4S 5S",
        "JH QH KH AH QS 6S 7S 8S 9S TS JS KS AS",
    )
    members = club.members(4)
    await club.deal(members, passing=False, deals=1)
    for _ in range(20):
        mover = await club.to_play(members)
        enabled = mover.panel.enabled
        await mover.tap(mover.panel, max(enabled, key=lambda it: it[1] == "H" or it == "QS"))
    assert "Game over" in club.board.text
    assert "No points left: the rest played itself" in mover.panel.text
    assert len((await club.table()).game.deal.plays) == 52


async def test_a_deal_whose_leader_must_take_the_rest_finishes_itself_and_says_why(club, stacked):
    stacked(*LATE_MOON)
    ada, ben, *_ = members = club.members(4)
    await club.deal(members, passing=False)
    await club.play(members, until=lambda: "trick 4" in ada.panel.text and ben.panel.enabled)
    await ben.tap(ben.panel, "AD")  # the one card that could have beaten any of Ada's
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text)
    assert "Ada could not lose a trick\n-# So the last 9 played themselves" in ben.panel.text
    assert "Ada shot the moon!" in ben.panel.text


async def test_a_slow_game_is_four_deals_played_from_one_plain_dm_a_turn(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    assert (await club.table()).setup.rules.deals == 4
    for member in members:
        (dm,) = member.dms
        await member.move(dm)
    for _ in range(6):
        await club.wait(10 * HOUR)
        deal = (await club.table()).game.deal
        mover = members[deal.to_play]
        dm = mover.dms[-1]
        assert dm.message.content.startswith("**Your turn in Hearts**")
        assert not dm.message.flags & discord.MessageFlags(suppress_notifications=True).value
        assert list(dm.cards) == [card.code for card in deal.legal_cards()]
        await mover.move(dm)
        await club.restart()
    table = await club.table()
    turns = sum(move.maker is Maker.PERSON for move in table.moves) + 1
    assert len(ada.dms) + len(ben.dms) == turns
    assert not club.nudges


async def test_a_slow_game_nudges_at_once_when_dms_are_off(club):
    ada, ben = members = club.members(2)
    await ben.command("hearts preferences", dms=False)
    await club.deal(members, speed="slow")
    await ada.move()
    await club.wait(20 * HOUR, step=4 * HOUR)
    assert [nudge.message.ping_user_ids for nudge in club.nudges] == [[ben.id]]
    assert not ben.dms


async def test_a_slow_game_tells_its_people_the_result(club):
    members = club.members(2)
    await club.deal(members, speed="slow", deals=1, players=6)
    await club.play(members)
    assert all("🏆" in member.dms[-1].text for member in members)


async def test_a_slow_table_waits_a_week_for_a_click(club):
    await club.deal(club.members(1), speed="slow")
    await club.wait(6 * DAY, step=DAY)
    assert (await club.table()).stage is Stage.PLAYING
    await club.wait(DAY + 1)
    assert (await club.table()).stage is Stage.ABANDONED


async def test_a_latecomer_who_wanders_off_cannot_freeze_a_game_dealt_alone(club):
    ada, ben = club.members(2)
    await ben.tap(await club.deal([ada], passing=False), "Join")
    await club.play([ada], until=lambda: ben.panel.enabled)
    await club.wait(70, step=10)
    assert "a computer made your last move" in ben.panel.text
    await club.play([ben], until=lambda: ada.panel.enabled)
    assert "<t:" not in ada.panel.text


async def test_nobody_loses_a_turn_while_the_gateway_is_down(club):
    await club.deal(club.members(2), passing=False)
    moves = (await club.table()).moves
    await club.client.on_shard_disconnect(0)
    await club.wait(600, step=60)
    with club.env.time_context():
        await club.client.on_shard_resumed(0)
    await club.wait(50, step=10)
    assert (await club.table()).moves == moves
    await club.wait(20, step=10)
    assert (await club.table()).moves != moves


async def test_a_slow_turns_dm_that_a_restart_cut_off_is_sent_at_the_next_start(club):
    (ada, _) = members = club.members(2)
    path = f"/channels/{ada.actor.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=503, times=3)
    await club.deal(members, speed="slow")
    assert not ada.dms
    await club.restart()
    assert len(ada.dms) == 1
