import re

import discord
import pytest

from tests.end_to_end import challengers


@pytest.fixture
async def menu(club):
    return await club.member("Org").command("hearts menu")


def edits_of(club, screen):
    return club.requests("PATCH", rf"/channels/\d+/messages/{screen.id}")


async def test_a_player_needs_no_command_and_no_tap_changes_the_menu(club, menu):
    ada, ben = club.members(2)
    assert menu.labels[:4] == ["Play", "Daily", "Challenge", "Learn"]
    assert (await ada.tap(menu, "Learn")).is_passing
    assert "Daily deal" in (await ada.tap(menu, "Daily")).text
    assert "Lesson" in (await ada.tap(menu, "My games")).text
    assert (await ada.tap(menu, "Standings")).message.is_ephemeral
    more = await ada.tap(menu, "More")
    answers = {
        "Rules": "How to play",
        "Preferences": "Your preferences",
        "My record": "Ada",
        "Hall of fame": "Nobody has a title",
        "Erase my data": "Erase your data?",
        "Open a tournament": "Hearts tournament",
    }
    for label, words in answers.items():
        assert words in (await ada.tap(more, label)).text
    assert "Ben" in (await ada.pick(more, "See someone's record", ben)).text
    await ada.tap(await ada.tap(menu, "Play"), "Deal")
    assert (await ada.tap(more, "My hand")).is_passing
    assert "You have left" in (await ada.tap(more, "Leave my table")).text
    assert "Rules" in more.labels
    assert menu.labels[:4] == ["Play", "Daily", "Challenge", "Learn"]


async def test_whoever_posted_the_menu_does_not_turn_it_into_the_leaderboard(club):
    (ada,) = club.members(1)
    menu = await ada.command("hearts menu")
    await ada.tap(menu, "Standings")
    assert "Leaderboard" not in menu.text


async def test_the_daily_deal_begun_in_one_channel_goes_on_from_a_menu_in_another(club, menu):
    (ada,) = club.members(1)
    begun = await ada.at(club.guild.create_text_channel("other")).command("hearts daily")
    assert list((await ada.tap(menu, "Daily")).cards) == list(begun.cards)


async def test_challenge_lists_those_open_and_opens_one_or_a_duel(club, menu):
    ada, ben = club.members(2)
    choice = await ada.tap(menu, "Challenge")
    assert "4 deals" in (await ada.tap(choice, "Open with 4")).text
    assert "did not open another" in (await ada.tap(choice, "Open with 4")).text
    assert "Hearts duel" in (await ada.pick(choice, "Or duel one person", ben)).text
    assert (await club.member("Cy").tap(menu, "Challenge")).labels[0] == "Play"
    await club.wait(1)
    assert menu.text.count("⚔️") == 1


async def test_it_shows_what_is_on_through_a_restart_with_no_needless_edit(club, menu):
    ada, ben = club.members(2)
    assert "No table is waiting" in menu.text
    board = await ada.start()
    await club.wait(1)
    assert f"/{board.id})" in menu.text
    assert "1 person seated" in menu.text
    edits = len(edits_of(club, menu))
    await club.restart()
    await club.wait(1)
    assert len(edits_of(club, menu)) == edits
    await ben.tap(board, "Join")
    await club.wait(1)
    assert "2 people seated" in menu.text
    await ada.tap(board, "Deal")
    await club.wait(1)
    assert "No table is waiting" in menu.text
    edits = len(edits_of(club, menu))
    await club.to_play([ada, ben])
    assert len(edits_of(club, menu)) == edits


async def test_it_lists_no_private_table_and_none_from_a_hidden_channel(club, menu):
    ada, ben, cy = (club.member(it, administrator=True) for it in ("Ada", "Ben", "Cy"))
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    await ada.start(private=True)
    await ben.at(club.guild.create_text_channel("staff", overwrites=hidden)).start()
    await cy.at(club.guild.create_text_channel("other")).start()
    await club.wait(1)
    assert menu.text.count("A table has room") == 1


async def test_a_menu_is_never_posted_anew_whether_deleted_or_too_old_to_edit(club, menu):
    ada, ben = club.members(2)
    path = f"/channels/{club.channel.id}/messages/{menu.id}"
    club.env.inject_error("PATCH", path, status=403, code=50013, times=1)
    board = await ada.start()
    await club.wait(1)
    await ben.tap(board, "Join")
    await club.wait(1)
    assert len(edits_of(club, menu)) == 1
    await club.skip(901)
    assert "2 people seated" in menu.text
    club.env.backend.delete_message(club.channel.id, menu.id)
    await ada.tap(board, "Deal")
    await club.wait(1)
    assert not [it for it in club.public() if "On now" in it.text]


async def test_a_menu_beyond_the_limit_says_nothing_stale_and_a_tap_revives_it(club, menu):
    (ada,) = club.members(1)
    for _ in range(5):
        await club.wait(1)
        await ada.command("hearts menu")
    await club.wait(2, step=1)
    assert "On now" not in menu.text
    await ada.tap(menu, "More")
    await club.wait(2, step=1)
    assert "On now" in menu.text


async def test_a_menu_in_the_bots_dm_offers_what_works_there(club):
    (ada,) = club.members(1)
    await ada.actor.user.slash("hearts menu")
    menu = ada.dms[-1]
    assert menu.labels == ["Play", "Daily", "Learn", "My games", "More"]
    assert (await ada.tap(menu, "Daily")).is_passing
    assert "Deal" in (await ada.tap(menu, "Play")).labels
    assert menu.labels[0] == "Play"


async def test_help_is_private_and_its_commands_can_be_tapped_after_a_restart(club):
    await club.restart()
    answer = await club.member("Ada").command("hearts help")
    assert answer.message.is_ephemeral
    typed = {it.qualified_name for it in club.client.tree.walk_commands()} | {"leaderboard"}
    named = re.findall(r"</([a-z ]+):\d+>", answer.text)
    assert len(named) > 10
    assert set(named) <= typed


async def test_the_end_of_a_lesson_a_daily_deal_and_a_challenge_each_lead_on(club):
    (ada,) = club.members(1)
    lesson = await ada.command("hearts learn")
    while await ada.move(lesson):
        pass
    daily = await challengers.play_deal(ada, await ada.tap(lesson, "Daily"))
    assert "Lesson done" in lesson.text
    assert "Deal" in (await ada.tap(daily, "New game")).labels
    last = await challengers.play(ada, await ada.command("hearts challenge", deals=1))
    assert "Daily" in last.labels


async def test_play_points_to_a_listed_lobby_in_another_channel(club, menu):
    ada, ben = club.members(2)
    other = club.guild.create_text_channel("other")
    await ada.at(other).start()
    offer = await ben.tap(menu, "Play")
    assert f"<#{other.id}> has room" in offer.text
    assert "👑 Ben" in (await ben.tap(offer, "New table")).text
