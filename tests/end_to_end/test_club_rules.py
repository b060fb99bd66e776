import re

import pytest

from cogs.ui.setup.presets import PRESETS
from engine.rules import Rules
from tests.end_to_end.hands import LATE_MOON, SUIT_EACH

NAMED = "Choose a named game"


def ticked(board, select):
    return [it["value"] for it in board.selects[select]["options"] if it["default"]]


async def test_a_named_game_sets_its_rules_and_no_others(club):
    (ada,) = club.members(1)
    board = await ada.start(deals=8, spot=True, players=3)
    assert not ticked(board, NAMED)
    expected = {
        "windows": {"first_trick_points": False},
        "omnibus": {"jack_of_diamonds": True},
        "black_maria": {"black_maria": True},
        "together": {"partners": True},
        "partners": {"partners": True},
        "standard": {},
    }
    assert expected.keys() == PRESETS.keys()
    for key, rules in expected.items():
        await ada.choose(board, NAMED, key)
        assert (await club.table()).setup.rules == Rules(deals=8, **rules)
        assert ticked(board, NAMED) == [key]


async def test_partners_needs_four_or_six_and_five_people_get_a_sixth_seat(club):
    ada, *others = club.members(5)
    assert "4 or 6 players" in (await ada.start(players=5, partners=True)).text
    board = await ada.start(partners=True)
    assert "4 or 6 players" in (await ada.choose(board, "Table size", "3")).text
    for member in others:
        await member.tap(board, "Join")
    await ada.tap(board, "Deal")
    assert (await club.table()).game.players == 6


async def test_two_people_take_on_two_computers_with_one_choice(club):
    ada, ben = members = club.members(2)
    board = await ada.start(deals=4)
    await ben.tap(board, "Join")
    await ada.choose(board, NAMED, "together")
    assert "Ada ▲\n👤 Ben ▲" in board.text
    assert "Unrated while everyone is on one side" in board.text
    await ada.tap(board, "Deal")
    assert "Your partner is Ben" in ada.panel.text
    await club.play(members)
    table = await club.table()
    assert [seat.person and seat.person.name for seat in table.seats] == ["Ada", None, "Ben", None]
    assert not table.rating_changes

    await ben.tap(await ben.command("hearts forget"), "Erase")
    result = (await ada.tap(ada.panel, "Refresh")).text
    assert "Former player ▲" in result
    assert "Chip 🤖 ●" in result


@pytest.mark.parametrize("people", [2, 3, 4])
async def test_partners_share_a_sun_a_win_and_a_rating_change(club, stacked, people):
    for _ in range(4):
        stacked(*SUIT_EACH)
    members = club.members(people)
    board = await club.deal(members, deals=4, passing=False, partners=True, sun=True)
    partner = "Cy" if people > 2 else "Bolt"
    assert f"Ada and {partner} win!" in board.text
    assert f"Ada and {partner} shot the sun!" in board.text
    assert "🥈 Ben ● **208**" in board.text
    gains = [round(it.after - it.before) for it in (await club.table()).rating_changes]
    assert gains[0] > 0
    assert gains == [gains[0], -gains[0]] * 2 if people == 4 else gains[1] == -gains[0]
    assert "**4 moons**" in (await members[0].command("hearts stats")).text


@pytest.mark.parametrize("sun", [False, True])
async def test_a_deal_plays_on_while_a_sun_is_possible(club, stacked, sun):
    stacked(
        "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2D",
        "2C 2H 3H 4H 5H 3D 4D 5D 6D 7D 8D 9D TD",
        "6H 7H 8H 9H TH JD QD KD AD 2S 3S 4S 5S",
        "JH QH KH AH QS 6S 7S 8S 9S TS JS KS AS",
    )
    members = club.members(4)
    await club.deal(members, passing=False, deals=1, sun=sun)
    for _ in range(20):
        mover = await club.to_play(members)
        await mover.tap(
            mover.panel, max(mover.panel.enabled, key=lambda it: it[1] == "H" or it == "QS")
        )
    assert ("Game over" in club.board.text) is not sun


async def test_a_tiebreak_plays_past_the_last_deal(club, stacked):
    stacked(*LATE_MOON)
    ada, *_ = members = club.members(4)
    await club.deal(
        members, passing=False, deals=1, tiebreak=True, moon="subtract", common_man=True
    )
    await club.play(members)
    assert len((await club.table()).game.deals) == 1
    stacked(*SUIT_EACH)
    stacked(*SUIT_EACH[1:], SUIT_EACH[0])
    await club.deal(members, passing=False, deals=2, tiebreak=True)
    assert "Deal 3" in ada.panel.text


async def test_the_guide_follows_black_maria(club):
    (ada,) = club.members(1)
    await ada.start(black_maria=True, always_pass=True)
    text = (await ada.command("hearts rules")).text
    assert "the queen of spades, the king of spades and the ace of spades" in text
    assert "scores 43" in text
    assert not re.search("26|no pass", text)


async def test_a_first_game_alone_is_against_beginners_unless_a_level_was_chosen(club):
    ada, ben, cy, di = club.members(4)
    mo = club.member("Mo", manage_guild=True)
    board = await ada.command("hearts start", deals=1, players=6)
    assert ticked(board, "Computer level") == ["beginner"]
    await ada.tap(board, "Deal")
    await club.play([ada])
    assert ticked(await ada.command("hearts start"), "Computer level") == ["normal"]

    board = await ben.tap(await ben.command("hearts start"), "New table")
    await cy.tap(board, "Join")
    assert ticked(board, "Computer level") == ["normal"]
    await ben.choose(board, "Computer level", "beginner")
    await mo.tap(board, "Join")
    assert ticked(board, "Computer level") == ["beginner"]

    await mo.choose(await mo.command("hearts-admin defaults"), "Computer level", "normal")
    board = await di.tap(await di.command("hearts start"), "New table")
    assert ticked(board, "Computer level") == ["normal"]


async def test_a_third_win_suggests_the_next_level(club, stacked):
    (ada,), suggested = club.members(1), []
    for level in ("beginner", "easy", "beginner", "beginner"):
        stacked(*SUIT_EACH)
        await club.deal([ada], deals=1, passing=False, computers=level)
        suggested.append("Choose **Easy computers** next time" in ada.panel.text)
    assert suggested == [False, False, False, True]
