import random
import re

import pytest

from cogs.ui.faces import emoji_name
from engine.rules import card

IDEAS = ("Passing", "Follow suit", "Duck", "Mind the queen", "Breaking hearts", "The moon")


@pytest.mark.parametrize("seed", range(6))
async def test_any_legal_moves_get_every_idea_and_count_for_nothing(club, seed):
    (ada,), rng = club.members(1), random.Random(seed)
    panel, read = await ada.command("hearts learn"), []
    while panel.enabled:
        read.append(panel.text)
        if panel.is_passing:
            for code in rng.sample(panel.enabled, 3):
                await ada.tap(panel, code)
            await ada.tap(panel, "Pass")
        else:
            tip = re.search(r"<:(\w+):", panel.text.splitlines()[1])[1]
            assert tip in [emoji_name(card(code)) for code in panel.enabled]
            await ada.tap(panel, rng.choice(panel.enabled))
    assert "Lesson done" in panel.text
    assert all(f"**{idea}" in " ".join([*read, panel.text]) for idea in IDEAS)
    assert not club.public()
    assert not ada.dms
    assert "No game has finished" in (await ada.command("leaderboard")).text
    assert (await ada.command("hearts learn")).is_passing


async def test_it_waits_and_takes_no_seat(club):
    (ada,) = club.members(1)
    await ada.move(await ada.command("hearts learn"))
    assert "lesson needs no stopping" in (await ada.command("hearts end")).text
    await club.restart()
    assert "Follow suit" in (await ada.command("hearts learn")).text
    assert "Deal" in (await ada.start()).labels


async def test_only_a_first_lobby_offers_it(club):
    ada, ben = club.members(2)
    await ben.tap(await ada.start(), "Join")
    assert all("New to Hearts?" in member.panel.text for member in (ada, ben))
    lobby_panel = ben.panel
    assert (await ben.tap(lobby_panel, "Learn")).id != lobby_panel.id
    assert "Leave" in lobby_panel.labels
    await ben.command("hearts leave")
    await ben.start()
    assert "New to Hearts?" not in ben.panel.text


async def test_taking_the_advice_meets_each_idea_on_its_trick_and_scores_nothing(club):
    (ada,) = club.members(1)
    panel, advised = await ada.command("hearts learn"), []
    for name in ("KC", "KD", "AH", "Pass"):
        await ada.tap(panel, name)
    while panel.enabled:
        tip = re.search(r"💡.*<:(\w+):", panel.text)[1]
        advised.append(next(code for code in panel.enabled if emoji_name(card(code)) == tip))
        await ada.tap(panel, advised[-1])
    assert advised[:4] == ["TC", "4S", "QS", "8H"]
    assert len(advised) <= 10
    assert "You scored 0 points" in panel.text
