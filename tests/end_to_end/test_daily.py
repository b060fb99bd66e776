from tests.end_to_end.club import Member

DAY = 24 * 3600


async def play_daily(member):
    panel = await member.command("hearts daily")
    hand = list(panel.cards)
    while await member.move(panel):
        pass
    assert "Share" in panel.labels
    return hand


async def test_everyone_gets_the_same_deal_and_the_same_answers_in_private(club):
    ada, ben = club.members(2)
    panel = await ada.command("hearts daily")
    assert "one try" in panel.text
    assert "Hint" not in panel.labels
    assert "💡" not in (await ada.press(panel, "hearts:hint:1")).text
    await play_daily(ben)
    await club.restart()
    await play_daily(ada)
    assert (await club.table(1)).game == (await club.table(2)).game
    assert not club.public()
    assert not ada.dms


async def test_it_is_played_once_and_has_standings_of_its_own(club):
    (ada,) = club.members(1)
    await play_daily(ada)
    assert not (await ada.command("hearts daily")).cards
    assert "🥇 Ada · **" in ada.private[-1].text
    assert await club.table(2) is None
    assert "No game has finished" in (await ada.command("leaderboard")).text


async def test_each_day_and_each_server_has_its_own_deal_and_streaks_count_days(club):
    (ada,) = club.members(1)
    other = club.env.create_guild("Other Place")
    there = Member(club, other.add_member(ada.actor.user), other.create_text_channel("cards"))
    hands = [await play_daily(ada), list((await there.command("hearts daily")).cards)]
    for days, streak in ((1, "2 days"), (2, "1 day")):
        await club.wait(days * DAY)
        hands.append(await play_daily(ada))
        assert f"🔥 {streak}" in (await ada.tap(ada.panel, "Share")).text
    assert len(set(map(tuple, hands))) == 4


async def test_a_shared_result_gives_nothing_away(club):
    ada, ben = club.members(2)
    await play_daily(ada)
    shared = await ada.tap(ada.panel, "Share")
    assert not shared.message.is_ephemeral
    assert "1st of 1" in shared.text
    for text in (shared.text, (await ben.tap(shared, "Standings")).text):
        assert "Ada" in text
        assert not any(word in text for word in ("point", "moon", "<:", *"♣♦♠♥"))
    assert "point" in (await ada.tap(shared, "Standings")).text


async def test_it_does_not_take_up_a_seat_and_cannot_be_joined_or_ended(club):
    ada, ben = club.members(2)
    hand = (await ada.command("hearts daily")).cards.keys()
    assert (await ada.command("hearts hand")).cards.keys() == hand
    board = await ada.start()
    await ben.press(board, "hearts:join:1")
    await ada.command("hearts end")
    await ada.command("hearts end")
    assert (await club.table(1)).people == 1
    assert (await ada.command("hearts daily")).cards.keys() == hand


async def test_being_forgotten_gives_no_second_try(club):
    (ada,) = club.members(1)
    await ada.command("hearts daily")
    await ada.tap(await ada.command("hearts forget"), "Erase")
    assert "You have had today's deal" in (await ada.command("hearts daily")).text
