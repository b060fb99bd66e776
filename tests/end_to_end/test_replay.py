from cogs.ui.faces import label
from cogs.words import ENGLISH
from engine.rules import read_record


def shows(screen, cards):
    return " ".join(f"**{label(ENGLISH, card)}**" for card in cards) in screen.text.replace(
        "👑", ""
    )


async def test_a_spectator_steps_through_every_deal_with_all_hands_shown(club):
    ada, spectator = club.members(2)
    board = await club.deal([ada], deals=2, players=6)
    assert "played to its end" in (await spectator.press(board, "hearts:replay:1:1:0")).text
    await club.play([ada])
    replay = await spectator.tap(board, "Replay")
    assert replay.message.is_ephemeral
    assert replay.button("Back")["disabled"]
    for number, deal in enumerate((await club.table()).game.deals, start=1):
        assert f"Deal {number} · the pass" in replay.text
        assert all(shows(replay, cards) for cards in (*deal.layout.hands, *deal.passes))
        for trick in deal.tricks:
            await club.wait(1)  # pictures are rationed
            await spectator.tap(replay, "Next trick")
            assert shows(replay, trick.cards)
            assert replay.message.attachments[0]["description"]
        assert f"Deal {number} scored" in replay.text
        if number == 1:
            await spectator.tap(replay, "Next deal")
    assert replay.button("Next")["disabled"]
    assert "trick 7" in (await spectator.tap(replay, "Back")).text
    assert "Deal 1 · the pass" in (await spectator.choose(replay, "Choose a deal", "1")).text
    assert len(spectator.private) == 2

    (record,) = (await spectator.tap(replay, "Record")).message.attachments
    assert read_record(club.env.backend.cdn.get(record["url"])) == (await club.table()).game


async def test_a_deal_with_no_pass_starts_at_its_first_trick_and_any_step_is_safe(club):
    (ada,) = members = club.members(1)
    board = await club.deal(members, deals=1, players=6, passing=False)
    await club.play(members)
    assert "trick 1 of 8" in (await ada.tap(ada.panel, "Replay")).text
    assert "trick 8 of 8" in (await ada.press(board, "hearts:replay:1:99:99")).text
    assert "trick 1 of 8" in (await ada.press(board, "hearts:replay:1:-1:-1")).text


async def test_a_daily_deal_is_replayed_to_its_player_alone(club):
    ada, ben = club.members(2)
    await ada.command("hearts daily")
    while await ada.move():
        pass
    shared = await ada.tap(ada.panel, "Share")
    for button in ("hearts:replay:1:1:0", "hearts:record:1"):
        assert "not your table" in (await ben.press(shared, button)).text
    assert "the pass" in (await ada.tap(ada.panel, "Replay")).text
