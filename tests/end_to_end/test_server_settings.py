"""A moderator sees a setting before changing it, and what a change takes away."""

import pytest


@pytest.fixture
def mo(club):
    return club.member("Mo", manage_guild=True)


def level(screen):
    (chosen,) = [it for it in screen.selects["Computer level"]["options"] if it["default"]]
    return chosen["label"]


async def test_given_nothing_a_settings_command_shows_the_setting_and_changes_nothing(club, mo):
    await mo.command("hearts-admin champions", channel=club.channel)
    await mo.command("hearts-admin language", language="de")
    for _ in range(2):
        shown = await mo.command("hearts-admin champions")
        assert f"<#{club.channel.id}>" in shown.text
        assert "are in Deutsch" in (await mo.command("hearts-admin language")).text
    await mo.tap(shown, "Stop announcing")
    assert "are not announced" in (await mo.command("hearts-admin champions")).text


async def test_the_level_shown_is_the_one_that_a_newcomer_gets(club, mo):
    screen = await mo.command("hearts-admin defaults")
    assert level(screen) == "Automatic level"
    for member, chosen, given in zip(
        club.members(2), ("normal", "auto"), ("Normal", "Beginner"), strict=True
    ):
        await mo.choose(screen, "Computer level", chosen)
        assert level(await member.command("hearts start", deals=4)).startswith(given)


async def test_a_change_names_what_it_drops_and_can_be_undone(mo):
    screen = await mo.command("hearts-admin defaults")
    await mo.choose(screen, "Table size", "3")
    await mo.choose(screen, "Computer level", "hard")
    await mo.choose(screen, "Choose a named game", "black_maria")
    selects = screen.selects
    await mo.choose(screen, "Choose a named game", "partners")
    assert "Switched off: Black Maria." in screen.text
    assert "The table size was “3 players”" in screen.text
    await mo.tap(screen, "Undo")
    await mo.tap(screen, "Back to the standard game")
    assert level(screen) == "Automatic level"
    await mo.tap(screen, "Undo")
    assert (await mo.command("hearts-admin defaults")).selects == selects
