import json
import re

import pytest

from cogs.screens.faces import emoji_name
from engine.rules import ALL_CARDS
from tests.end_to_end.club import Screen


def mentioned(message):
    """Return the cards that a message names in any way: code, face, emoji or alt text."""
    raw = json.dumps([message.content, message.components], ensure_ascii=False)
    return {
        card
        for card in ALL_CARDS
        if re.search(rf"[:+]{card.code}\b", raw)
        or (not card.is_joker and (str(card) in raw or card.name in raw.lower()))
        or emoji_name(card) in raw
    }


@pytest.mark.parametrize(("players", "speed"), [(2, "normal"), (4, "normal"), (5, "slow")])
async def test_a_hidden_card_reaches_its_owner_alone(club, players, speed):
    members = club.members(min(players, 3))
    await club.deal(members, players=players, deals=1, speed=speed)
    checked = 0
    while (deal := (await club.table()).game.deal).to_pass or deal.trick:
        played = set(deal.plays)
        for screen in club.public():
            assert mentioned(screen.message) <= played
        for seat, member in enumerate(members):
            own = {*deal.layout.hands[seat], *deal.received(seat), *deal.drawn[seat]}
            assert mentioned(member.panel.message) >= set(deal.hands[seat])
            for screen in member.private + member.dms[-2:]:
                # The tip on the first pass names the queen of spades whoever holds her.
                tip = {card for card in ALL_CARDS if card.name in Screen(screen.message).text}
                assert mentioned(screen.message) <= played | own | tip
        for member in members:
            if await member.move():
                break
        checked += 1
    assert checked > 10


async def test_a_stranger_pressing_a_players_button_sees_and_changes_nothing(club):
    ada, stranger = club.members(2)
    board = await club.deal([ada], passing=False)
    before = (await club.table()).moves
    answer = await stranger.press(board, ada.panel.cards[ada.panel.enabled[0]]["custom_id"])
    assert answer.message.is_ephemeral
    assert "not your table" in answer.text
    assert not mentioned(answer.message)
    assert (await club.table()).moves == before
