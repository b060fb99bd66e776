import random
import re

import pytest

from cogs.features.learn.lesson import Rule
from cogs.ui.faces import emoji_name
from engine.rules import card


def rules_on(screen):
    return re.findall(r"🎓 \*\*(.+?)\*\*", screen.text)


def tipped(panel):
    named = re.findall(r"<:(\w+):", re.search(r"💡 \w+ (.*?>)\.", panel.text)[1])
    return [code for code in panel.enabled if emoji_name(card(code)) in named]


@pytest.mark.parametrize("seed", range(6))
async def test_any_legal_moves_get_every_rule_once_and_count_for_nothing(club, seed):
    (ada,), rng = club.members(1), random.Random(seed)
    await ada.command("hearts preferences", autoplay=seed % 2 == 0)
    panel, taught = await ada.command("hearts learn"), []
    while panel.enabled:
        taught += rules_on(panel)
        assert len(rules_on(panel)) <= 3
        assert len(tipped(panel)) == (3 if panel.is_passing else 1)
        if panel.is_passing:
            for code in rng.sample(panel.enabled, 3):
                await ada.tap(panel, code)
            await ada.tap(panel, "Pass")
        else:
            if len(panel.enabled) > 1:
                assert "Follow suit:" in taught
                assert "The highest card of the suit led" in taught
            if "You have no" in panel.text:
                assert "A player with none of the suit led" in taught
            await ada.tap(panel, rng.choice(panel.enabled))
    assert "Lesson done" in panel.text
    taught += rules_on(panel)
    assert len(taught) == len(set(taught)) == len(Rule)
    assert not club.public()
    assert not ada.dms
    assert "No game has finished" in (await ada.command("leaderboard")).text
    assert (await ada.command("hearts learn")).is_passing


async def test_it_waits_and_takes_no_seat(club):
    (ada,) = club.members(1)
    await ada.move(await ada.command("hearts learn"))
    assert "lesson needs no stopping" in (await ada.command("hearts end")).text
    await club.restart()
    assert "A trick" in (await ada.command("hearts learn")).text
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


async def test_taking_the_advice_leads_takes_and_discards_and_its_review_faults_nothing(club):
    (ada,) = club.members(1)
    panel, read = await ada.command("hearts learn"), []
    while panel.enabled:
        read.append(panel.text)
        for name in (*tipped(panel), *["Pass"] * panel.is_passing):
            await ada.tap(panel, name)
    for words in (
        "You can't lead a heart yet",
        "You took it",
        "You have no",
        "not in the suit led",
    ):
        assert any(words in it for it in read), words
    assert rules_on(panel) == ["That was one deal."]
    assert "Better" not in (await ada.tap(panel, "Review")).text


@pytest.mark.parametrize("seed", range(3))
async def test_the_lessons_review_names_the_card_that_its_tip_gave(club, seed):
    (ada,), rng = club.members(1), random.Random(seed)
    panel, tips = await ada.command("hearts learn"), {}
    while panel.enabled:
        tips[re.search(r"Lesson · .*", panel.text)[0]] = re.search(r"💡 \w+ (.*?>)\.", panel.text)[
            1
        ]
        for name in (
            (*rng.sample(panel.enabled, 3), "Pass") if panel.is_passing else panel.enabled[-1:]
        ):
            await ada.tap(panel, name)
    review = (await ada.tap(panel, "Review")).text
    items = re.findall(r"\*\*(Lesson · .*?)\*\*.*?Better:\*\* (.*?>), by", review, re.DOTALL)
    assert all(tips[where] == better for where, better in items)
    assert items or "no single decision" in review
