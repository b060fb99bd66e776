"""Results and Compare: what they show, what they keep back, and what erasing does to them."""

import re

from engine.computer.coach.verdict import Verdict
from engine.rules import read_record
from tests.end_to_end.challengers import DAY, HOUR, close_early, endings, play, set_scores
from tests.end_to_end.club import QuickPar


def offered(screen, placeholder):
    return [it["label"].replace("\u00a0", " ") for it in screen.selects[placeholder]["options"]]


async def two_have_played(club, deals=2):
    ada, ben = club.members(2)
    message = await ada.command("hearts challenge", deals=deals, days=1)
    await play(ada, message)
    await play(ben, message, high=True)
    return message, ada, ben


async def test_every_figure_covers_only_the_deals_that_its_reader_has_finished(club):
    message, ada, ben = await two_have_played(club)
    cy = club.member("Cy")
    await set_scores(club, {ada: [3, 17], ben: [4, 19], None: [5, 23]})
    full = await ada.tap(message, "Results")
    assert "__Ada__ · **100%**\n-# 3 · 17\n2️⃣ Ben · **50%**\n-# 4 · 19" in full.text
    assert "Ben · **19 points** · 50%" in (await ada.choose(full, "Choose a deal", "2")).text
    compare_2 = full.button("Compare")["custom_id"]
    step_2 = (await ada.tap(full, "Compare")).button("Their play")["custom_id"]

    before = await cy.tap(message, "Results")
    for text in (
        message.text,
        before.text,
        (await cy.command("hearts stats", player=ada.actor)).text,
    ):
        assert not re.search(r"%|\d point|\b(17|19|23)\b", text)
    assert before.button("Compare")["disabled"]

    await cy.tap(await play(cy, message, 1), "Next deal")
    await set_scores(club, {cy: [6]})
    partial = await cy.tap(message, "Results")
    assert offered(partial, "Choose a deal") == ["Standings", "Deal 1"]
    await cy.press(partial, full.selects["Choose a deal"]["custom_id"].replace("deal:2", "here:2"))
    assert not re.search(r"\b(17|19|23)\b", partial.text)
    for strayed in (compare_2, step_2):
        assert "nothing to compare" in (await cy.press(partial, strayed)).text
    for label in ("Replay", "Review", "Scores"):
        refusal = await cy.press(message, ada.panel.button(label)["custom_id"])
        assert not re.search("[♣♦♠♥]|<:", refusal.text)


async def test_the_record_waits_for_the_close_and_then_replays(club):
    message, ada, _ = await two_have_played(club)
    replay = await ada.tap(ada.panel, "Replay")
    assert "Deal 2 of 2" in replay.text
    assert "waits for the close" in (await ada.tap(replay, "Record")).text
    await close_early(ada, message)
    (file,) = (await ada.tap(replay, "Record")).message.attachments
    assert read_record(club.env.backend.cdn.get(file["url"])) == (await club.table(2)).game
    assert "-# Under each name" in (await club.member("Cy").tap(endings(club)[0], "Results")).text


async def test_compare_opens_on_the_deal_that_mattered_and_steps_through_either_play(club):
    message, ada, ben = await two_have_played(club)
    await set_scores(club, {ada: [3, 20], ben: [4, 0], None: [5, 5]})
    compare = await ada.tap(await ada.tap(message, "Results"), "Compare")
    assert "Deal 2 of 2\nYou **20** · Ben **0**" in compare.text
    for words in ("You parted at trick", "Your hand:", "**You played**", "**Ben played**", "🎓"):
        assert words in compare.text
    trick, first = int(re.search(r"parted at trick (\d+)", compare.text)[1]), compare.text
    await ada.tap(compare, "Their play")
    assert f"As Ben played it · Deal 2 of 2 · trick {trick} of 13" in compare.text
    await ada.tap(compare, "Next trick")
    await ada.tap(compare, "Your play")
    assert f"Your play · Deal 2 of 2 · trick {trick + 1} of 13" in compare.text
    assert (await ada.tap(compare, "Compare")).text == first
    assert "You **3** · Ben **4**" in (await ada.choose(compare, "Choose a deal", "1")).text
    assert offered(compare, "Compare with") == ["Par 🤖", "Ben"]
    assert "**Par 🤖 passed**" in (await ada.choose(compare, "Compare with", "0")).text


async def test_the_verdict_says_when_it_was_only_luck(club):
    class Opinionated(QuickPar):
        prefers_first = False

        async def judge(self, _view, first, _second):
            return Verdict(first, 2.0) if self.prefers_first else Verdict(is_about_equal=True)

    club.new_thinker = Opinionated
    await club.restart()
    _, ada, ben = await two_have_played(club, deals=1)
    await set_scores(club, {ada: [20], ben: [0]})
    equal = (await ada.tap(ada.panel, "Compare")).text
    assert ("About equal" in equal, "only luck" in equal) == (True, True)
    Opinionated.prefers_first = True
    unlucky, earned = [(await it.tap(it.panel, "Compare")).text for it in (ada, ben)]
    assert all("by 2.0 points" in it for it in (unlucky, earned))
    assert ("only luck" in unlucky, "luck" in earned) == (True, False)


async def test_a_screen_reader_gets_cards_in_words_and_no_rows_of_bare_numbers(club):
    message, ada, _ = await two_have_played(club)
    await ada.command("hearts preferences", screen_reader=True)
    results = await ada.tap(message, "Results")
    assert not re.search(r"^-# [−\d]", results.text, re.MULTILINE)
    compare = await ada.tap(results, "Compare")
    assert " of clubs" in compare.text or " of hearts" in compare.text
    assert not re.search("[♣♦♠♥]|<:", compare.text)


async def test_erasing_gives_no_second_try_and_moves_nobody_elses_result(club):
    message, ada, ben = await two_have_played(club)
    cy, di, mo = club.member("Cy"), club.member("Di"), club.member("Mo", manage_guild=True)
    await play(cy, message)
    await di.tap(message, "Play")
    await set_scores(club, {ada: [0, 0], ben: [1, 1], cy: [2, 2], None: [3, 3]})
    await ada.tap(await ada.command("hearts forget"), "Erase")
    eve = club.member("Eve")
    begun = await eve.tap(message, "Play")
    await eve.tap(await eve.command("hearts forget"), "Erase")
    assert (begun.enabled, "challenge closed" in begun.text) == ([], False)
    for member in (ben, di):
        await mo.tap(await mo.command("hearts-admin remove", player=member.actor), "Remove them")
    for member in (ada, ben, di):
        assert "your one try" in (await member.tap(message, "Play")).text
        results = await member.tap(message, "Results")
        assert ("%" in results.text, "Play" in results.labels) == (False, False)
        assert "no game under way" in (await member.command("hearts games")).text
    assert not re.search(f"Ada|Ben|Di|{ada.id}", message.text)
    results = await cy.tap(message, "Results")
    assert ("3️⃣ __Cy__ · **33%**" in results.text, results.text.count("Former")) == (True, 2)
    assert "Compare with" not in (await cy.tap(results, "Compare")).selects
    await club.wait(2 * DAY, step=HOUR)
    assert "🥉 Cy" in endings(club)[0].text
    await club.services.eraser.tidy({club.guild.id})
    dump = await club.services.database.read(lambda db: "\n".join(db.iterdump()))
    assert not re.search(f"'Ada'|{ada.id}|INTO \"challenge_marks", dump)


async def test_a_duel_ends_for_the_one_who_stays(club):
    ada, ben = club.members(2)
    duel = await ada.command("hearts challenge", deals=1, invite=ben.actor)
    await play(ada, duel)
    await ben.tap(await ben.command("hearts forget"), "Erase")
    await club.wait(1)
    (ending,) = endings(club)
    assert ("Ben" in ending.text, "No win is recorded" in ending.text) == (False, True)
    assert "rival has gone" in (await ada.tap(ending, "Again")).text


async def test_a_reset_erases_past_challenges_and_the_purge_all(club):
    message, ada, ben = await two_have_played(club, deals=1)
    mo = club.member("Mo", manage_guild=True)
    await close_early(ada, message)
    under_way = await ada.command("hearts challenge", deals=2)
    await play(ada, under_way, 1)
    await mo.tap(await mo.command("hearts-admin reset"), "Reset")
    assert "challenge" not in (await ada.command("hearts stats", player=ben.actor)).text
    assert "no longer kept" in (await ben.tap(endings(club)[0], "Results")).text
    assert "You scored" in (await ben.tap(ben.panel, "Refresh")).text
    assert "Deal 2 of 2" in (await ada.tap(under_way, "Play")).text

    await club.services.eraser.tidy(set())
    club.calendar_offset = 31 * DAY
    await club.services.eraser.tidy(set())
    dump = await club.services.database.read(lambda db: "\n".join(db.iterdump()))
    assert not re.search('INTO "(challenge|posts)', dump)


async def test_head_to_head_counts_games_but_not_a_partner(club):
    ada, ben, cy = members = club.members(3)
    await club.deal(members, deals=1, partners=True)
    await club.play(members)
    table = await club.table()
    partner, rival = (ben, cy) if table.seat_of(ben.id) == 2 else (cy, ben)
    assert "Head to head" not in (await ada.command("hearts stats", player=partner.actor)).text
    assert "Games · " in (await ada.command("hearts stats", player=rival.actor)).text
