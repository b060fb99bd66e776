"""Whatever Discord does, the game goes on, with one board and no stale screen."""

import asyncio

import pytest
import pytest_asyncio

from tests.wire.club import open_club
from tests.wire.players import Party, boards_in
from tests.wire.server import Permission, Trouble
from tests.wire.server.faults import QUICK_TROUBLES
from tests.wire.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_club(tmp_path_factory):
    async with open_club(tmp_path_factory.mktemp("bot")) as club:
        yield club


@pytest.fixture
def club(shared_club):
    yield shared_club
    shared_club.check_conduct()


async def a_board_edit_meets(trouble, club):
    party = await club.game()
    board = party.board
    club.discord.faults.plan(trouble, "edit_message", party.channel)
    await club.play(party)
    await club.catch_up(party)
    assert party.board is board
    return party


async def a_panel_edit_meets(trouble, club):
    party = await club.game()
    club.discord.faults.plan(trouble, "edit_reply", party.channel)
    await club.play(party)
    await club.catch_up(party)
    return party


async def the_answer_to_a_card_meets(trouble, club):
    party = await club.game()
    club.discord.faults.plan(trouble, "answer", party.channel)
    was_answered = await party.to_move()[0].move()
    await club.catch_up(party)
    assert was_answered or trouble is Trouble.HANG
    assert len(club.plays(party)) == 1
    return party


async def a_replacement_board_meets(trouble, club):
    party = await club.game()
    club.discord.faults.plan(trouble, "post_message", party.channel)
    club.discord.delete(party.board)
    await club.play(party)
    await club.catch_up(party)
    await until(lambda: club.posted(party).message_id == party.board.id)
    await club.catch_up(party)
    return party


async def a_new_lobby_and_its_panel_meet(trouble, club):
    party = Party.of(1, club.discord)
    for action in ("answer", "follow_up"):
        club.discord.faults.plan(trouble, action, party.channel)
    await party.host.type("hearts start")
    await until(lambda: party.lobby and party.host.panel and club.is_quiet(party))
    assert [it.id for it in boards_in(party.channel)] == [club.posted(party).message_id]
    return party


SCENES = [
    a_board_edit_meets,
    a_panel_edit_meets,
    the_answer_to_a_card_meets,
    a_replacement_board_meets,
    a_new_lobby_and_its_panel_meet,
]


async def act_out(club, *scenes_and_troubles):
    """Run scenes side by side, since each spends most of its time waiting for a retry."""

    async def act(scene, trouble):
        party = await scene(trouble, club)
        assert trouble in [request.trouble for request in club.requests(party)]

    async with asyncio.TaskGroup() as group:
        for scene, trouble in scenes_and_troubles:
            group.create_task(act(scene, trouble))


@pytest.mark.parametrize("scene", SCENES)
async def test_screens_catch_up_by_themselves_after_a_failed_request(club, scene):
    await act_out(club, *((scene, trouble) for trouble in QUICK_TROUBLES))


async def test_screens_catch_up_by_themselves_after_a_request_times_out(club):
    await act_out(club, *((scene, Trouble.HANG) for scene in SCENES[:4]))


async def test_a_click_is_answered_in_time_though_its_first_two_answers_fail(club):
    party = await club.game()
    club.discord.faults.plan(Trouble.ERROR_500, "answer", party.channel, times=2)
    assert await party.to_move()[0].move()


async def test_a_click_that_arrives_too_late_counts_and_its_token_is_left_alone(club):
    party = Party.of(2, club.discord)
    await party.host.type("hearts start")
    guest = party.players[1]
    click = guest.click(party.lobby.button("Join"), party.lobby)
    click.made_at, click.was_hindered = click.made_at - 3, True
    await until(lambda: guest.user.name in party.lobby.text and club.is_quiet(party))
    assert club.refusals(party) == [10062]


async def test_an_edit_that_lands_after_the_last_answer_is_put_right(club):
    party = await club.game()
    mover = party.to_move()[0]
    (other,) = set(party.players) - {mover}
    await mover.type("hearts end")
    await until(lambda: other.panel.button("End the game") and club.is_quiet(party))
    club.discord.faults.plan(Trouble.SLOW, "edit_reply", party.channel)
    await mover.move()
    await until(lambda: club.discord.faults.are_spent)
    await other.press("End the game")
    await until(lambda: club.is_quiet(party))
    await until(lambda: other.has_finished)


async def test_a_dead_token_is_tried_once_and_one_click_revives_the_panel(club):
    party = await club.game()
    (waiting,) = set(party.players) - set(party.to_move())
    for interaction in club.discord.interactions.values():
        interaction.is_revoked |= interaction.user is waiting.user
    await club.play(party)
    await until(lambda: club.refusals(party))
    assert not waiting.offers()
    await waiting.press("Refresh")
    await club.play(party, cards=3)
    await club.catch_up(party)
    assert club.refusals(party) == [50027]


async def test_a_game_outlasts_the_loss_of_its_channel_permissions(club):
    party = await club.game()
    club.discord.permit(party.channel, Permission(0))
    await club.play(party, cards=6)
    assert "View Channel" in party.host.panel.text
    assert len(club.refusals(party)) <= 1  # an edit may have been on its way
    club.discord.permit(party.channel, Permission.ALL)
    await club.finish(party)


async def test_without_attach_files_the_board_is_text_and_nothing_is_refused(club):
    channel = club.discord.add_channel()
    club.discord.permit(channel, Permission.ALL & ~Permission.ATTACH)
    party = await club.game(channel=channel)
    await club.finish(party)
    assert party.board.files == ()
    assert club.refusals(party) == []


async def test_attach_files_withdrawn_between_clicks_costs_only_the_picture(club):
    party = await club.game()
    club.discord.permit(party.channel, Permission.ALL & ~Permission.ATTACH)
    club.discord.delete(party.board)
    await until(lambda: party.board)
    assert party.board.files == ()
    await until(lambda: len(club.refusals(party)) > 1)
    assert club.refusals(party) == [50013, 10008]  # the picture, then deleting the old board
    assert not any("I need" in player.panel.text for player in party.players)


async def test_an_archived_thread_is_reopened_by_a_fresh_board(club):
    thread = club.discord.add_channel(parent=club.discord.add_channel())
    party = await club.game(channel=thread)
    thread.is_archived = True
    await club.play(party, cards=3)
    await club.catch_up(party)
    assert not thread.is_archived
    assert club.refusals(party) == [50083]


async def test_a_board_too_old_to_edit_is_replaced(club):
    party = await club.game()
    old = party.board
    old.is_old = True
    await club.play(party, cards=3)
    await club.catch_up(party)
    assert party.board is not old
    assert club.refusals(party) == [30046]


async def test_a_board_replaced_twice_leaves_neither_old_one_behind(club):
    party = await club.game()
    club.discord.faults.plan(Trouble.ERROR_503, "delete_message", party.channel)
    for _ in range(2):
        old = party.board
        old.is_old = True
        await club.play(party)
        await until(lambda old=old: party.board is not old)
    await club.catch_up(party)
    assert len(boards_in(party.channel)) == 1


async def test_closed_dms_are_tried_once_in_a_game_of_several_deals(club):
    party = Party.of(1, club.discord)
    party.host.user.takes_dms = False
    await party.sit_down(players=6, deals=3, computers="easy")
    await club.finish(party)
    to_them = [it.code for it in club.discord.requests if it.channel is party.host.user.dm]
    assert to_them.count(50007) == 1


async def test_a_click_made_while_the_gateway_is_down_is_played_after_the_resume(club):
    party, gateway = await club.game(), club.discord.gateway
    identifies, resumes = gateway.identifies, gateway.resumes
    await gateway.drop(can_resume=True)
    await party.to_move()[0].move()
    await until(lambda: club.plays(party))
    await club.catch_up(party)
    assert (gateway.identifies, gateway.resumes) == (identifies, resumes + 1)
    assert len(club.plays(party)) == 1


async def test_a_game_goes_on_in_a_new_gateway_session(club):
    party, gateway = await club.game(), club.discord.gateway
    identifies, board = gateway.identifies, party.board
    await club.play(party)
    await gateway.drop(can_resume=False)
    await until(lambda: gateway.identifies > identifies)
    await club.play(party, cards=2)
    await club.catch_up(party)
    assert party.board is board
