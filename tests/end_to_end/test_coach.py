import re

from cogs.features.coach.screens import review as screens
from cogs.ui.faces import Faces, emoji_name
from cogs.words import ENGLISH
from engine.computer import Findings
from engine.rules import card
from engine.tables import table_view
from tests.end_to_end.hands import QUEEN_TO_DROP, SUIT_EACH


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
    assert "Better:" in review.text or "I found no" in review.text
    assert not review.message.attachments
    assert "not in this game" in (await stranger.tap(board, "Review")).text


async def test_someone_who_made_no_move_is_not_praised(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members, deals=1, players=6)
    await ben.command("hearts leave")
    await club.play([ada])
    assert "nothing to review" in (await ben.tap(board, "Review")).text


async def test_a_pass_hint_stays_until_the_pass(club):
    (ada,) = members = club.members(1)
    await club.deal(members)
    hint = re.search("💡.*", (await ada.tap(ada.panel, "Hint")).text)[0]
    for code in (*ada.panel.enabled[:3], *ada.panel.enabled[:1] * 2):
        assert hint in (await ada.tap(ada.panel, code)).text
    assert "💡" not in (await ada.tap(ada.panel, "Pass")).text


async def test_a_review_gives_the_hints_card_marks_it_in_replay_and_is_kept(club, warm, stacked):
    (ada,) = members = club.members(1)
    stacked(*QUEEN_TO_DROP)
    board = await club.deal(members, deals=1, passing=False)
    await ada.tap(ada.panel, "2C")
    await club.wait(1)
    with club.patient():
        hint = re.search(r"💡 Play (<.*?>)", (await ada.tap(ada.panel, "Hint")).text)[1]
    assert "queen_of_spades" in hint
    await club.play(members)
    review = await ada.tap(board, "Review")
    assert re.search(
        rf"trick 2 of 13.*?Your hand: .*?Better:\*\* {hint}, by \d+\.\d points on average",
        review.text,
        re.DOTALL,
    )
    assert "against the table's average" in review.text
    link = next(it for it in review.buttons if ":1:2:QS:" in it["custom_id"])
    replay = await ada.press(review, link["custom_id"])
    assert "trick 2 of 13" in replay.text
    assert "🎓 Better: **Q♠" in replay.text
    await club.restart()
    assert (await ada.tap(board, "Review")).text == review.text


async def test_a_review_says_where_a_moons_points_came_from(club, stacked):
    members = club.members(1)
    stacked(*SUIT_EACH[1:], SUIT_EACH[0])
    await club.deal(members, deals=1, passing=False)
    await club.play(members)
    table = table_view(await club.table())
    text = str(screens.review(ENGLISH, table, 0, Findings(()), Faces()).components)
    assert "Gizmo took every penalty card. That moon put you 26 points behind" in text
    assert "Well played" not in text
