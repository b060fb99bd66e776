import pytest

from engine.tables import Stage
from tests.end_to_end.club import Member

BOARD_EDIT = "/channels/*/messages/*"


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_closed_dms_cost_one_note_and_are_not_tried_again(club, from_the_start):
    (ada,) = members = club.members(1)
    path = f"/channels/{ada.actor.user.dm_channel.id}/messages"
    if not from_the_start:
        await club.deal(members, deals=3, players=6)
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    if from_the_start:
        await club.deal(members, deals=3, players=6)
    await club.play(members, until=lambda: "cannot DM you" in ada.panel.text)
    await ada.move()
    await club.restart()
    while await ada.move():
        assert "cannot DM you" not in ada.panel.text
    assert "Game over" in club.board.text
    assert len(club.requests("POST", path)) == (1 if from_the_start else 2)


async def test_each_dm_names_its_table_and_acts_on_it_alone(club):
    (ada,) = club.members(1)
    other = club.env.create_guild("Other Place")
    ada_there = Member(club, other.add_member(ada.actor.user), other.create_text_channel("cards"))
    await club.deal([ada])
    await club.deal([ada_there])
    here, there = ada.dms
    assert "Card Club" in here.text
    assert "Other Place" in there.text
    await ada.move(there)
    assert (await club.table(1)).game.deal.to_pass == (0,)
    assert (await club.table(2)).game.deal.to_pass == ()


@pytest.mark.parametrize("place", ["channel", "thread", "server"])
async def test_a_table_closes_and_its_timers_stop_when_its_place_goes(club, place):
    members = club.members(2)
    backend, channel = club.env.backend, club.channel
    if place == "thread":
        backend.create_thread(channel.id, "table", members[0].id)
        (channel,) = channel.threads
    await club.deal([member.at(channel) for member in members])
    if place == "server":
        backend.remove_guild(club.guild.id)
    else:
        backend.delete_channel(channel.id)
    await club.wait(20)
    before = len(club.env.http_requests)
    await club.wait(300, step=30)
    assert (await club.table()).stage is Stage.GONE
    assert len(club.client.app.timekeeper) == 0
    assert not [it for it in club.env.http_requests[before:] if "/channels/" in it.path]


async def test_a_channel_deleted_while_the_bot_was_down_closes_its_table(club):
    await club.deal(club.members(2))
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=404, code=10003, times=None)
    await club.restart()
    assert (await club.table()).stage is Stage.GONE


async def test_a_deleted_board_comes_back(club):
    members = club.members(1)
    board = await club.deal(members)
    club.env.backend.delete_message(club.channel.id, board.id)
    await club.env.settle()
    (replacement,) = club.boards
    await members[0].move()
    assert "trick 1" in replacement.text


async def test_a_buried_board_moves_to_the_bottom_at_the_next_deal(club):
    (ada,) = members = club.members(1)
    old = await club.deal(members, players=6)
    for _ in range(6):
        await ada.actor.send(club.channel, "chat")
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text)
    (board,) = club.boards
    assert board.id == club.public()[-1].id != old.id
    assert "Deal 2" in board.text


async def test_panels_keep_working_and_name_a_withdrawn_permission(club):
    ada, _ = members = club.members(2)
    await club.deal(members, deals=1, players=6)
    await club.deny_bot(send_messages=True)
    await ada.move()
    assert "**Send Messages**" in ada.panel.text
    await club.wait(70, step=10)
    assert not club.requests("POST", f"/channels/{club.channel.id}/messages")
    await club.deny_bot()
    await club.play(members)
    assert "Send Messages" not in ada.panel.text


async def test_a_refusal_is_remembered_rather_than_retried(club):
    ada, _ = members = club.members(2)
    await club.deal(members)
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("*", f"{path}*", status=403, code=50013, times=None)
    before = len(club.env.http_requests)
    await club.play(members, until=lambda: "trick 5" in ada.panel.text)
    assert len([it for it in club.env.http_requests[before:] if path in it.path]) <= 3
    assert "**Send Messages**" in ada.panel.text


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (429, 30046), (403, 50005)])
async def test_a_board_that_can_no_longer_be_edited_is_posted_afresh(club, status, code):
    members = club.members(1)
    old = await club.deal(members)
    club.env.inject_error(
        "PATCH", f"/channels/*/messages/{old.id}", status=status, code=code, times=None
    )
    await members[0].move()
    (board,) = club.boards
    assert board.id != old.id
    assert "trick 1" in board.text


@pytest.mark.parametrize("path", [BOARD_EDIT, "/webhooks/*"])
async def test_a_failed_edit_is_made_good_without_another_move(club, path):
    ada, ben = members = club.members(2)
    await club.deal(members)
    await club.wait(20)
    club.env.inject_error("PATCH", path, status=503, times=1)
    await ada.move()
    await club.wait(5, step=1)
    assert "Waiting for Ben to pass" in club.board.text
    await ben.move()
    assert "trick 1" in ada.panel.text


async def test_a_board_blocked_by_automod_goes_on_without_names(club):
    members = club.members(1)
    await club.deal(members)
    club.env.inject_error("PATCH", BOARD_EDIT, status=400, code=200000)
    await members[0].move()
    assert "Player 1" in club.board.text
    assert "Ada" not in club.board.text


async def test_the_board_has_a_described_picture_and_works_without_attach_files(club):
    members = club.members(1)
    board = await club.deal(members, deals=1)
    (picture,) = board.message.attachments
    assert "Ada" in picture["description"]
    await club.deny_bot(attach_files=True)
    await club.play(members)
    assert not board.message.attachments
    assert "🏆" in board.text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("https://a.example", "https:\u200b//a.\u200bexample"),
        ("<@12345678901234567>", "\\<@\u200b12345678901234567\\>"),
        ("```", r"\`\`\`"),
        ("🦊🦊", "🦊🦊"),
        ("ليلى", "\u2068ليلى\u2069"),
        ("小明", "小明"),
    ],
)
async def test_a_display_name_stays_text_and_pings_nobody(club, name, shown):
    members = [club.member(name)]
    board = await club.deal(members, deals=1, players=6)
    await club.play(members)
    screens = [board, *[await members[0].command(it) for it in ("leaderboard", "hearts stats")]]
    for screen in screens:
        assert shown in screen.text
        assert screen.text.count("```") in (0, 2)
        assert not screen.message.mention_everyone
        assert not screen.message.ping_user_ids


async def test_an_answer_that_automod_blocks_is_explained_rather_than_left_thinking(club):
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "AutoMod" in (await club.member("Ada").command("leaderboard")).text


async def test_a_result_that_the_channel_refused_is_shown_once_access_is_back(club):
    members = club.members(1)
    await club.deal(members, deals=1, players=6)
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=50001, times=None)
    await club.play(members, until=lambda: "Game over" in members[0].panel.text)
    club.env.backend.faults.clear()
    await club.deny_bot()
    assert "Game over" in club.board.text


async def test_a_passing_refusal_lapses_and_so_does_its_warning(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=50013, times=None)
    await ada.move()
    assert "Send Messages" in ada.panel.text
    club.env.backend.faults.clear()
    await club.wait(1000, step=100)
    assert "Send Messages" not in (await ada.tap(ada.panel, "Refresh")).text
    assert "trick 1" in club.board.text
