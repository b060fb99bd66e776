"""Everyone hears what concerns them once: on their panel, else by DM, else by one ping."""

import re

import pytest

from cogs.ui.faces import emoji_name
from engine.tables import Stage
from tests.end_to_end.test_clocks import DAY, HOUR
from tests.end_to_end.test_erasing import dump, forget


def dms(member, words):
    return [it for it in member.dms if words in it.text]


def pings(club, member, words):
    return [it for it in club.public() if f"<@{member.id}>" in it.text and words in it.text]


async def test_a_slow_games_pause_resume_and_vote_come_by_dm_to_whoever_did_not_ask(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    await ada.tap(ada.dms[-1], "Pause")
    (request,) = dms(ben, "Ada asked to pause your game")
    await ben.tap(request, "Agree to pause")
    await club.wait(3 * DAY)
    await ben.tap(request, "Resume")
    (resumed,) = dms(ada, "your clock started again")
    assert resumed.enabled
    await ada.command("hearts end")
    await ben.tap(*dms(ben, "Ada asked to end your game"), "End the game")
    assert "ended early by" in dms(ada, "is over")[0].text
    assert not dms(ada, "Do you agree?") + dms(ben, "started again") + dms(ben, "is over")


@pytest.mark.parametrize("way", ["panel", "dm", "ping", "none"])
async def test_a_vote_takes_the_best_way_and_only_that_one(club, way):
    ada, ben = members = club.members(2)
    await ben.command("hearts preferences", dms=way in ("panel", "dm"), nudges=way != "none")
    await club.deal(members, speed="relaxed")
    if way != "panel":
        await club.restart()
    await ada.command("hearts end")
    await club.restart()
    await club.wait(10)
    found = {
        "panel": int("End the game" in ben.panel.labels),
        "dm": len(dms(ben, "asked to end")),
        "ping": len(pings(club, ben, "asked to end")),
    }
    assert found == {name: int(name == way) for name in found}


async def test_news_that_discord_would_not_take_is_sent_after_a_restart(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await ada.command("hearts end")
    await club.client.close()
    club.env.backend.faults.clear()
    await club.restart()
    assert len(dms(ben, "asked to end")) == 1


async def test_closed_dms_turn_news_into_one_ping_for_all(club):
    members = club.members(3)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await club.deal(members)
    await club.restart()
    mo = club.member("Mo", manage_messages=True)
    await mo.tap(await mo.command("hearts end"), "End it as moderator")
    await club.wait(5)
    assert [len(pings(club, it, "ended early by Mo")) for it in members] == [1, 1, 1]


async def test_timing_out_and_going_away_are_told(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    while not dms(ben, "a computer took your seat"):
        await ada.move(ada.dms[-1]) or await club.wait(DAY + 1)
    assert len(dms(ben, "Your time ran out in Hearts")) == 1
    assert "I'm back" in ben.dms[-1].labels


@pytest.mark.parametrize(
    ("command", "is_dealt", "limit"),
    [("start", False, HOUR), ("start", True, DAY), ("daily", False, DAY)],
)
async def test_nothing_closes_without_a_warning_whose_button_keeps_it_open(
    club, command, is_dealt, limit
):
    (ada,) = club.members(1)
    answer = await ada.command(f"hearts {command}")
    if is_dealt:
        await ada.tap(answer, "Deal")
    await club.wait(0.9 * limit)
    await ada.tap(*dms(ada, "closes <t:"), "Refresh")
    await club.wait(0.9 * limit)
    assert (await club.table()).stage.is_open
    await club.wait(0.2 * limit)
    assert (await club.table()).stage is Stage.ABANDONED
    assert len(dms(ada, "closes <t:")) == 1


@pytest.mark.parametrize("has_panel", [True, False])
async def test_a_member_who_is_removed_reads_what_happened_and_who_did_it(club, has_panel):
    _, ben = members = club.members(2)
    mo = club.member("Mo", manage_guild=True)
    await club.deal(members)
    if not has_panel:
        await club.restart()
    await mo.tap(await mo.command("hearts-admin remove", player=ben.actor), "Remove them")
    (told,) = [it for it in (*ben.private, *ben.dms) if "erased your results" in it.text]
    assert (f"<@{mo.id}>" in told.text, told.message.is_ephemeral) == (True, has_panel)
    assert "(removed)" in club.board.text
    await forget(mo)
    assert str(mo.id) not in dump(club)


async def test_a_screen_readers_panel_brings_news_and_nobody_elses_cards(club):
    ada, ben = members = [club.member("Ada of the Thursday Night Club"), club.member("Ben")]
    await ada.command("hearts preferences", screen_reader=True)
    await club.deal(members, deals=2, players=6)
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text)
    scores = (await ada.tap(ada.panel, "Scores")).text
    assert f"Ada of the Thursday Night Club: total {(await club.table()).game.totals[0]}." in scores
    assert "```" not in scores
    await ben.command("hearts end")
    await ada.tap(ada.panel, "Play on")
    while "I'm back" not in ada.panel.labels:
        await ben.move() or await club.wait(30)
    assert "Your turn" not in ada.panel.text
    away = ada.panel.text
    assert await ben.move()
    assert ada.panel.text == away


async def test_whoever_plays_a_card_sees_its_trick_and_where_the_points_came_from(club):
    (ada,) = members = club.members(1)
    await ada.command("hearts preferences", instant=True, autoplay=True)
    await club.deal(members, deals=8)
    while "Game over" not in ada.panel.text:
        before, is_pass = await club.table(), ada.panel.is_passing
        code = ada.panel.enabled[0]
        await ada.move()
        game = (await club.table()).game
        if is_pass:
            continue
        tricks = game.deals[len(before.game.deals) - 1].tricks
        (trick,) = [it for it in tricks if code in [card.code for card in it.cards]]
        assert re.search(".*".join(map(emoji_name, trick.cards)), ada.panel.text)
        if len(game.results) > len(before.game.results):
            assert (
                "queen_of_spades"
                in (await ada.tap(ada.panel, "Scores")).text.partition("Last deal")[2]
            )


async def test_whoever_asks_to_pause_or_end_a_slow_game_hears_the_answer(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    await ada.tap(ada.dms[-1], "Pause")
    (request,) = dms(ben, "asked to pause your game")
    agree = request.button("Agree to pause")["custom_id"]
    await ben.tap(request, "Play on")
    assert len(dms(ada, "Not everyone agreed")) == 1
    late = await ben.press(request, agree)
    assert "request to pause is over" in late.text
    await ada.command("hearts end")
    await ben.tap(ben.dms[-1], "Play on")
    assert len(dms(ada, "Not everyone agreed")) == 2
    await ada.tap(ada.dms[-1], "Pause")
    await ben.tap(ben.dms[-1], "Agree to pause")
    assert len(dms(ada, "Everyone agreed")) == 1
    assert not dms(ben, "veryone agreed") + dms(ada, "Do you agree?")


async def test_asking_over_and_over_sends_three_messages_in_ten_minutes(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    for wait, told in [(5, 1), (5, 2), (5, 3), (5, 3), (600, 3), (5, 4)]:
        await ada.tap(await ada.command("hearts end"), "Withdraw")
        await club.wait(wait)
        assert len(dms(ben, "asked to end")) == told


@pytest.mark.parametrize("is_away", [False, True])
async def test_a_vote_can_be_answered_from_its_dm_in_a_lobby_and_when_away(club, is_away):
    ada, ben = members = club.members(2)
    if is_away:
        await club.deal(members, speed="slow")
        while not dms(ben, "a computer took your seat"):
            await ada.move(ada.dms[-1]) or await club.wait(DAY + 1)
    else:
        await ben.tap(await ada.start(speed="slow"), "Join")
    await ada.command("hearts end")
    await ben.tap(*dms(ben, "Do you agree?"), "End the game")
    assert (await club.table()).stage is Stage.ENDED
