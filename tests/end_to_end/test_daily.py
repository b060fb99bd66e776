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
        await club.wait(days * DAY, step=DAY)
        hands.append(await play_daily(ada))
        assert f"🔥 {streak}" in (await ada.tap(ada.panel, "Share")).text
    assert len(set(map(tuple, hands))) == 4


async def test_a_shared_result_gives_nothing_away(club):
    ada, ben = club.members(2)
    await play_daily(ada)
    shared = await ada.tap(ada.panel, "Share")
    assert not shared.message.is_ephemeral
    assert "The first to finish it" in shared.text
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


async def test_nobody_sees_a_days_scores_while_they_can_still_be_ranked_for_it(club):
    ada, ben, cy = club.members(3)
    await club.wait(DAY - club.env.now().timestamp() % DAY + DAY - 600)
    await play_daily(ada)
    shared = await ada.tap(ada.panel, "Share")
    await ben.command("hearts daily")
    await club.wait(1200)
    assert "point" in (await cy.tap(shared, "Standings")).text
    hidden = await ben.tap(shared, "Standings")
    assert "point" not in hidden.text
    panel = await ben.tap(hidden, "My hand")
    while await ben.move(panel):
        pass
    assert "Ben · **" in (await ben.tap(shared, "Standings")).text


async def test_after_a_reset_it_says_so_and_does_not_send_you_round_in_a_circle(club):
    ada, manager = club.member("Ada"), club.member("Mo", manage_guild=True)
    await play_daily(ada)
    await manager.tap(await manager.command("hearts-admin reset"), "Reset")
    await ada.command("hearts daily")
    for text in (ada.private[-1].text, (await ada.tap(ada.panel, "Share")).text):
        assert "standings were reset" in text
        assert "/hearts daily" not in text


async def test_a_result_is_shared_once_in_words_that_stay_true(club):
    ada, ben = club.members(2)
    await play_daily(ben)
    await play_daily(ada)
    assert "1st of 2 when shared" in (await ada.tap(ada.panel, "Share")).text
    await club.restart()
    assert "already shared" in (await ada.tap(ada.panel, "Share")).text
    assert len(club.public()) == 1


async def test_a_share_that_discord_refuses_can_be_tried_again(club):
    (ada,) = club.members(1)
    await play_daily(ada)
    club.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000, times=1)
    assert "AutoMod" in (await ada.tap(ada.panel, "Share")).text
    assert "The first to finish it" in (await ada.tap(ada.panel, "Share")).text


async def test_namesakes_are_told_apart_by_their_usernames(club):
    sams = [club.member("Sam"), club.member("Sam")]
    for sam in sams:
        await play_daily(sam)
    shared = await sam.tap(sam.panel, "Share")
    assert f"Sam ({sam.actor.user.name})" in shared.text
    for reader in (sam, club.member("Ada")):
        text = (await reader.tap(shared, "Standings")).text
        assert all(f"Sam ({each.actor.user.name})" in text for each in sams)


async def test_it_ends_with_a_place_among_people_and_a_streak(club):
    ada, ben = club.members(2)
    await play_daily(ada)
    assert "Nobody else has finished it" in ada.panel.text
    assert "🏆" not in ada.panel.text
    assert "Par 🤖 · **" in ada.panel.text
    assert "Your streak: 1 day" in ada.panel.text
    assert "win" not in ada.panel.text
    await play_daily(ben)
    assert "of 2 people so far" in (await ada.tap(ada.panel, "Refresh")).text


async def test_a_forget_or_a_removal_moves_nobody_elses_medal_until_a_reset(club):
    ada, ben, cy = members = club.members(3)
    for member in members:
        await play_daily(member)
    scores = "UPDATE challenge_scores SET score = table_id"
    await club.services.database.write(lambda db: db.execute(scores))
    mo = club.member("Mo", manage_guild=True)
    await ada.tap(await ada.command("hearts forget"), "Erase")
    await mo.tap(await mo.command("hearts-admin remove", player=ben.actor), "Remove them")
    standings = (await cy.tap(cy.panel, "Standings")).text
    assert ("🥉 Cy" in standings, standings.count("Former player")) == (True, 2)
    await mo.tap(await mo.command("hearts-admin reset"), "Reset")
    assert "no scores" in (await cy.tap(cy.panel, "Standings")).text


async def test_it_is_compared_with_par_and_with_others_once_it_is_finished(club):
    ada, ben = club.members(2)
    await play_daily(ada)
    assert "Par 🤖 **" in (await ada.tap(ada.panel, "Compare")).text
    assert (
        "waits for the close" in (await ada.tap(await ada.tap(ada.panel, "Replay"), "Record")).text
    )
    await ben.command("hearts daily")
    compare = ada.panel.button("Compare")["custom_id"]
    assert "nothing to compare" in (await ben.press(ben.panel, compare)).text
    await play_daily(ben)
    assert "the same choices" in (await ben.tap(ben.panel, "Compare")).text
    await club.wait(DAY, step=3600)
    assert (
        "record" in (await ada.tap(await ada.tap(ada.panel, "Replay"), "Record")).text.split(",")[0]
    )
    assert not club.public()


async def test_the_week_is_a_challenge_of_its_closed_days(club):
    ada, ben = club.members(2)
    await club.wait((7 - club.env.now().weekday()) * DAY, step=DAY)
    for players in ([ada, ben], [ada], [ben]):
        await club.wait(DAY, step=DAY)
        for member in players:
            await play_daily(member)
    scores = "UPDATE challenge_scores SET score = 30 + table_id"
    await club.services.database.write(lambda db: db.execute(scores))
    week = (await ben.tap(await ben.tap(ben.panel, "Standings"), "The week")).text
    assert "Ada · **25%**\n" in week
    assert "__Ben__ · **0%** · 1 of 2 deals" in week
    assert "over the 2 days that have closed" in week


async def test_the_week_leaves_out_a_day_that_its_reader_is_still_playing(club):
    ada, ben = club.members(2)
    await club.wait(DAY - club.env.now().timestamp() % DAY + DAY - 600)
    await play_daily(ada)
    shared = await ada.tap(ada.panel, "Share")
    await ben.command("hearts daily")
    await club.wait(1200)
    assert "Ada__ · **" in (await ada.tap(await ada.tap(shared, "Standings"), "The week")).text
    hidden = (await ben.tap(await ben.tap(shared, "Standings"), "The week")).text
    assert ("%" in hidden, "still playing is left out" in hidden) == (False, True)
    assert "so far" not in (await ada.tap(ada.panel, "Refresh")).text
    yesterdays = list(ben.panel.cards)
    assert list((await ben.command("hearts daily")).cards) != yesterdays
    assert list((await ben.tap(ben.private[-1], "My hand")).cards) == yesterdays
