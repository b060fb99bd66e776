"""A seat goes to whom it was meant for."""

import pytest

from tests.end_to_end.test_erasing import forget


def invitations(club):
    return [it for it in club.public() if "Take my seat" in it.labels]


def sides(club, *names):
    lines = club.board.text.splitlines()
    return "".join(next(it[-1] for it in lines if f" {name} " in it) for name in names)


async def are_partners(club, one, other, table_id=1):
    table = await club.table(table_id)
    return table.seat_of(other.id) in table.setup.rules.side(
        table.seat_of(one.id), len(table.seats)
    )


async def test_an_invitation_names_only_those_still_expected_and_seats_no_stranger(club):
    ada, ben, cy, di = club.members(4)
    board = await ada.start()
    await ada.pick(board, "Invite friends", ben, cy)
    (ping,) = invitations(club)
    await ben.tap(ping, "Take my seat")
    assert (f"<@{ben.id}>" in ping.text, f"<@{cy.id}>" in ping.text) == (False, True)
    await ada.tap(board, "Deal")
    assert "for someone else" in (await di.tap(ping, "Take my seat")).text
    await cy.tap(ping, "Take my seat")
    assert (invitations(club), (await club.table()).people) == ([], 3)


async def test_a_removed_invitees_ping_goes_even_across_a_restart(club):
    ada, ben = club.members(2)
    board = await ada.start(invite=ben.actor)
    club.env.inject_error("DELETE", "/channels/*", status=500, times=None)
    await ada.choose(board, "Remove someone", str(ben.id))
    await club.client.close()
    club.env.backend.faults.clear()
    await club.restart()
    await club.wait(1)
    assert invitations(club) == []
    assert "The host has removed you" in ben.dms[-1].text


async def test_nobody_joins_in_a_deal_from_which_someone_has_erased_themselves(club):
    ada, ben = members = club.members(2)
    club.seat_seed = 3
    join = (await club.deal(members, players=6)).button("Join")["custom_id"]
    await forget(ben)
    await club.restart()
    assert "Join" not in club.board.labels
    assert "until the next deal" in (await ben.press(club.board, join)).text
    await ada.tap(ada.panel, "Refresh")
    await club.play([ada], until=lambda: "Deal 2" in ada.panel.text)
    assert (await ben.tap(club.board, "Join")).cards


async def test_a_rematch_is_opened_only_by_someone_who_played_and_keeps_the_partners(club):
    *members, eve = club.members(5)
    ada, ben, cy, di = members
    await club.deal(members, partners=True, deals=1)
    await club.play(members)
    result = club.board
    assert "those who played" in (await eve.tap(result, "Rematch")).text
    for member in (di, ben, ada, cy):
        await member.tap(result, "Rematch")
    club.seat_seed = 5
    await di.tap(club.board, "Deal")
    assert await are_partners(club, ada, cy, table_id=2)


@pytest.mark.parametrize("mover", ["Ada", "Cy"])
async def test_choosing_a_side_with_room_moves_nobody_else(club, mover):
    members = dict(zip(("Ada", "Ben", "Cy"), club.members(3), strict=True))
    board = await members["Ada"].start(partners=True)
    for name in ("Ben", "Cy"):
        await members[name].tap(board, "Join")
    await members[mover].tap(board, "Side ●")
    assert sides(club, "Ada", "Ben", "Cy") == {"Ada": "●●▲", "Cy": "▲●●"}[mover]


@pytest.mark.parametrize("is_late", [False, True])
async def test_the_invited_friend_is_the_partner_whoever_comes_first(club, is_late):
    ada, ben, stranger, other = club.members(4)
    board = await ada.start(invite=ben.actor)
    await ada.choose(board, "Choose a named game", "together")
    await stranger.tap(board, "Join")
    assert "is held" in (await stranger.tap(board, "Side ▲")).text
    if is_late:
        await ada.tap(board, "Deal")
        await other.tap(club.board, "Join")
    await ben.tap(*invitations(club), "Take my seat")
    if not is_late:
        assert "is held" in (await stranger.tap(board, "Side ▲")).text
        await ada.tap(board, "Deal")
    assert await are_partners(club, ada, ben)


async def test_someone_who_deals_alone_has_the_first_seat_whatever_their_side(club):
    (ada,) = club.members(1)
    board = await ada.start(partners=True)
    await ada.tap(board, "Side ●")
    await ada.tap(board, "Deal")
    assert (await club.table()).seat_of(ada.id) == 0


async def test_joining_a_game_without_playing_gives_no_right_to_its_rematch(club):
    *members, eve = club.members(3)
    await club.deal(members, deals=1)
    await eve.tap(club.board, "Join")
    await eve.command("hearts leave")
    await club.play(members)
    assert "those who played" in (await eve.tap(club.board, "Rematch")).text
