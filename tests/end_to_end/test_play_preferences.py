import pytest


def edits(club):
    return len(club.requests("PATCH", "/webhooks/.*"))


@pytest.mark.parametrize("pace", [1])
@pytest.mark.parametrize("command", ["hearts start", "hearts daily"])
async def test_with_one_tap_each_card_is_answered_by_the_next_turn(club, command):
    (ada,) = club.members(1)
    if command == "hearts start":
        await club.deal([ada], deals=1)
    else:
        await ada.command(command)
    await ada.tap(ada.panel, "Speed up")
    await ada.move()
    before, turns = edits(club), 0
    while ada.panel.enabled:
        await club.wait(1)
        await ada.tap(ada.panel, ada.panel.enabled[0])
        assert "Last trick" in ada.panel.text or not ada.panel.cards
        turns += 1
    assert turns > 3
    assert len(ada.panels) == 1
    assert (await club.table()).game.is_over
    assert edits(club) == before, "each turn must come in the answer to the click itself"

    await club.restart()
    await club.deal([ada])
    assert "Slow down" in ada.panel.labels
    assert "Instant: on" in (await ada.command("hearts preferences")).labels


async def test_tricks_that_go_by_without_a_tap_are_all_shown(club):
    (ada,) = members = club.members(1)
    await ada.command("hearts preferences", instant=True, autoplay=True)
    await club.deal(members, deals=2)
    most = 0
    while await ada.move():
        table = await club.table()
        if ada.panel.cards and table.game.deal.tricks:
            own = [move.maker for move in table.moves if move.seat == 0]
            skipped = own[::-1].index("person")
            assert ada.panel.text.count("👑") == min(1 + skipped, len(table.game.deal.tricks))
            most = max(most, skipped)
    assert most


async def test_nobody_sets_the_pace_of_a_game_with_other_people(club):
    ada, ben = club.members(2)
    await ada.command("hearts preferences", instant=True)
    board = await club.deal([ada])
    await ben.tap(board, "Join")
    assert not {"Speed up", "Slow down"} & {*ada.panel.labels, *ben.panel.labels}
    assert not (await club.table()).is_instant


async def test_a_screen_reader_gets_words_and_no_change_until_its_turn(club):
    ada, *others = members = club.members(4)
    await ada.command("hearts preferences", screen_reader=True)
    await club.deal(members, deals=1, passing=False)
    await club.play(others, until=lambda: ada.panel.enabled)
    while ada.panel.enabled:
        shown = ada.panel.text + " ".join(ada.panel.labels)
        assert not any(symbol in shown for symbol in ("<:", *"♣♦♠♥"))
        assert all(" of " in it["label"] and "emoji" not in it for it in ada.panel.cards.values())
        await ada.move()
        after_tap = ada.panel.text
        while not ada.panel.enabled and ada.panel.cards:
            assert ada.panel.text == after_tap
            assert [await it.move() for it in others if it.panel.enabled and not ada.panel.enabled]
    assert "Game over" in ada.panel.text
