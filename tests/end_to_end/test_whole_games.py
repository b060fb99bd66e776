import json
import re

import pytest

from engine.rules import Rules, read_record, write_record

VARIATIONS = [
    {"passing": False},
    {"omnibus": True},
    {"common_man": True},
    {"jokers": True},
    {"spot": True},
    {"first_trick_points": False, "queen_breaks_hearts": True, "jack_of_diamonds": True},
]


async def check_result(club, members):
    """The board, the stored record and the leaderboard must all tell the same story."""
    game = read_record(json.dumps(write_record((await club.table()).game)))
    assert game.is_over
    leaderboard = (await members[0].command("leaderboard")).text
    assert ("Between people" if len(members) > 1 else "Against computers") in leaderboard
    for seat, member in enumerate(members):
        name = member.actor.user.global_name
        total = str(game.totals[seat]).replace("-", "−")
        assert f"{name} · **{total}**" in club.board.text
        assert re.search(rf"{name}.* won {int(seat in game.winners)} of 1\b", leaderboard)
    assert len(club.boards) == 1
    return game


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("computers", [False, True], ids=["people", "with computers"])
async def test_every_table_size_plays_to_the_leaderboard(club, players, computers):
    members = club.members(players // 2 if computers else players)
    await club.deal(members, players=players, deals=1)
    await club.play(members)
    assert (await check_result(club, members)).players == players


@pytest.mark.parametrize("options", VARIATIONS, ids=lambda options: next(iter(options)))
@pytest.mark.parametrize("people", [1, 3], ids=["with computers", "people"])
async def test_every_variation_plays_to_the_leaderboard(club, options, people):
    members = club.members(people)
    await club.deal(members, players=3, deals=1, **options)
    await club.play(members)
    assert (await check_result(club, members)).rules == Rules(deals=1, **options)


async def test_a_game_to_a_target_runs_deal_after_deal_without_a_click_between(club):
    members = club.members(1)
    await club.deal(members, target=30)
    await club.play(members)
    game = await check_result(club, members)
    assert len(game.deals) > 1
    assert max(game.totals) >= 30
    assert len(members[0].dms) == len(game.deals)


@pytest.mark.parametrize("level", ["normal", "hard"])
async def test_stronger_computers_play_a_deal(club, level):
    members = club.members(1)
    await club.deal(members, deals=1, computers=level, players=6)
    await club.play(members)
    await check_result(club, members)


async def test_a_game_carries_on_across_restarts_with_its_old_buttons(club):
    members = club.members(2)
    await club.deal(members, deals=2)
    await members[0].tap(members[0].panel, members[0].panel.enabled[0])
    for moves in (0, 9, 14):
        for _ in range(moves):
            assert await members[0].move() or await members[1].move()
        hands = [member.panel.buttons for member in members]
        await club.restart()
        for member in members:
            await member.tap(member.panel, "Refresh")
        assert [member.panel.buttons for member in members] == hands
        if members[0].panel.is_passing:
            await members[0].tap(members[0].panel, members[0].panel.enabled[0])
    await club.play(members)
    await check_result(club, members)
    assert [len(member.dms) for member in members] == [2, 2]


async def test_a_whole_deal_can_be_passed_and_played_from_the_dm(club):
    (ada,) = members = club.members(1)
    await club.deal(members, deals=1)
    (dm,) = ada.dms
    assert dm.cards.keys() == ada.panel.cards.keys()
    while "Game over" not in club.board.text:
        assert await ada.move(dm)
        await ada.tap(dm, "Refresh")
    await check_result(club, members)
    assert "Game over" in dm.text


async def test_passing_in_the_dm_and_in_the_panel_are_one_act(club):
    ada, _ = members = club.members(2)
    await club.deal(members)
    (dm,) = ada.dms
    first, second, third = ada.panel.enabled[:3]
    await ada.tap(dm, first)
    await ada.tap(ada.panel, second)
    assert dm.button("Pass")["label"] == "Pass to Ben (1/3)"
    await ada.tap(dm, third)
    await ada.tap(ada.panel, "Pass")
    passed = (await club.table()).game.deal.passes[0]
    assert [card.code for card in passed] == [first, second, third]
    assert "You have already passed" in (await ada.tap(dm, "Pass")).text


async def test_no_public_message_says_game_over_until_it_is(club):
    members = club.members(1)
    await club.deal(members, deals=2)
    await club.play(members)
    sent = ["Game over" in str(it.json) for it in club.requests("PATCH", r"/channels/.*")]
    assert sent == [False] * (len(sent) - 1) + [True]
