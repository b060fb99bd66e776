import json
import re

import pytest

from cogs.features.play.screens import hand
from cogs.ui.faces import emoji_name
from engine.rules import ALL_CARDS

# It names the queen of spades whoever holds her.
FIRST_PASS_TIP = "every heart, and the queen of spades"


def mentioned(message):
    """Return the cards that a message names in any way: code, face, emoji or alt text."""
    raw = json.dumps([message.content, message.components], ensure_ascii=False)
    raw = raw.replace(FIRST_PASS_TIP, "")
    return {
        card
        for card in ALL_CARDS
        if re.search(rf"[:+]{card.code}\b", raw)
        or (not card.is_joker and (str(card) in raw or card.name in raw.lower()))
        or emoji_name(card) in raw
    }


def leaks(club, members, deal):
    """Return the cards that are named to someone who should not know where they are."""
    played = set(deal.plays)
    found = {card for screen in club.public() for card in mentioned(screen.message) - played}
    for seat, member in enumerate(members):
        own = {*deal.layout.hands[seat], *deal.received(seat), *deal.drawn[seat]}
        for screen in member.private + member.dms[-2:]:
            found |= mentioned(screen.message) - played - own
    return found


@pytest.mark.parametrize(("players", "speed"), [(2, "normal"), (4, "normal"), (5, "slow")])
async def test_a_hidden_card_reaches_its_owner_alone(club, players, speed):
    members = club.members(min(players, 3))
    await club.deal(members, players=players, deals=1, speed=speed)
    checked = 0
    while (deal := (await club.table()).game.deal).to_pass or deal.trick:
        assert not leaks(club, members, deal)
        for seat, member in enumerate(members):
            assert mentioned(member.panel.message) >= set(deal.hands[seat])
        for member in members:
            if member.panel.enabled:
                await member.tap(member.panel, "Scores")
            if await member.move():
                break
        checked += 1
    assert checked > 10


@pytest.mark.parametrize("spell", [lambda card: card.name, str, emoji_name])
async def test_a_planted_leak_is_found_even_beside_the_tip(club, monkeypatch, spell):
    monkeypatch.setattr(hand, "new_cards", lambda *_: [", ".join(map(spell, ALL_CARDS[:52]))])
    members = club.members(2)
    await club.deal(members)
    assert FIRST_PASS_TIP in members[0].panel.text
    assert leaks(club, members, (await club.table()).game.deal) == set(ALL_CARDS[:52])


async def test_a_stranger_pressing_a_players_button_sees_and_changes_nothing(club):
    ada, stranger = club.members(2)
    board = await club.deal([ada], passing=False)
    before = (await club.table()).moves
    answer = await stranger.press(board, ada.panel.cards[ada.panel.enabled[0]]["custom_id"])
    assert answer.message.is_ephemeral
    assert "not your table" in answer.text
    assert not mentioned(answer.message)
    assert (await club.table()).moves == before
