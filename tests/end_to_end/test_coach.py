import re

from cogs.ui.faces import emoji_name
from engine.computer import Findings, Mistake
from engine.computer.coach.advice import CLEAR_RATED_LOSS
from engine.computer.coach.review import view_before
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import rated_loss
from engine.rules import card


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


async def test_a_review_is_private_to_a_player_of_a_finished_game(club):
    ada, stranger = club.members(2)
    board = await club.deal([ada], deals=1, players=6)
    assert "played to its end" in (await ada.press(board, "hearts:review:1")).text
    await club.play([ada])
    review = await ada.tap(board, "Review")
    assert review.message.is_ephemeral
    assert "Better:" in review.text or "Well played" in review.text
    assert not review.message.attachments
    assert "not in this game" in (await stranger.tap(board, "Review")).text


async def test_someone_who_made_no_move_is_not_praised(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members, deals=1, players=6)
    await ben.command("hearts leave")
    await club.play([ada])
    assert "nothing to review" in (await ben.tap(board, "Review")).text


async def test_a_review_shows_the_position_links_to_replay_and_is_kept_unless_rough(
    club, monkeypatch
):
    ada, _ = members = club.members(2)
    board = await club.deal(members, deals=3)
    await club.wait(125, step=25)  # a computer passes for both
    await club.play(members)
    asked, faulted = [], []

    async def review(game, seat, decisions):
        asked.append(decisions)
        for deal, play in (it for it in decisions if it[1] is not None):
            view, chosen = (
                view_before(game, seat, deal, play),
                game.deals[deal - 1].plays[play:][:1],
            )
            if rated_loss(seen_from(view), chosen) >= CLEAR_RATED_LOSS:
                faulted.append(view)
                mistake = Mistake(deal, play, chosen, view.legal[-1:], 4.25)
                return Findings((mistake,), is_rough=len(asked) == 1)
        raise AssertionError("no move was bad enough that no hint could give it")

    monkeypatch.setattr(club.services.thinker, "review", review)
    assert "quick look" in (await ada.tap(board, "Review")).text
    first, view = await ada.tap(board, "Review"), faulted[0]
    assert "quick look" not in first.text
    assert re.search(rf"Your hand: (<\S+> ?){{{len(view.hand)}}}\n", first.text)
    assert all(emoji_name(card) in first.text for card in view.public.trick.cards)
    better = emoji_name(view.legal[-1])
    assert re.search(rf"Better:\*\* <:{better}:\d+>, by about 4.2 points\. \w", first.text)
    place = f"trick {len(view.public.tricks) + 1} of 13"
    assert place in first.text
    assert place in (await ada.tap(first, "See it in Replay")).text
    _, decisions = asked
    assert (1, None) not in decisions
    await club.restart()
    assert (await ada.tap(board, "Review")).text == first.text
