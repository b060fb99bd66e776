"""Someone whose panel cannot tell them that it is their turn is told by a nudge, once."""

import pytest

from engine.tables import agenda


def pings(club):
    """List everyone who has been pinged, by nudges since deleted too."""
    posts = club.requests("POST", f"/channels/{club.channel.id}/messages")
    return [int(user) for post in posts for user in post.json["allowed_mentions"]["users"]]


async def at_first_trick(club, **options):
    members = club.members(2)
    await club.deal(members, players=2, passing=False, **options)
    mover = await club.to_play(members)
    return mover, members[1 - members.index(mover)]


async def test_after_a_restart_each_player_is_pinged_once_as_their_turn_comes(club):
    mover, other = await at_first_trick(club)
    await club.restart()
    assert pings(club) == [mover.id]
    await mover.move()
    assert "Waiting for" in other.panel.text
    assert pings(club) == [mover.id, other.id]
    await club.restart()
    await club.wait(40, step=10)
    assert pings(club) == [mover.id, other.id]
    assert await other.move(await other.tap(club.nudges[0], "My hand"))


async def test_nobody_is_pinged_whose_panel_is_live_or_on_its_way(club):
    ada, ben, cy = members = club.members(3)
    board = await ada.start(deals=1, players=6)
    await ben.tap(board, "Join")
    await club.restart()
    await ben.tap(ben.panel, "Refresh")
    club.env.inject_error("POST", "/webhooks/*", status=503)  # so that her panel takes a moment
    await ada.tap(board, "Deal")
    await cy.tap(board, "Join")
    await club.play(members)
    await ada.tap(board, "Rematch")
    await ada.tap(club.board, "Deal")
    assert pings(club) == []


async def test_a_click_whose_answer_is_no_panel_only_puts_the_ping_off(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    await club.restart()
    club.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await ada.tap(board, "Deal")
    assert sorted(pings(club)) == [ada.id, ben.id]


async def test_a_panel_that_expired_in_the_lobby_brings_a_ping_at_the_deal(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    await club.wait(16 * 60, step=60)
    await ada.tap(board, "Deal")
    assert pings(club) == [ben.id]


async def test_a_panel_that_expires_during_its_owners_turn_brings_a_ping_then(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await ben.tap(board, "Join")
    await club.wait(14 * 60, step=60)
    await ada.tap(ada.panel, "Refresh")
    await ada.tap(board, "Deal")
    await club.wait(20, step=10)
    assert pings(club) == []
    await club.wait(20, step=10)
    assert pings(club) == [ben.id]


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10008), (503, 0)])
async def test_a_panel_that_cannot_be_given_the_turn_brings_a_ping(club, status, code):
    mover, other = await at_first_trick(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    await mover.move()
    await club.wait(3, step=1)
    assert pings(club) == [other.id]


async def test_one_failed_edit_brings_no_ping(club):
    mover, other = await at_first_trick(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    await mover.move()
    await club.wait(3, step=1)
    assert other.panel.enabled
    assert pings(club) == []


async def test_nobody_is_pinged_against_their_preferences(club):
    mover, _ = await at_first_trick(club)
    await mover.command("hearts preferences", nudges=False)
    await club.restart()
    assert pings(club) == []


async def test_a_slow_games_dm_stays_its_only_alert(club):
    mover, other = await at_first_trick(club, speed="slow")
    await club.restart()
    await mover.move(mover.dms[-1])
    assert "Your turn" in other.dms[-1].text
    assert pings(club) == []


@pytest.mark.parametrize("pace", [10])
async def test_someone_alone_is_pinged_only_if_their_panel_was_left_waiting(club):
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    while not ada.panel.enabled:
        await club.wait(10)
    await club.restart()
    await ada.tap(club.board, "Rules")  # loads the table, and leaves the panel as it is
    assert pings(club) == []
    while ada.panel.enabled:
        await club.wait(10)
        await ada.move()
    await club.restart()
    await club.wait(70, step=10)
    assert agenda.awaited(await club.table()) == (0,)
    assert "Waiting for" in ada.panel.text
    assert pings(club) == [ada.id]


async def test_someone_alone_whose_panel_expires_showing_their_turn_is_left_in_peace(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    await ada.move()
    await club.wait(16 * 60, step=60)
    assert "stopped updating" in ada.panel.text
    assert pings(club) == []


async def test_a_nudge_that_the_channel_refused_is_posted_when_access_is_back(club):
    mover, _ = await at_first_trick(club)
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=None)
    await club.wait(40, step=10)
    assert len(club.requests("POST", path)) == 1
    assert "Send Messages" in mover.panel.text
    club.env.backend.faults.clear()
    await club.deny_bot()
    assert [nudge.message.ping_user_ids for nudge in club.nudges] == [[mover.id]]
