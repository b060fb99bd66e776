import discord
import pytest
from simcord.backend.models import Overwrite

from engine.tables import Stage
from tests.end_to_end.test_erasing import dump, forget


def pings(club):
    """List whom the bot has been allowed to notify."""
    bodies = [
        it.json.get("data", it.json) for it in club.env.http_requests if type(it.json) is dict
    ]
    return [int(who) for it in bodies for who in it.get("allowed_mentions", {}).get("users", [])]


async def test_an_invitation_pings_once_and_holds_the_seat_across_a_restart(club):
    ada, ben, cy = club.members(3)
    board = await ada.start(players=2, invite=ben.actor)
    assert pings(club) == [ben.id]
    assert "Ben is invited" in board.text
    await club.restart()
    assert "held" in (await cy.tap(board, "Join")).text
    await ben.tap(club.public()[-1], "Take my seat")
    assert "👤 Ben" in board.text
    assert "seated" in ben.panel.text


async def test_the_select_invites_several_and_one_who_declines_frees_the_seat(club):
    ada, ben, cy, di = club.members(4)
    board = await ada.start(players=3)
    await ada.pick(board, "Invite friends", ben, cy)
    assert pings(club) == [ben.id, cy.id]
    assert "Invite friends" not in board.selects
    assert "turned the invitation down" in (await cy.tap(board, "Leave")).text
    await di.tap(board, "Join")
    assert "👤 Di" in board.text
    assert "Cy" not in board.text


async def test_nobody_is_pestered(club):
    ada, ben, cy, di = club.members(4)
    await cy.command("hearts preferences", invitations=False)
    hidden = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(di.id, 1, allow=0, deny=hidden))
    await club.env.settle()
    assert "cannot see this channel" in (await ada.start(invite=di.actor)).text
    for _ in range(3):
        board = await ada.start(invite=ben.actor)
        await ada.pick(board, "Invite friends", cy)
        assert "Cy is invited" in board.text
        await ada.tap(board, "Leave")
    assert pings(club) == [ben.id]
    assert any("sent no ping" in it.text for it in ada.private)


async def test_a_private_table_admits_only_those_invited_before_the_deal_and_after(club):
    ada, ben, cy = club.members(3)
    board = await ada.start(private=True, invite=ben.actor)
    join = board.button("Join")["custom_id"]
    assert "private" in (await cy.tap(board, "Join")).text
    await ada.tap(board, "Deal")
    assert "private" in (await cy.press(board, join)).text
    await ben.tap(board, "Join")
    assert (await club.table()).people == 2
    assert "Join" not in board.labels


async def test_anyone_dealt_in_can_lock_an_open_table_and_nobody_else(club):
    ada, ben, cy, di = club.members(4)
    board = await club.deal([ada, ben])
    join = board.button("Join")["custom_id"]
    await cy.tap(board, "Join")
    for other in (cy, di):
        assert "dealt in" in (await other.tap(board, "Lock")).text
    await ben.tap(board, "Lock")
    assert "private" in (await di.press(board, join)).text
    await ada.tap(board, "Unlock")
    await di.tap(board, "Join")
    assert (await club.table()).people == 4


async def test_someone_whom_the_host_removes_stays_out(club):
    ada, ben, cy = club.members(3)
    board = await ada.start()
    for member in (ben, cy):
        await member.tap(board, "Join")
    await club.wait(121)
    assert "Only the host" in (await ben.choose(board, "Remove someone", str(cy.id))).text
    await ada.choose(board, "Remove someone", str(ben.id))
    assert "Ben" not in board.text
    assert any("host has removed you" in it.text for it in ben.private)
    assert "Only the host" in (await cy.pick(board, "Invite friends", ben)).text
    await ada.tap(board, "Deal")
    await club.restart()
    assert "removed" in (await ben.tap(club.board, "Join")).text


async def test_seats_are_shuffled_and_a_forgotten_person_never_turns_into_a_computer(club):
    ada, ben = members = club.members(2)
    seatings = set()
    for club.seat_seed in range(5):
        await club.deal(members)
        table = await club.table(club.seat_seed + 1)
        seatings.add((table.seat_of(ada.id), table.seat_of(ben.id)))
        await forget(ada)
        assert "Former player" in club.board.text
        assert club.board.text.count("🤖") == 2
        await ben.command("hearts end")
    assert len(seatings) > 2


@pytest.mark.parametrize("seed", range(3))
async def test_partners_choose_their_sides(club, seed):
    ada, ben, cy, di = club.members(4)
    club.seat_seed = seed
    board = await ada.start(partners=True)
    for member in (ben, cy):
        await member.tap(board, "Join")
    await ada.tap(board, "Side ●")
    await di.tap(board, "Side ●")
    assert "already" in (await ben.tap(board, "Side ●")).text
    await ada.tap(board, "Deal")
    table = await club.table()
    assert {table.seat_of(ada.id), table.seat_of(di.id)} == {1, 3}


async def test_rematch_invites_the_same_people_and_a_late_tap_finds_the_same_table(club):
    ada, ben, cy = members = club.members(3)
    result = await club.deal(members, players=6, deals=1)
    await club.play(members)
    before = len(pings(club))
    lobby = await ben.tap(result, "Rematch")
    assert "Rematch" in lobby.text
    assert sorted(pings(club)[before:]) == [ada.id, cy.id]
    await cy.tap(result, "Rematch")
    await ben.tap(lobby, "Deal")
    await ada.tap(result, "Rematch")
    assert (await club.table(2)).people == 3
    assert await club.table(3) is None
    assert ada.panel.cards


async def test_games_lists_each_open_table_with_those_waiting_on_you_first(club):
    ada, ben = club.members(2)
    assert "no game" in (await ada.command("hearts games")).text
    waiting = await club.deal([ada, ben])
    other = club.guild.create_text_channel("other")
    await ada.at(other).start()
    first, second = (await ada.command("hearts games")).text.splitlines()[1:]
    assert f"/{club.guild.id}/{club.channel.id}/{waiting.id})" in first
    assert "Your turn" in first
    assert "with Ben" in first
    assert f"/{other.id}/" in second


@pytest.mark.parametrize("down_for", [0, 3600])
async def test_games_says_the_same_of_tables_that_a_restart_has_yet_to_read(club, down_for):
    ada, ben = club.members(2)
    for number, speed in enumerate(["slow", "slow", "relaxed", "untimed"]):
        there = club.guild.create_text_channel(f"room-{number}")
        board = await ada.at(there).start(speed=speed, players=2)
        await ben.at(there).tap(board, "Join")
        await ada.at(there).tap(board, "Deal")
    await club.restart(down_for)
    unread = (await ada.command("hearts games")).text
    with club.env._bot_scope():
        for table_id in range(1, 5):
            await club.services.tables.get(table_id)
    assert (await ada.command("hearts games")).text == unread
    assert unread.count("Your turn") == 4


@pytest.mark.parametrize("command", ["start", "daily", "learn", "challenge"])
async def test_games_lists_every_kind_of_game_alone_after_a_restart(club, command):
    ada = club.member("Ada")
    answer = await ada.command(f"hearts {command}")
    for label in {"Deal", "Play"}.intersection(answer.labels):
        await ada.tap(answer, label)
    await club.wait(10)
    before = (await ada.command("hearts games")).text
    await club.restart()
    assert (await ada.command("hearts games")).text == before
    assert "Your turn" in before or command == "challenge"


async def test_a_spectator_gets_the_scores_a_seat_or_a_table_of_their_own(club):
    ada, ben, cy = club.members(3)
    board = await club.deal([ada], omnibus=True)
    watching = await ben.tap(board, "My hand")
    assert "watching" in watching.text
    assert not watching.cards
    await ben.tap(watching, "Take a computer's seat")
    assert ben.panel.cards
    await cy.tap(await cy.tap(board, "My hand"), "Open my own table")
    assert (await club.table(2)).setup.rules.omnibus


async def test_forget_erases_an_invitation(club):
    ada, ben = club.members(2)
    board = await ada.start(invite=ben.actor)
    await forget(ben)
    assert "Ben" not in board.text + dump(club)
    assert str(ben.id) not in dump(club)


async def test_a_manager_removes_one_member_and_the_others_keep_their_results(club):
    ada, ben = members = club.members(2)
    mo = club.member("Mo", manage_guild=True)
    await club.deal(members, players=6, deals=1)
    await club.play(members)
    await club.deal(members, speed="slow")
    question = await mo.command("hearts-admin remove", player=ben.actor)
    assert "Ben" in (await ada.command("leaderboard")).text
    await mo.tap(question, "Remove them")
    leaderboard = (await ada.command("leaderboard")).text
    assert "Ben" not in leaderboard
    assert "of 1" in leaderboard
    assert "not your table" in (await ben.tap(ben.dms[-2], ben.dms[-2].enabled[0])).text
    assert "removed" in (await ben.press(club.board, "hearts:join:2")).text
    assert (await club.table(2)).stage is Stage.PLAYING
    assert (await club.table(1)).people == 2
