import re

import pytest

from tests.end_to_end.test_erasing import dump, forget

HOUR = 3600


def calls(club):
    return [it for it in club.public() if "📣" in it.text]


def pinged(screen):
    return sorted(map(int, re.findall(r"<@(\d+)>", screen.text)))


@pytest.fixture
async def menu(club):
    return await club.member("Org").command("hearts menu")


async def test_start_offers_the_lobby_that_has_room_and_a_new_table(club):
    ada, ben, cy, di = club.members(4)
    board = await ada.command("hearts start")
    offer = await ben.command("hearts start")
    assert offer.message.is_ephemeral
    assert offer.labels == ["Join Ada", "New table"]
    assert "You are seated" in (await ben.tap(offer, "Join")).text
    assert "Ben" in board.text
    assert "👑 Cy" in (await cy.tap(await cy.command("hearts start"), "New table")).text
    assert "👑 Di" in (await di.command("hearts start", players=4)).text


async def test_no_lobby_is_offered_that_would_refuse(club):
    ada, ben, cy, di, eve = club.members(5)
    await ada.start(private=True)
    await cy.tap(await ben.start(players=2), "Join")
    board = await di.start()
    await eve.tap(board, "Join")
    await di.choose(board, "Remove someone", str(eve.id))
    assert "👑 Eve" in (await eve.command("hearts start")).text


async def test_a_call_pings_only_those_who_asked_and_goes_at_the_deal(club, menu):
    ada, ben, cy, di, _ = club.members(5)
    board = await ada.start()
    assert "Nobody else here has asked" in (await ada.tap(board, "Call players")).text
    for member in (ada, ben, cy, di):
        await member.tap(menu, "Ping me")
    await di.tap(menu, "Stop pings")
    assert "not your table" in (await ben.tap(board, "Call players")).text
    call = await ada.tap(board, "Call players")
    assert pinged(call) == [ben.id, cy.id]
    assert sorted(call.message.ping_user_ids) == [ben.id, cy.id]
    assert "already been called" in (await ada.tap(board, "Call players")).text
    assert "You are seated" in (await ben.tap(call, "Take a seat")).text
    await club.restart()
    await ada.tap(board, "Deal")
    await club.wait(1)
    assert not calls(club)


async def test_calls_cannot_pester_whatever_is_restarted_or_forgotten(club, menu):
    ada, ben, cy = club.members(3)
    await cy.tap(menu, "Ping me")

    async def call(member):
        await member.command("hearts leave")
        return await member.tap(await member.start(), "Call players")

    assert pinged(await call(ada)) == [cy.id]
    await forget(ada)
    await club.restart()
    assert "not long ago" in (await call(ben)).text
    await club.skip(700)
    assert "not long ago" in (await call(ada)).text
    assert "cannot be called again" in (await call(ben)).text
    heard = 1
    for _ in range(5):
        await club.skip(HOUR)
        heard += len(pinged(await call(ada)))
    assert heard == 4
    await forget(cy)
    assert str(cy.id) not in dump(club)


async def test_the_limit_on_invitations_outlasts_a_restart(club):
    ada, ben = club.members(2)
    await ada.start(invite=ben.actor)
    await ada.command("hearts leave")
    await club.restart()
    await ada.start(invite=ben.actor)
    assert "I sent no ping" in ada.private[-1].text


async def test_a_host_who_has_been_waiting_hears_of_arrivals_and_one_who_watches_does_not(club):
    ada, ben, cy, di = club.members(4)
    board = await ada.start()
    await ben.tap(board, "Join")
    assert not ada.dms
    await club.wait(120)
    await cy.tap(board, "Join")
    await di.tap(board, "Join")
    await club.wait(1)
    joined, filled = ada.dms
    assert "Someone joined" in joined.text
    assert "to fill it" in filled.text
    assert not ben.dms
    await ada.tap(filled, "Deal")
    assert "Waiting for" in club.board.text


async def test_joining_and_leaving_over_and_over_does_not_pester_the_host(club):
    ada, ben = club.members(2)
    board = await ada.start()
    await club.wait(120)
    for _ in range(6):
        await ben.tap(board, "Join")
        await club.wait(1)
        await ben.tap(board, "Leave")
    assert len(ada.dms) == 3
