"""Opening, playing and closing a challenge."""

import asyncio

import pytest

from engine.challenges import challenge as challenges
from engine.computer import Thinker
from engine.computer.search.warm_up import load_search
from engine.store import servers
from engine.store.challenges import challenge_rows, entries
from tests.end_to_end.challengers import (
    DAY,
    HOUR,
    close_early,
    endings,
    play,
    play_deal,
    set_scores,
)
from tests.end_to_end.club import QuickPar


async def test_it_opens_with_ten_deals_three_days_and_an_estimate(club):
    (ada,) = club.members(1)
    message = await ada.command("hearts challenge")
    assert (message.labels, message.message.is_ephemeral) == (["Play", "Results"], False)
    assert "**10 deals**" in message.text
    assert "**15 minutes**" in message.text
    closes_at = (await club.services.challenges.get(1)).closes_at
    assert closes_at == pytest.approx(club.env.now().timestamp() + 3 * DAY, abs=5)
    assert f"<t:{round(closes_at)}:R>" in message.text


async def test_it_takes_the_servers_rules_or_a_named_game(club):
    mo = club.member("Mo", manage_guild=True)
    defaults = await mo.command("hearts-admin defaults")
    await mo.choose(defaults, next(it for it in defaults.selects if "named" in it), "black_maria")
    await club.services.database.write(
        servers.change_defaults, club.guild.id, lambda it: it.changed(moon="subtract")
    )
    assert "Black Maria" in (await mo.command("hearts challenge")).text
    assert (await club.services.challenges.get(1)).setup.rules.moon == "add"
    named = await mo.command("hearts challenge", game="partners", deals=1)
    assert ("Black Maria" in named.text, "Partners" in named.text) == (False, True)
    assert "Your partner is Bolt" in (await mo.tap(named, "Play")).text
    await play_deal(mo, mo.panel)
    assert "Compare" in (await mo.tap(mo.panel, "Compare")).text


async def test_everyone_meets_the_same_cards_passes_and_answers_across_restarts_and_days(club):
    ada, ben = club.members(2)
    message = await ada.command("hearts challenge", deals=4, days=14)
    await play(ada, message)
    panel = await ben.tap(message, "Play")
    assert not {"Hint", "Undo", "Speed up"} & set(panel.labels)
    assert "<t:" not in panel.text
    await ben.move(panel)
    hand = list(panel.cards)
    await club.restart(down_for=DAY)
    await club.wait(8 * DAY, step=DAY)
    assert list((await ben.tap(await ben.command("hearts games"), "Play")).cards) == hand
    await play(ben, message)
    games = [(await club.table(it)).game for it in range(1, 9)]
    assert games[:4] == games[4:]
    assert [it.deal.direction.value for it in games[:4]] == ["left", "right", "across", "hold"]
    assert not ben.dms
    assert "✅ Ben · 4 of 4 deals" in message.text


@pytest.mark.parametrize("pace", [1])
async def test_computers_answer_at_once_and_a_live_table_goes_on_beside_it(club):
    ada, ben = club.members(2)
    await club.deal([ada, ben])
    panel = await ada.tap(await ada.command("hearts challenge"), "Play")
    for code in panel.enabled[:3]:
        await ada.tap(panel, code)
    await ada.tap(panel, "Pass")
    assert "Your turn" in panel.text
    assert "Ben" in (await ada.command("hearts hand")).text


async def test_after_a_deal_you_see_par_and_the_others_and_a_double_tap_skips_nothing(club):
    ada, ben = club.members(2)
    message = await ada.command("hearts challenge", deals=3)
    await play(ada, message, 1)
    panel = await play(ben, message, 1)
    await set_scores(club, {ada: [9], ben: [4], None: [4]})
    await ben.tap(panel, "Refresh")
    assert "**75%** on this deal so far\n-# ahead of 1 · level with 1" in panel.text
    assert "Par 🤖 · **4 points**\n__You__ · **4 points**\nAda · **9 points**" in panel.text
    next_deal = panel.button("Next deal")["custom_id"]
    for _ in range(2):
        assert "Deal 2 of 3" in (await ben.press(panel, next_deal)).text


async def test_the_close_posts_a_podium_the_deciding_deal_and_again(club):
    ada, ben, cy = club.members(3)
    message = await ada.command("hearts challenge", deals=2, days=1)
    for member, deals in ((ada, 2), (ben, 2), (cy, 1)):
        await play(member, message, deals)
    unfinished = await cy.tap(message, "Play")
    await set_scores(club, {ada: [3, 13], ben: [4, 0], cy: [20], None: [5, 5]})
    assert not endings(club)
    await club.wait(DAY + HOUR, step=HOUR)
    (ending,) = club.public()
    assert ending.id != message.id
    assert ending.message.attachments
    assert "Challenge over\n🏆 **Ben wins!**" in ending.text
    assert "🥇 Ben · **83%**\n🥈 Ada · **50%**\n🥉 Cy · **0%** · 1 of 2 deals" in ending.text
    assert "**Deciding deal:** 2, where Ben scored 0 and Ada 13." in ending.text
    assert "closed before you finished" in (await cy.tap(unfinished, "Refresh")).text
    assert (
        "Final results" in (await ada.press(ending, ada.panel.button("Results")["custom_id"])).text
    )

    assert (
        "**1 challenge** played, 1 won"
        in (stats := await ada.command("hearts stats", player=ben.actor)).text
    )
    assert "Challenges · Ben **1** · Ada **0**" in stats.text
    assert "Head to head" not in (await ada.command("hearts stats", player=cy.actor)).text

    fresh = await cy.tap(ending, "Again")
    assert "**2 deals**" in fresh.text
    assert "already open" in (await ada.tap(ending, "Again")).text
    assert "Deal 1 of 2" in (await ada.tap(fresh, "Play")).text
    assert (await club.table(7)).game.deal.layout != (await club.table(1)).game.deal.layout


async def test_alone_you_come_first_and_win_nothing_and_with_nobody_there_is_no_podium(club):
    (ada,) = club.members(1)
    await play(ada, await ada.command("hearts challenge", deals=1, days=1))
    await ada.command("hearts challenge", days=2)
    await club.wait(2 * DAY + HOUR, step=HOUR)
    alone, empty = endings(club)
    assert "Only Ada finished a deal" in alone.text
    assert "No win is recorded" in alone.text
    assert ("Nobody finished a deal" in empty.text, empty.message.attachments) == (True, [])
    assert "**1 challenge** played, 0 won" in (await ada.command("hearts stats")).text


async def test_those_with_deals_left_get_one_reminder_as_they_prefer(club):
    done, by_dm, by_ping, silent, absent = club.members(5)
    message = await absent.command("hearts challenge", deals=1)
    await by_ping.command("hearts preferences", dms=False)
    await silent.command("hearts preferences", dms=False, nudges=False)
    await play(done, message)
    for member in (by_dm, by_ping, silent):
        await member.tap(message, "Play")
    await club.wait(55 * HOUR, step=HOUR)
    await club.restart()
    await club.wait(HOUR)
    assert [len(it.dms) for it in (done, by_dm, by_ping, silent, absent)] == [0, 1, 0, 0, 0]
    (ping,) = [it for it in club.public() if "deals left" in it.text]
    assert ping.text.startswith(f"<@{by_ping.id}>\n")


async def test_a_duel_admits_two_pings_once_and_ends_when_both_have_finished(club):
    ada, ben, cy = club.members(3)
    assert "someone else" in (await ada.command("hearts challenge", invite=ada.actor)).text
    await ada.command("hearts challenge", deals=1, invite=ben.actor)
    duel, ping = club.public()
    assert ping.text.startswith(f"<@{ben.id}>, **Ada** has challenged you")
    assert "for its two players" in (await cy.tap(duel, "Play")).text
    await play(ada, duel)
    assert not endings(club)
    await play(ben, ping, high=True)
    await club.wait(1)
    (ending,) = endings(club)
    assert (["result is in" in it.text for it in ada.dms], ben.dms) == ([True], [])
    assert "Final results" in (await ben.tap(ping, "Play")).text
    assert "for its two players" in (await cy.tap(ending, "Again")).text
    await ada.tap(ending, "Again")
    assert "sent" in ada.private[-1].text
    assert "Hearts duel" in club.public()[-1].text


async def test_only_its_opener_or_a_moderator_closes_it_early_and_is_told_the_cost(club):
    ada, ben, cy = club.members(3)
    mo = club.member("Mo", manage_messages=True)
    message = await ada.command("hearts challenge", deals=1)
    for member in (ada, ben):
        await play(member, message, high=member is ben)
    assert "Close early" not in (await ben.tap(message, "Results")).labels
    question = await mo.tap(await mo.tap(message, "Results"), "Close early")
    close = question.button("Close it now")
    assert (close["style"], "deals left" in question.text) == (4, False)
    assert "Only whoever opened it" in (await ben.press(message, close["custom_id"])).text
    await cy.tap(message, "Play")
    assert "1 entrant has deals left" in (await mo.tap(question, "Close it now")).text
    assert not endings(club)
    await mo.tap(question, "Close it now")
    await club.wait(1)
    assert "closed on someone who had deals left" in endings(club)[0].text
    assert f"Closed early by <@{mo.id}>" in endings(club)[0].text
    assert ("closed early" in cy.dms[0].text, ada.dms) == (True, [])
    for member in (ada, ben):
        assert "played, 0 won" in (await member.command("hearts stats")).text


async def test_limits_are_refused_clearly_and_what_is_under_way_goes_on(club, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 1)
    ada, *others = club.members(6)
    messages = [await ada.command("hearts challenge", deals=2) for _ in range(5)]
    assert "You have 5 challenges open here" in (await ada.command("hearts challenge")).text
    for member in others[:4] * 5:
        await member.command("hearts challenge", deals=1)
    assert "25 challenges are open here" in (await others[4].command("hearts challenge")).text
    panel = await play(ada, messages[0], 1)
    assert "which is the limit" in (await others[0].tap(messages[0], "Play")).text
    assert "and 15 more" in (await ada.command("hearts games")).text
    monkeypatch.setattr(club.services.seating.capacity, "in_play", lambda: 10**6)
    assert "as many games as I can" in (await ada.tap(messages[1], "Play")).text
    assert (await ada.tap(panel, "Next deal")).enabled


async def test_a_deleted_message_comes_back_and_a_deleted_channel_ends_it(club):
    (ada,) = club.members(1)
    message = await ada.command("hearts challenge", days=1)
    club.env.backend.delete_message(club.channel.id, message.id)
    await club.wait(1)
    (back,) = club.public()
    await ada.tap(back, "Play")
    elsewhere = ada.at(club.guild.create_text_channel("other"))
    assert (await elsewhere.tap(await elsewhere.command("hearts games"), "Play")).enabled
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(2 * DAY, step=HOUR)
    assert "no game under way" in (await elsewhere.command("hearts games")).text
    assert not ada.dms


async def test_it_closes_once_though_the_bot_was_down_at_the_time(club):
    (ada,) = club.members(1)
    await play(ada, await ada.command("hearts challenge", deals=2, days=1), 1)
    for _ in range(2):
        await club.restart(down_for=2 * DAY)
        await club.wait(2, step=1)
        assert len(club.public()) == len(endings(club)) == 1
    assert not ada.dms, "a reminder after the close would be no use"


async def test_par_holds_up_no_player_but_the_ending_waits_for_it(club):
    class NotReady(QuickPar):
        is_ready = False

        async def play_par(self, *arguments):
            await asyncio.sleep(0)
            return await super().play_par(*arguments) if self.is_ready else None

    club.new_thinker = NotReady
    await club.restart()
    (ada,) = club.members(1)
    message = await ada.command("hearts challenge", deals=1)
    assert "has yet to play these cards" in (await play(ada, message)).text
    await close_early(ada, message)
    assert ("on their way" in message.text, endings(club)) == (True, [])
    NotReady.is_ready = True
    await club.wait(60, step=10)
    assert "Par 🤖 · " in endings(club)[0].text


async def test_hard_plays_par_when_the_search_is_there(club):
    assert load_search() is None
    club.new_thinker = Thinker
    await club.restart()
    (ada,) = club.members(1)
    with club.patient():
        message = await ada.command("hearts challenge", deals=1)
        await club.wait(1)
    panel = await play(ada, message)
    assert "Par is my best computer" in panel.text


async def test_entrants_are_told_if_an_upgrade_may_have_changed_the_computers(club, monkeypatch):
    ada, ben = club.members(2)
    message = await ada.command("hearts challenge", deals=2)
    await play(ada, message, 1)
    await club.restart()
    assert "upgraded" not in (await ada.tap(message, "Results")).text
    monkeypatch.setattr(challenges, "opponents_digest", lambda: "another")
    await club.restart()
    await club.wait(1)
    for screen in (message, await ben.tap(message, "Play"), await ada.tap(message, "Results")):
        assert "computers may answer some moves differently" in screen.text


async def test_a_draw_is_no_win_and_closing_on_yourself_takes_none_away(club):
    ada, ben, cy = club.members(3)
    for is_drawn in (True, False):
        message = await cy.command("hearts challenge", deals=1)
        await cy.tap(message, "Play")
        for member in (ada, ben):
            await play(member, message)
        await set_scores(club, {ada: [1], ben: [1 if is_drawn else 2]})
        await close_early(cy, message)
        assert ("for a draw" if is_drawn else "Ada wins!") in endings(club)[-1].text
    assert "**2 challenges** played, 1 won" in (await ada.command("hearts stats")).text


async def test_a_duels_opener_is_reminded_but_not_a_guest_who_never_came(club):
    ada, ben = club.members(2)
    await ada.command("hearts challenge", invite=ben.actor, days=1)
    await club.wait(20 * HOUR, step=HOUR)
    assert (len(ada.dms), ben.dms) == (1, [])


async def test_between_deals_your_hand_leads_to_the_next_and_nobody_passes_for_par(club):
    impostor = club.member("Par 🤖")
    message = await impostor.command("hearts challenge", deals=2)
    await play(impostor, message, 1)
    assert f"({impostor.actor.user.name})" in (await impostor.tap(message, "Results")).text
    assert "Deal 2" in (await impostor.tap(await impostor.command("hearts hand"), "Play")).text


async def test_whoever_chooses_as_par_did_meets_the_same_answers(club):
    (ada,) = club.members(1)
    panel = await ada.tap(await ada.command("hearts challenge", deals=1), "Play")
    par = club.services.database.look_up(challenge_rows.par_game, 1, 1).deal
    for card in par.passes[0]:
        await ada.tap(panel, card.code)
    await ada.tap(panel, "Pass")
    while panel.enabled:
        await ada.tap(panel, next(it.code for it in par.plays if it.code in panel.cards))
    assert (await club.table()).game.deal.plays == par.plays
    assert "the same choices" in (await ada.tap(panel, "Compare")).text
