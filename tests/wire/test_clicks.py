"""Clicks that race, double up or come too fast."""

import asyncio

from cogs.delivery.scheduling.limits import Limits
from tests.wire.club import open_club
from tests.wire.players import card_code
from tests.wire.server import Trouble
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


async def test_a_second_tap_on_a_panel_being_replaced_leaves_the_new_one(club):
    party = await club.game()
    player, old = await _replace_buried_panel(club, party, Trouble.SLOW)
    new = player.panel
    assert await player.press("Refresh", old)
    await until(lambda: old.id not in party.channel.messages and club.is_quiet(party))
    assert player.panel is new
    await club.play(party)
    await club.catch_up(party)


async def test_a_tap_revives_a_panel_that_could_not_be_deleted(club):
    party = await club.game()
    player, old = await _replace_buried_panel(club, party, Trouble.ERROR_503, tries=4)
    await until(lambda: club.discord.faults.are_spent and club.is_quiet(party))
    await asyncio.sleep(0.2)  # for the last refusal to reach the bot
    assert await player.press("Refresh", old)
    await until(lambda: player.panel is old)
    await club.catch_up(party)


async def test_a_late_tap_on_a_panel_whose_deletion_only_seemed_to_fail_keeps_the_new_one(club):
    party = await club.game()
    player, old = await _replace_buried_panel(club, party, Trouble.ANSWER_502)
    await until(lambda: old.id not in party.channel.messages and club.is_quiet(party))
    await asyncio.sleep(0.1)  # for the refusal to reach the bot
    new = player.panel
    await player.press("Refresh", old)
    await asyncio.sleep(0.5)  # for a deletion that must not come
    assert player.panel is new


async def _replace_buried_panel(club, party, trouble_deleting, tries=1):
    (player,) = party.to_move()
    old = player.panel
    for _ in range(5):
        club.discord.chat(player.user, party.channel)
    club.discord.faults.plan(trouble_deleting, "delete_reply", party.channel, tries)
    await player.move()
    await until(lambda: any(it.action == "delete_reply" for it in club.requests(party)))
    return player, old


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
    clicks = [guest.click(guest.panel.button("Refresh")) for _ in range(Limits().clicks.slots + 5)]
    assert all([await click.outcome() for click in clicks])
    refused = [click for click in clicks if "more clicks than I can take" in click.original.text]
    assert len(refused) in (5, 6)  # their Join may count too
    assert all(click.original.viewer is guest.user for click in refused)
    refresh = party.host.click(party.host.panel.button("Refresh"))
    await refresh.outcome()
    assert refresh.original is party.host.panel
