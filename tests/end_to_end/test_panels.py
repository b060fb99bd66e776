import re

import pytest

from cogs.ui.faces import emoji_name
from tests.end_to_end.club import walk
from tests.end_to_end.hands import LONG_CLUBS, SUIT_EACH
from tests.wire.waiting import until


async def test_a_panel_updates_by_itself_and_enables_exactly_the_legal_cards(club):
    members = club.members(4)
    await club.deal(members, passing=False)
    for _ in range(9):
        deal = (await club.table()).game.deal
        for seat, member in enumerate(members):
            legal = deal.legal_cards() if seat == deal.to_play else ()
            assert list(member.panel.cards) == [card.code for card in deal.hands[seat]]
            assert member.panel.enabled == [card.code for card in legal]
        await members[deal.to_play].move()


async def test_a_card_takes_one_click_and_one_request_for_its_own_panel(club):
    members = club.members(2)
    await club.deal(members, players=2, passing=False)
    mover = await club.to_play(members)
    before = len(club.env.http_requests)
    await mover.tap(mover.panel, mover.panel.enabled[0])
    made = sorted(request.path.split("/")[1] for request in club.env.http_requests[before:])
    assert made == ["channels", "interactions", "webhooks"]


async def test_with_no_time_to_spare_the_turn_moves_on_and_onlookers_wait(club, monkeypatch):
    members = club.members(4)
    await club.deal(members, passing=False)
    mover, waiting = await club.to_play(members), {}
    screens = [club.board, *(member.panel for member in members)]
    before = [screen.text for screen in screens]

    def changed():
        return [screen for screen, text in zip(screens, before, strict=True) if screen.text != text]

    with monkeypatch.context() as patch:
        patch.setattr(club.client.app.batches, "want", waiting.__setitem__)
        await mover.move()
    follower = await club.to_play(members)
    assert {screen.id for screen in changed()} == {mover.panel.id, follower.panel.id}
    for start in waiting.values():
        start()
    await until(lambda: changed() == screens)


async def test_a_pass_does_not_redraw_the_panel_of_someone_still_choosing(club):
    ada, ben, _ = members = club.members(3)
    await club.deal(members, players=3)
    await ada.move()
    before, text = len(club.requests("PATCH", "/webhooks/.*")), ada.panel.text
    await ben.move()
    assert ada.panel.text != text
    assert len(club.requests("PATCH", "/webhooks/.*")) == before + 1


async def test_the_pass_is_three_toggles_and_a_button_that_names_the_receiver(club):
    ada, _ = members = club.members(2)
    await club.deal(members)
    first, second, third = chosen = ada.panel.enabled[:3]
    assert ada.panel.button("Pass to Ben")["disabled"]
    for code in chosen:
        await ada.tap(ada.panel, code)
    assert ada.panel.enabled == chosen
    await ada.tap(ada.panel, second)
    assert len(ada.panel.enabled) == 13
    assert ada.panel.button("Pass")["disabled"]
    assert [code for code, it in ada.panel.cards.items() if "✓" in it["label"]] == [first, third]


async def test_received_cards_are_marked_during_the_first_trick(club):
    ada, ben = members = club.members(2)
    await club.deal(members)
    given = ada.panel.enabled[-3:]
    await club.to_play(members)
    assert [code for code, it in ben.panel.cards.items() if "•" in it["label"]] == given
    assert "By Ada" in ben.panel.text


async def test_two_players_see_the_stock_and_the_card_just_drawn(club):
    ada, _ = members = club.members(2)
    await club.deal(members, players=2, passing=False)
    await club.play(members, until=lambda: "trick 2 " in ada.panel.text)
    (drawn,) = (await club.table()).game.deal.drawn[0]
    assert "24 to draw" in ada.panel.text
    assert [code for code, it in ada.panel.cards.items() if "•" in it["label"]] == [drawn.code]


async def test_the_next_deal_opens_with_the_last_scores_and_its_moon(club, stacked):
    stacked(*SUIT_EACH)
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    assert "You shot the moon!" in ada.panel.text
    assert "Chip · 26 (+26)" in ada.panel.text
    assert "You · 0 (+0)" in ada.panel.text
    assert "Ada shot the moon!" in club.board.text
    assert "*0    26    26    26" in (await ada.tap(ada.panel, "Scores")).text


@pytest.mark.parametrize("deals", [1, 2])
async def test_the_next_pass_and_the_result_show_the_deciding_trick(club, deals):
    (ada,) = members = club.members(1)
    await club.deal(members, players=6, deals=deals)
    await club.play(members, until=lambda: "Deal 2" in ada.panel.text or not ada.panel.cards)
    trick = (await club.table()).game.results[0].deciding_trick
    shown = " ".join(
        "👑" * (seat == trick.winner) + f"<:{emoji_name(card)}:\\d+>" for seat, card in trick.plays
    )
    taker = ["You", "Chip", "Bolt", "Gizmo", "Pixel", "Byte"][trick.winner]
    assert re.search(
        rf"{shown}\n-# (\w+ led · {taker}|{taker} led and took it ·) \+\d+ pt", ada.panel.text
    )


async def test_scores_shows_this_deal_and_every_trick_only_when_alone_or_slow(club):
    for number, (people, speed) in enumerate([(1, "normal"), (2, "slow"), (2, "normal")], start=1):
        channel = club.guild.create_text_channel(f"table-{number}")
        ada, *_ = members = [member.at(channel) for member in club.members(people)]
        await club.deal(members, speed=speed)
        await club.play(members, until=lambda ada=ada: "trick 9" in ada.panel.text)
        deal, text = (await club.table(number)).game.deal, (await ada.tap(ada.panel, "Scores")).text
        hearts = [card for pile in deal.taken for card in pile if card.code[1] == "H"]
        assert hearts
        assert all(
            emoji_name(card) in text for card in (*deal.passes[0], *deal.received(0), *hearts)
        )
        assert ("\n8. " in text) == (number < 3)


async def test_wrong_clicks_get_a_reason_and_a_current_panel(club):
    members = club.members(4)
    await club.deal(members, passing=False)
    leader = await club.to_play(members)
    opening = leader.panel.cards["2C"]["custom_id"]
    await leader.move()
    follower = await club.to_play(members)
    off_suit = follower.panel.cards[list(follower.panel.cards)[-1]]["custom_id"]

    assert "not your turn" in (await leader.press(leader.panel, opening)).text
    assert (
        "Clubs were led and you have one" in (await follower.press(follower.panel, off_suit)).text
    )
    assert len((await club.table()).moves) == 1
    await club.play(members, until=lambda: "trick 2 " in leader.panel.text)
    assert "⚠️" not in leader.panel.text
    stale = await leader.press(leader.panel, opening)
    assert "earlier turn" in stale.text
    assert len(stale.cards) == 12


async def test_a_card_clicked_twice_is_never_played_into_the_next_trick(club, stacked):
    stacked(*LONG_CLUBS)
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    await ada.move()
    three, four = (ada.panel.cards[code]["custom_id"] for code in ("4C", "5C"))
    for custom_id in (three, three, four):
        await ada.press(ada.panel, custom_id)
    assert len(ada.panel.cards) == 11


@pytest.mark.parametrize("pace", [0.01])
async def test_a_second_card_within_half_a_second_is_taken_for_a_double_tap(club, stacked):
    stacked(*LONG_CLUBS)
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    await club.wait(10)
    await ada.tap(ada.panel, "3C")
    assert "double tap" in (await ada.tap(ada.panel, "4C")).text
    await club.wait(0.6)
    assert "4C" not in (await ada.tap(ada.panel, "4C")).cards


async def test_a_click_on_a_finished_game_says_so(club):
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    card = ada.panel.cards[ada.panel.enabled[0]]["custom_id"]
    await ada.command("hearts end")
    assert "This game has finished" in (await ada.press(club.board, card)).text


@pytest.mark.parametrize(
    "custom_id",
    ["other", "hearts:play", "hearts:play:1:101:ZZ", "hearts:hand:999", "hearts:hand:" + "9" * 30],
)
async def test_a_button_from_nowhere_still_gets_an_answer(club, custom_id):
    (ada,) = club.members(1)
    answer = await ada.press(await ada.start(), custom_id)
    assert answer.message.is_ephemeral
    assert "no longer" in answer.text


async def test_one_click_brings_back_a_dismissed_panel(club):
    ada, ben = members = club.members(2)
    board = await club.deal(members)
    club.env.backend.delete_message(club.channel.id, ada.panel.id)
    await ben.move()
    assert not ada.panels
    assert (await ada.tap(board, "My hand")).is_passing
    await ada.command("hearts hand")
    assert len(ada.panels) == 1


async def test_a_panel_says_when_its_token_runs_out_and_one_click_wakes_it(club):
    ada, ben = members = club.members(2)
    await club.deal(members, speed="slow")
    await club.wait(16 * 60, step=60)
    assert "stopped updating" in ada.panel.text
    await ada.tap(ada.panel, "Refresh")
    await ada.move()
    await ben.move()
    assert "Deal 1 · trick" in ada.panel.text
    assert "stopped updating" not in ada.panel.text


async def test_a_buried_panel_is_replaced_at_its_owners_next_move(club):
    (ada,) = members = club.members(1)
    await club.deal(members, passing=False)
    old = ada.panel
    for _ in range(4):
        await ada.actor.send(club.channel, "chat")
    await ada.move()
    assert ada.panel.id == old.id
    await ada.actor.send(club.channel, "chat")
    await ada.move()
    assert [panel.id for panel in ada.panels] == [club.stored(club.channel)[-1].id]
    assert ada.panel.enabled


async def test_the_widest_hand_fits_discords_limit_on_components(club, stacked):
    stacked(
        "2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 7D 2S 3S 4S 5S 2H X1",
        "8C 9C TC JC QC KC 8D 9D TD JD QD KD 6S 7S 8S 9S 3H X2",
        "AC AD TS JS QS KS AS 4H 5H 6H 7H 8H 9H TH JH QH KH AH",
    )
    (ada,) = members = club.members(1)
    await club.deal(members, players=3, jokers=True)
    for screen in (ada.panel, *ada.dms):
        assert len(screen.cards) == 18
        assert len(list(walk(screen.message.components))) <= 40


async def test_card_emojis_are_uploaded_once_and_used_on_buttons_and_in_panels(club):
    club.env.backend.application_emojis.clear()
    await club.restart()
    await club.restart()
    (ada,) = members = club.members(1)
    await club.deal(members)
    await ada.move()
    assert all(button["emoji"]["id"] for button in ada.panel.cards.values())
    assert "<:two_of_clubs:" in ada.panel.text or "2C" in ada.panel.enabled
    assert len(club.requests("POST", r"/applications/\d+/emojis")) == 55


async def test_text_cards_do_the_job_when_emojis_are_refused(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=403, code=30008, times=None)
    await club.restart()
    (ada,) = members = club.members(1)
    await club.deal(members, deals=1)
    assert not any("emoji" in button for button in ada.panel.cards.values())
    await club.play(members)
    assert len(club.requests("POST", r"/applications/\d+/emojis")) == 1


async def test_a_panel_that_cannot_be_drawn_gives_way_to_a_nudge(club, monkeypatch, caplog):
    members = club.members(2)
    await club.deal(members, players=2, passing=False)
    mover = await club.to_play(members)
    (other,), draw = set(members) - {mover}, club.services.panels.screen

    def fail_for_the_other(say, view, *rest):
        assert view.table.occupants[view.seat].user_id != other.id
        return draw(say, view, *rest)

    monkeypatch.setattr(club.services.panels, "screen", fail_for_the_other)
    monkeypatch.setattr("engine.background.log.disabled", True)
    await mover.move()
    club.env._errors.clear()
    assert f"<@{other.id}>" in club.nudges[-1].text
