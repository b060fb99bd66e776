from engine.tables import Maker


async def test_the_dm_comes_silently_once_a_deal_with_a_link_to_the_table(club):
    (ada,) = members = club.members(1)
    board = await club.deal(members)
    await ada.move()
    (dm,) = ada.dms
    assert dm.message.flags & 1 << 12
    assert dm.message.edited_timestamp is None
    assert dm.button("Go to")["url"].endswith(f"/{club.guild.id}/{club.channel.id}/{board.id}")


async def test_preferences_turn_dms_and_nudges_off_even_mid_game(club):
    ada, ben = members = club.members(2)
    screen = await ada.command("hearts preferences")
    assert screen.labels == [
        "DMs: on",
        "Nudges: on",
        "Auto-play: off",
        "Second tap: off",
        "Instant: off",
        "Invitations: on",
        "Screen reader: off",
    ]
    await ada.tap(screen, "DMs")
    await club.deal(members)
    await ada.tap(screen, "Nudges")
    await club.restart()
    await club.wait(70, step=10)
    assert not ada.dms
    assert [nudge.message.ping_user_ids for nudge in club.nudges] == [[ben.id]]


async def test_auto_play_plays_a_lone_legal_card_and_nothing_else(club):
    (ada,) = members = club.members(1)
    await ada.command("hearts preferences", autoplay=True)
    await club.deal(members, deals=1, passing=False)
    while ada.panel.enabled:
        assert len(ada.panel.enabled) > 1
        await ada.move()
    own = [move.maker for move in (await club.table()).moves if move.seat == 0]
    assert Maker.AUTOMATIC in own[: own.count(Maker.PERSON) + 1]
