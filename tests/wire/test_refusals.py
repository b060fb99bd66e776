"""Rate limits and refusals that SimCord cannot make, with the requests that they cost."""

import re

import pytest

from cogs.invite import invite_link
from tests.wire.players import Party
from tests.wire.server import Throttle, Trouble
from tests.wire.server.world import APPLICATION_ID
from tests.wire.waiting import until

HOUR = 3600
WAIT = 4  # longer than a click can be kept waiting


def throttled(club):
    return [request for request in club.discord.requests if request.status == 429]


def warnings(club):
    return re.findall(r" WARNING cogs\..*", club.bot.log)


async def settled_game(club):
    party = await club.game()
    await until(lambda: all(it.user.dm and it.user.dm.messages for it in party.players))
    return party


@pytest.mark.parametrize("kind", [{"is_ban": True}, {"is_global": True}], ids=["ban", "global"])
async def test_a_bot_wide_wait_costs_one_request_and_every_screen_catches_up_after(club, kind):
    parties = [await settled_game(club) for _ in range(2)]
    club.discord.faults.throttle = Throttle(WAIT, **kind)
    for party in parties:
        (mover,) = party.to_move()
        mover.click(mover.offers()[0]).was_hindered = True
        await until(lambda party=party: club.plays(party) and warnings(club))
    for party in parties:
        await club.catch_up(party)
    # The answer, the other panel and the board may all leave before the first 429 is back.
    assert 1 <= len(throttled(club)) <= 3
    assert {request.channel for request in throttled(club)} == {parties[0].channel}
    (warning,) = warnings(club)
    assert "Every request waits" in warning or "Boards, nudges and DMs wait" in warning


async def test_the_bot_tokens_global_limit_holds_back_every_board_and_no_click(club):
    parties = [await settled_game(club) for _ in range(2)]
    club.discord.faults.throttle = Throttle(HOUR, lambda it: it.as_bot, is_global=True)
    for party in parties:
        await club.play(party, cards=4)
        await until(lambda: warnings(club))
    assert len(throttled(club)) == 1
    assert len(warnings(club)) == 1


async def test_one_routes_wait_holds_back_that_route_alone(club):
    slowed, other = [await settled_game(club) for _ in range(2)]
    club.discord.faults.throttle = Throttle(
        HOUR, lambda it: it.action == "edit_message" and it.channel is slowed.channel
    )
    await club.play(slowed, cards=4)
    await club.finish(other)
    assert len(throttled(club)) == 1
    (warning,) = warnings(club)
    assert "for 3600 s" in warning


async def test_one_tokens_wait_brings_its_owner_a_nudge_and_a_new_click_is_answered(club):
    party = await settled_game(club)
    (waiting,) = set(party.players) - set(party.to_move())
    theirs = {it for it in club.discord.interactions.values() if it.user is waiting.user}
    club.discord.faults.throttle = Throttle(HOUR, lambda it: it.interaction in theirs)
    await club.play(party)
    (nudge,) = await until(lambda: [it for it in party.channel.seen_by() if it.content])
    assert f"<@{waiting.user.id}>" in nudge.content
    assert await waiting.press("Refresh")
    await club.finish(party)
    assert len(throttled(club)) == 1
    assert len(warnings(club)) == 1
    assert "interaction-token" not in club.bot.log


async def test_a_turn_that_comes_during_another_command_is_nudged_once_that_is_answered(club):
    party = await settled_game(club)
    (waiting,) = set(party.players) - set(party.to_move())
    for interaction in club.discord.interactions.values():
        interaction.is_revoked |= interaction.user is waiting.user
    club.discord.faults.plan(Trouble.SLOW, "answer", party.channel)
    club.discord.command(waiting.user, party.channel, "hearts preferences")
    await until(lambda: club.discord.faults.are_spent)
    await club.play(party)
    await until(lambda: any(it.content for it in party.channel.seen_by()))
    assert not any(seat.slow_turn for seat in club.stored(party).seats), "it waited for half time"


async def test_a_follow_up_is_sent_after_its_wait_and_a_brief_wait_is_not_logged(club):
    party = Party.of(1, club.discord)
    club.discord.faults.plan(Trouble.RATE_LIMIT, "answer", party.channel)
    club.discord.faults.throttle = Throttle(WAIT, lambda it: it.action == "follow_up")
    assert await party.host.type("hearts start")
    await until(lambda: party.host.panel)
    assert [it.action for it in throttled(club)] == ["answer", "follow_up"]
    (warning,) = warnings(club)
    assert "/webhooks/" in warning


async def test_a_refused_upload_costs_one_request_and_only_the_picture(club):
    for status, code in [(400, 400001), (403, 400001), (400, 50035), (413, 40005)]:
        party = await club.game(players=6, computers="easy")
        party.channel.upload_error = status, code
        await club.finish(party)
        assert party.board.files == ()
        assert club.refusals(party) == [code]
    (warning,) = warnings(club)
    assert "400001" in warning


@pytest.mark.parametrize("by_name", [True, False])
async def test_a_private_thread_asks_for_a_mention_and_recovers_without_a_click(club, by_name):
    thread = club.discord.add_channel(parent=club.discord.add_channel(), is_private=True)
    party = Party.of(2, club.discord, thread)
    await party.sit_down(players=2, deals=1, passing=False)
    await club.play(party, cards=3)
    await until(lambda: all("mentions me" in player.panel.text for player in party.players))
    assert "Send Messages" not in party.host.panel.text
    if by_name:
        club.discord.mention_bot(party.host.user, thread)
    else:
        club.discord.add_bot_to(thread)
    await club.catch_up(party)
    await until(lambda: not any("⚠️" in player.panel.text for player in party.players))
    assert len(club.refusals(party)) <= 3


async def test_a_server_without_the_bot_is_given_the_invite_link(club):
    party = Party.of(1, club.discord, club.discord.add_channel_without_bot())
    await party.host.type("hearts start")
    (answer,) = party.channel.seen_by(party.host.user)
    assert invite_link(APPLICATION_ID) in answer.text
    assert "moderator" not in answer.text
