import re

from cogs.screens.faces import emoji_name
from engine.computer import Findings, Mistake
from engine.rules import card, cards, read_record


async def test_a_hint_names_legal_cards_with_a_reason_and_moves_nothing(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    for size in (3, 1):
        moves = (await club.table()).moves
        hint = re.search(r"💡 \w+ (.*?>)\. (.+)", (await ada.tap(ada.panel, "Hint")).text)
        named = re.findall(r"<:(\w+):", hint[1])
        assert len(named) == size
        assert set(named) <= {emoji_name(card(code)) for code in ada.panel.enabled}
        assert (await club.table()).moves == moves
        await ada.move()


async def test_there_are_no_hints_between_people(club):
    ada, ben = members = club.members(2)
    await club.deal(members)
    await ben.command("hearts leave")
    assert "Hint" not in ada.panel.labels
    assert "💡" not in (await ada.press(ada.panel, "hearts:hint:1")).text


async def test_a_review_is_private_and_offers_a_record_that_replays(club):
    ada, stranger = club.members(2)
    board = await club.deal([ada], deals=1, players=6)
    assert "played to its end" in (await ada.press(board, "hearts:review:1")).text
    await club.play([ada])
    review = await ada.tap(board, "Review")
    assert review.message.is_ephemeral
    assert "Better:" in review.text or "Well played" in review.text
    (record,) = review.message.attachments
    assert read_record(club.env.backend.cdn.get(record["url"])) == (await club.table()).game
    assert "not in this game" in (await stranger.tap(board, "Review")).text


async def test_a_review_shows_the_position_skips_others_moves_and_is_kept_unless_rough(
    club, monkeypatch
):
    ada, _ = members = club.members(2)
    board = await club.deal(members, deals=1, players=6)
    await club.wait(125, step=25)  # a computer passes for both
    await club.play(members)
    asked = []

    async def review(game, seat, decisions):
        asked.append(decisions)
        _, play = decisions[1]
        mistake = Mistake(1, play, game.deal.plays[play : play + 1], cards("AS"), 4.25)
        return Findings((mistake,), is_rough=len(asked) == 1)

    monkeypatch.setattr(club.client.thinker, "review", review)
    assert "quick look" in (await ada.tap(board, "Review")).text
    first = await ada.tap(board, "Review")
    assert "quick look" not in first.text
    assert re.search(r"trick 2 of 8.*\nYour hand: (<\S+> ?){7}\n", first.text)
    assert re.search(r"Better: <:ace_of_spades:\d+>, by about \*\*4.2\*\* points", first.text)
    _, decisions = asked
    assert 1 < len(decisions) <= 7
    assert (1, None) not in decisions
    await club.restart()
    assert (await ada.tap(board, "Review")).text == first.text
