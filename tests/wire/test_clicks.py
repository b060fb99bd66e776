"""Clicks that race, double up or come too fast."""

import asyncio

from cogs.delivery.desk import CLICK_SECONDS, CLICKS
from tests.wire.club import open_club
from tests.wire.players import card_code
from tests.wire.waiting import until

DOUBLE_TAP_SECONDS = 0.5


async def test_of_cards_clicked_at_once_and_twice_exactly_one_is_played(club):
    party = await club.game()
    for played in range(1, 13):
        (player,) = await until(party.to_move)
        buttons = player.offers()[-2:] * 2
        clicks = [player.click(button) for button in buttons]
        assert all([await click.outcome() for click in clicks])
        await until(lambda: club.is_quiet(party))
        await club.catch_up(party)
        plays = club.plays(party)
        assert len(plays) == played
        assert plays[-1] in map(card_code, buttons)
        assert plays[-1] not in player.hand


async def test_hurried_clicks_are_refused_in_plain_words(tmp_path):
    async with open_club(tmp_path, pace=0.2) as club:
        await asyncio.gather(_double_tap_a_won_trick(club), _click_past_the_limit(club))


async def _double_tap_a_won_trick(club):
    party = await club.game()
    while True:
        (player,) = await until(party.to_move)
        first = player.click(player.offers()[-1])
        await first.outcome()
        if player.offers():  # they took the trick, and other cards are under their finger now
            before = club.plays(party)
            second = player.click(player.offers()[0])
            await second.outcome()
            if second.answered_at - first.made_at < DOUBLE_TAP_SECONDS:  # unless the machine lagged
                break
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
    assert "double tap" in player.panel.text
    assert club.plays(party) == before
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await player.move()
    assert len(club.plays(party)) == len(before) + 1


async def _click_past_the_limit(club):
    party = await club.game()
    guest = party.players[1]
    clicks = [guest.click(guest.panel.button("Refresh")) for _ in range(CLICKS + 5)]
    assert all([await click.outcome() for click in clicks])
    assert clicks[-1].answered_at - clicks[0].made_at < CLICK_SECONDS
    refused = [click for click in clicks if "more clicks than I can take" in click.original.text]
    assert len(refused) in (5, 6)  # their Join may count too
    assert all(click.original.viewer is guest.user for click in refused)
    refresh = party.host.click(party.host.panel.button("Refresh"))
    await refresh.outcome()
    assert refresh.original is party.host.panel
