import re
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest

from engine.tables import Stage, outcome, ratings
from tests.end_to_end import challengers
from tests.end_to_end.test_erasing import dump, forget
from tests.end_to_end.test_tournaments import state

DAY = 24 * 3600


@pytest.fixture
def mo(club):
    return club.member("Mo", manage_messages=True, manage_guild=True)


async def kick(moderator, member, **options):
    answer = await moderator.command("hearts kick", player=member.actor, **options)
    await moderator.club.wait(1)
    return answer


async def test_a_kick_takes_someone_out_of_everything_tells_them_once_and_keeps_results(club, mo):
    ada, ben = members = club.members(2)
    await club.deal(members, deals=1, players=6)
    await club.play(members)
    board = await club.deal(members)
    await club.deal([ben.at(club.guild.create_text_channel("solo"))])
    await ben.tap(await ada.command("hearts tournament"), "Join")
    challenge = await ada.command("hearts challenge", deals=2)
    await challengers.play(ben, challenge, 1)
    before = len(ben.dms)

    assert "is out of" in (await kick(mo, ben)).text
    (told,) = ben.dms[before:]
    assert "Card Club" in told.text
    assert f"<@{mo.id}>" in told.text
    assert "Ben (removed)" in board.text
    assert (await club.table(3)).stage is Stage.ENDED
    assert not (await state(club)).still_in
    assert "took you out" in (await ben.tap(challenge, "Play")).text
    assert "Play" not in (await ben.tap(challenge, "Results")).labels
    assert "Ben" in (await ada.command("leaderboard")).text
    assert "in no open game" in (await kick(mo, ben)).text
    assert len(ben.dms) == before + 1
    assert "👑 Ben" in (await ben.start()).text


async def test_a_bar_holds_through_forgetting_and_a_restart_and_then_ends(club, mo):
    ada, ben = club.members(2)
    menu = await ada.command("hearts menu")
    await kick(mo, ben, days=2)
    assert ":F>" in ben.dms[-1].text
    await forget(ben)
    assert dump(club).count(str(ben.id)) == 1
    await club.restart()
    board = await ada.start()
    tries = [
        ben.tap(board, "Join"),
        ben.tap(menu, "Daily"),
        ben.start(),
        ben.command("leaderboard"),
    ]
    for attempt in tries:
        assert "keeping you out" in (await attempt).text
    assert "cannot play" in (await ada.pick(board, "Invite friends", ben)).text
    assert "will not ping" in (await ben.tap(menu, "Stop pings")).text
    await club.skip(2 * DAY + 7 * 3600)
    assert str(ben.id) not in dump(club)
    assert "👑 Ben" in (await ben.start()).text


async def test_bars_are_listed_and_an_old_button_lifts_no_newer_one(club, mo):
    ben = club.member("Ben")
    assert "Nobody is kept out" in (await mo.command("hearts-admin barred")).text
    await kick(mo, ben, days=1)
    old = await mo.command("hearts-admin barred")
    await kick(mo, ben, days=30)
    assert "nothing was lifted" in (await mo.tap(old, "Lift")).text
    assert "can play here again" in (await mo.tap(old, "Lift")).text
    assert "👑 Ben" in (await ben.start()).text


async def test_a_kick_takes_the_permission_across_the_server(club, mo):
    ada, ben = club.members(2)
    own = {ada.actor: discord.PermissionOverwrite(manage_messages=True)}
    ada = ada.at(club.guild.create_text_channel("own", overwrites=own))
    assert "whole server" in (await kick(ada, ben)).text
    assert "other than yourself" in (await kick(mo, mo)).text
    junior = club.member("Jo", manage_messages=True)
    assert "cannot be kept out" in (await kick(junior, mo, days=1)).text


async def test_kicking_your_own_opponent_earns_no_place_win_or_rating(club, mo):
    members = [mo, ben := club.member("Ben")]
    await club.deal(members, deals=4, players=6)
    await club.play(members, until=lambda: "Deal 2" in ben.panel.text)
    await kick(mo, ben)
    await club.play([mo])
    table = await club.table()
    totals = table.game.totals
    assert outcome.places(table) == tuple(1 + sum(it < own for it in totals) for own in totals)
    assert "earned by removing" in club.board.text

    best = replace(
        table, game=SimpleNamespace(totals=(0, *totals[1:]), rules=table.game.rules, players=6)
    )
    assert outcome.places(best)[0] == 1
    assert not outcome.earned_win(best, 0)
    newcomers = {at: ratings.Record(ratings.Skill(), 0, {}) for at in (0, 1)}
    (_, own), _ = ratings.rate_table(best, newcomers)
    assert own.after == own.before


async def test_kicking_a_rival_in_a_challenge_earns_no_win(club, mo):
    ada, ben = club.members(2)
    challenge = await ada.command("hearts challenge", deals=2)
    await challengers.play(ben, challenge, 1)
    await challengers.play(ada, challenge)
    await challengers.play(mo, challenge)
    await challengers.set_scores(club, {mo: [0, 0], ada: [9, 9], ben: [0]})
    await kick(mo, ben)
    await challengers.close_early(ada, challenge)
    (ending,) = challengers.endings(club)
    assert "the leader removed an opponent" in ending.text
    assert "Ben" in ending.text


async def test_a_kicked_duellist_cannot_begin(club, mo):
    ada, ben = club.members(2)
    duel = await ada.command("hearts challenge", deals=1, invite=ben.actor)
    await kick(mo, ben)
    assert not (await ben.tap(duel, "Play")).cards
    assert "One of its two players has gone" in duel.text


async def test_the_log_gets_one_line_for_each_act_and_pings_nobody(club, mo):
    ada, ben = club.members(2)
    log = club.guild.create_text_channel("log")
    assert "not logged" in (await mo.command("hearts-admin log")).text
    await mo.command("hearts-admin log", channel=log)
    await club.deal([ada, ben])
    await kick(mo, ben, days=1)
    await mo.tap(await mo.command("hearts-admin barred"), "Lift")
    await mo.tap(await mo.command("hearts end"), "End it")
    await challengers.close_early(mo, await ada.command("hearts challenge"))
    sign_up = await ada.command("hearts tournament")
    await mo.tap(await mo.tap(await mo.tap(sign_up, "Manage"), "Cancel the"), "Call it off")
    await mo.tap(await mo.command("hearts-admin remove", player=ben.actor), "Remove")
    await mo.tap(await mo.command("hearts-admin reset"), "Reset")
    await mo.command("hearts-admin export")
    await mo.tap(await mo.command("hearts-admin log"), "Stop logging")
    await kick(mo, ada, days=1)
    verbs = [it.text.split()[2] for it in club.public(log)]
    assert (
        verbs == "changed kicked let ended closed cancelled removed reset exported changed".split()
    )
    assert not any(it.message.ping_user_ids for it in club.public(log))


async def test_a_game_alone_says_that_a_moderator_ended_it(club, mo):
    (ada,) = club.members(1)
    board = await club.deal([ada])
    await kick(mo, ada)
    assert "ended early by a moderator" in board.text
    assert "Deal" in (await ada.tap(board, "Rematch")).labels


async def test_kicking_a_rival_in_their_first_deal_earns_no_win_and_an_opener_loses_their_say(
    club, mo
):
    ada, ben = club.members(2)
    challenge = await ben.command("hearts challenge", deals=1)
    await ben.tap(challenge, "Play")
    for member in (ada, mo):
        await challengers.play(member, challenge)
    await challengers.set_scores(club, {mo: [0], ada: [9]})
    await kick(mo, ben)
    assert "Close early" not in (await ben.tap(challenge, "Results")).labels
    await challengers.close_early(mo, challenge)
    assert "the leader removed an opponent" in challengers.endings(club)[0].text


async def test_only_a_manager_shortens_a_bar_and_a_rematch_leaves_the_barred_out(club, mo):
    ada, ben = members = club.members(2)
    board = await club.deal(members, deals=1, players=6)
    await club.play(members)
    await ben.command("hearts preferences", dms=False)
    await kick(mo, ben, days=300)
    until = re.search(r"<t:\d+:F>", ben.dms[-1].text)[0]
    assert until in (await kick(club.member("Jo", manage_messages=True), ben, days=1)).text
    assert "Ben" not in (await ada.tap(board, "Rematch")).text
    assert until not in (await kick(mo, ben, days=1)).text


async def test_a_lost_log_is_reported_once(club, mo):
    (ada,) = club.members(1)
    log = club.guild.create_text_channel("log")
    await mo.command("hearts-admin log", channel=log)
    club.env.backend.delete_channel(log.id)
    await club.wait(1)
    for _ in range(2):
        await kick(mo, ada, days=1)
    (report,) = mo.dms
    assert "cannot write" in report.text
    assert "Nothing can be logged" in (await mo.command("hearts-admin log")).text
