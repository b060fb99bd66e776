import json
import re
import sys

from engine.computer.coach.practice import Theme
from engine.computer.search.warm_up import COMPILED_MODULE
from engine.store import practice
from tests.end_to_end import challengers
from tests.end_to_end.hands import QUEEN_TO_DROP
from tests.end_to_end.test_erasing import dump, forget

DAY = 24 * 3600


async def blunder(club, stacked, member):
    """Play a game in which the queen is kept when she could go."""
    stacked(*QUEEN_TO_DROP)
    await club.deal([member], deals=1, passing=False)
    await club.play([member])


async def test_a_newcomer_gets_a_position_and_only_the_first_answer_counts(club, warm):
    (ada,) = club.members(1)
    question = await ada.command("hearts practice")
    assert question.message.is_ephemeral
    first, other = (question.button(it)["custom_id"] for it in question.enabled[:2])
    answer = await ada.press(question, first)
    assert re.search(r"\*\*Best:\*\* <.*?>\. \w.*\nIt is \d+\.\d points better than", answer.text)
    assert "first card counts" in (await ada.press(question, other)).text
    assert (await ada.tap(answer, "Next position")).enabled
    await forget(ada)
    await club.skip(10)
    assert str(ada.id) not in dump(club)


async def test_your_own_mistake_is_set_and_comes_back_until_it_is_answered(club, warm, stacked):
    (ada,) = club.members(1)
    await blunder(club, stacked, ada)
    question = await ada.command("hearts practice")
    assert "from a game of yours" in question.text
    hand = list(question.cards)
    assert "QS" in question.enabled
    missed = await ada.tap(question, question.enabled[0])
    assert re.search(r"❌.*\n\*\*Best:\*\* <:queen_of_spades", missed.text)
    assert list((await ada.command("hearts practice")).cards) != hand
    await club.restart(down_for=DAY + 1)
    again = await ada.command("hearts practice")
    assert list(again.cards) == hand
    assert "Right" in (await ada.tap(again, "QS")).text
    await club.restart(down_for=2 * DAY)
    assert list((await ada.command("hearts practice")).cards) != hand


async def test_games_are_studied_only_once_asked_and_the_page_leads_to_practice(
    club, warm, stacked
):
    (ada,) = club.members(1)
    await blunder(club, stacked, ada)
    await club.skip(60)
    assert not club.services.database.look_up(practice.has_begun, ada.id)
    page = await ada.tap(await ada.command("hearts stats"), "How you play")
    assert page.message.is_ephemeral
    assert "going through 1 more deal" in page.text
    await club.skip(10)
    await ada.tap(page, "Look again")
    assert "I need 30 standard deals" in page.text
    (deal,) = club.services.database.look_up(practice.studied, ada.id)
    assert Theme.QUEEN in dict(deal.mistakes)

    habit = json.dumps([["pass", 2.0]] * 3 + [["lead", 9.0]])
    await club.services.database.write(
        lambda db: db.execute("UPDATE studied_deals SET mistakes = ?", (habit,))
    )
    page = await ada.tap(await ada.command("hearts stats"), "How you play")
    assert "The pass · 3 mistakes · about 6 points" in page.text
    assert "Leading" not in page.text
    assert "and one more. Which?" in (await ada.tap(page, "Practise: The pass")).text


async def test_without_numba_practice_is_a_quick_look_and_the_page_says_why(club, monkeypatch):
    (ada,) = club.members(1)
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setitem(sys.modules, COMPILED_MODULE, None)
    question = await ada.command("hearts practice")
    answer = await ada.tap(question, question.enabled[0])
    assert "quick look" in answer.text
    assert "not installed" in (await ada.tap(answer, "How you play")).text


async def test_history_lists_games_and_challenges_newest_first_with_replay_and_review(club):
    ada, ben = club.members(2)
    assert "not finished a game" in (await ada.command("hearts history")).text
    await club.deal([ada], deals=1, players=6)
    await club.play([ada])
    await challengers.play(ada, await ben.command("hearts challenge", deals=2))
    await club.wait(5)
    await challengers.play_deal(ada, await ada.command("hearts daily"))
    history = await ada.command("hearts history")
    assert re.findall(r"\*\*([A-Z]\w+)", history.text) == ["Daily", "Challenge", "Against"]
    replays = [it["custom_id"] for it in history.buttons if it["label"] == "Replay"]
    for replay in replays:
        assert "Replay" in (await ada.press(history, replay)).text
    deals = await ada.tap(history, "Replay or review")
    assert deals.labels == ["Replay", "Review"] * 2
    assert "Deal 2 of 2" in (await ada.press(deals, deals.buttons[2]["custom_id"])).text
    assert "Your review" in (await ada.press(deals, deals.buttons[1]["custom_id"])).text
    assert "not finished a game" in (await ben.command("hearts history")).text


async def test_history_says_how_much_of_a_challenge_was_played(club):
    (ada,) = club.members(1)
    post = await ada.command("hearts challenge", deals=2, days=1)
    await challengers.play_deal(ada, await ada.tap(post, "Play"))
    await club.skip(DAY + 60)
    assert "1 of 2 deals" in (await ada.command("hearts history")).text
