from engine.tables import Maker, Stage

HOUR = 3600


async def test_the_lobby_says_how_long_it_will_take(club):
    (ada,) = club.members(1)
    assert "days** if 2 people" in (await ada.start(speed="slow")).text


async def test_a_forced_card_plays_itself(club):
    members = club.members(4)
    await club.deal(members, speed="slow", passing=False)
    await club.wait(1)
    assert (await club.table()).moves[0].maker is Maker.AUTOMATIC


async def test_the_reminder_goes_by_dm_where_dms_work_and_else_to_the_channel(club):
    ada, ben = members = club.members(2)
    await ben.command("hearts preferences", dms=False)
    await club.deal(members, speed="slow")
    await club.wait(13 * HOUR, step=HOUR)
    await club.restart()
    await club.wait(HOUR)
    assert ["reminder" in it.text for it in ada.dms] == [False, True]
    assert [str(ben.id) in it.text for it in club.nudges] == [True]


async def test_a_pause_takes_everyone_stops_the_clock_and_ends_with_a_whole_turn(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    await ada.tap(ada.panel, "Pause")
    assert "Ada asked to pause" in ben.panel.text
    await ben.tap(ben.panel, "Play on")
    assert "pause" not in club.board.text
    await ada.tap(ada.panel, "Pause")
    await ben.tap(ben.panel, "Agree to pause")
    await club.restart()
    await club.wait(20 * 24 * HOUR, step=48 * HOUR)
    table = await club.table()
    assert table.stage is Stage.PLAYING
    assert not any(seat.misses for seat in table.seats)
    assert "Paused" in club.board.text

    await ben.tap(await ben.command("hearts hand"), "Resume")
    await club.wait(23 * HOUR, step=HOUR)
    assert not (await club.table()).seats[0].misses
    await club.wait(2 * HOUR, step=HOUR)
    assert (await club.table()).seats[0].misses
