"""Who wins a tournament when people stay away, go or are sent away, and who hears of it."""

import re

import pytest

from tests.end_to_end.test_clocks import HOUR
from tests.end_to_end.test_erasing import dump, forget
from tests.end_to_end.test_tournaments import begin, message, place, play_round, state


@pytest.fixture
def people(club):
    return [club.member(f"Player{chr(65 + number)}") for number in range(8)]


@pytest.fixture
def mo(club):
    return club.member("Mo", manage_messages=True, manage_guild=True)


def marks(club):
    return {name: mark for mark, name in re.findall(r"(?m)^(\S+) (Player\w)", message(club).text)}


async def seated(club, member):
    thread = place(club, (await club.table()).channel_id)
    await member.at(thread).command("hearts hand")
    return member.at(thread)


async def test_no_shows_take_no_medal_and_a_forget_moves_none(club, people):
    await begin(club, people[:6])
    absent = (await state(club)).matches[1].entrants
    await play_round(club, people, absent=[people[at] for at in absent])
    before = marks(club)
    assert list(before.values()) == ["🥇", "🥈", "🥉", "👤", "👤", "👤"]
    assert set(list(before)[3:]) == {f"Player{chr(65 + at)}" for at in absent}

    await forget(people[(await state(club)).champion])
    standings = (await people[7].tap(message(club), "Standings")).text
    assert "🥇 Former player" in standings
    assert all(f"{mark} {name}" in standings for name, mark in list(before.items())[1:])


async def test_an_ended_table_crowns_nobody_who_never_tapped_and_says_what_it_gave(
    club, people, mo
):
    await begin(club, people[:4])
    for member in people[1:4]:
        await (await seated(club, member)).move()
    question = await mo.command("hearts end")  # in the channel, with the table in a thread
    assert "End Round 1, table 1?" in question.text
    assert question.labels == ["End it as moderator", "Cancel"]
    assert "gets 6 points" in (await mo.tap(question, "End it")).text
    await club.wait(2, step=1)
    assert "Champion: PlayerB" in message(club).text
    assert "👤 PlayerA · made no move" in message(club).text
    in_thread = club.public(place(club, (await club.table()).channel_id))
    assert any("gets 6 points" in it.text for it in in_thread)
    assert "Champion: PlayerB" in in_thread[-1].text


async def test_with_every_table_ended_before_a_card_there_is_no_champion(club, people, mo):
    await begin(club, people)
    tables = await mo.command("hearts end")
    (select,) = tables.selects.values()
    assert [it["label"] for it in select["options"]] == ["Round 1, table 1", "Round 1, table 2"]
    await mo.tap(await mo.choose(tables, "Choose a table to end", "1"), "End it")
    await mo.tap(await mo.command("hearts end"), "End it")
    await club.wait(2, step=1)
    assert "No Champion" in club.public()[-1].text
    assert "Nobody has a title" in (await mo.command("hearts champions")).text


async def test_one_that_stops_for_want_of_players_says_so_in_a_new_message(club, people):
    await begin(club, people[:4], rounds=3)
    sign_up = message(club).id
    await play_round(club, people, absent=people[:2])
    assert message(club).id != sign_up
    assert "stopped after round 1: too few players" in message(club).text


async def test_withdrawing_asks_first_and_the_way_back_lasts_until_the_final(club, people):
    await begin(club, people)
    assert "Join" not in message(club).labels
    question = await people[0].tap(message(club), "Withdraw")
    assert len((await state(club)).still_in) == 8
    answer = await people[0].tap(question, "Withdraw")
    assert len((await state(club)).still_in) == 7
    assert "Join" in message(club).labels
    await people[0].tap(answer, "Join")
    assert len((await state(club)).still_in) == 8
    await play_round(club, people)
    assert message(club).labels == ["Standings", "Manage"]


async def test_someone_who_is_dropped_is_told_and_can_come_back_from_the_dm(club, people):
    await begin(club, people[:5], rounds=3)
    await play_round(club, people, absent=people[:1])
    (told,) = [it for it in people[0].dms if "You made no move" in it.text]
    assert "from the next round" in (await people[0].tap(told, "Join")).text


async def test_a_removal_names_its_cost_and_its_maker_and_offers_no_way_back(club, people):
    organiser = await begin(club, people[:4], deals=4)
    removed, other = [await seated(club, member) for member in people[:2]]
    manage = await organiser.tap(message(club), "Manage")
    question = await organiser.pick(manage, "Remove a player", removed)
    assert "costs them rating" in question.text
    await organiser.tap(question, "Remove them")
    assert (
        f"The organiser has removed you from the Hearts tournament.\n-# By <@{organiser.id}>"
        in (removed.panel.text)
    )
    assert "I'm back" not in removed.panel.labels
    assert "You were removed" in (await removed.command("hearts leave")).text
    assert any("PlayerA (removed)" in it.text for it in club.public(other.channel))
    await forget(organiser)
    assert str(organiser.id) not in dump(club)


async def test_a_sign_ups_people_hear_of_a_removal_a_lapse_and_its_warning(club, people, mo):
    ada, ben, organiser = people[:3]
    sign_up = await organiser.command("hearts tournament")
    for member in (ada, ben):
        await member.tap(sign_up, "Join")
    question = await mo.pick(await mo.tap(sign_up, "Manage"), "Remove a player", ben)
    assert "computer" not in question.text
    await mo.tap(question, "Remove them")
    await club.wait(21 * HOUR, step=HOUR)
    assert ["lapses <t:" in it.text for it in organiser.dms] == [True]
    await club.wait(4 * HOUR, step=HOUR)
    assert ["has lapsed" in it.text for it in ada.dms] == [True]
    assert ["A moderator has removed you" in it.text for it in ben.dms] == [True]


async def test_a_cancelled_tournament_keeps_the_standings_that_its_boards_point_to(
    club, people, mo
):
    await begin(club, people[:4], rounds=2)
    await play_round(club, people)
    await mo.tap(await mo.tap(await mo.tap(message(club), "Manage"), "Cancel the"), "Call it off")
    await club.wait(2, step=1)
    assert len(marks(club)) == 4
    assert "🥇" not in message(club).text
    assert all("Its tournament was cancelled" in it.dms[-1].text for it in people[:4])
