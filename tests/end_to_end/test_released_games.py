"""Games that a release left open go on from the buttons that it posted. See `released/write.py`."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from simcord.backend.models import Message

from engine.store.file import copying
from engine.tables import Stage

RELEASES = Path(__file__).with_name("released")
BOTH = pytest.mark.parametrize("release", ["bf5852c", "a2a2e3b"])


async def upgrade(club, release, game):
    """Put the club as that release left it, start today's bot, and return the people."""
    text, people = (RELEASES / f"{release}.json").read_text(), club.members(4)
    old = json.loads(text)["ids"]
    new = {f"person {at}": it.id for at, it in enumerate(people)}
    new |= {"guild": club.guild.id, "bot": club.client.user.id}
    channels = {name: club.guild.create_text_channel(name) for name in old.keys() - new.keys()}
    new |= {name: it.id for name, it in channels.items()}
    renumbered = {str(old[name]): str(new[name]) for name in old}
    left = json.loads(re.sub(r"\d{18,}", lambda it: renumbered.get(it[0], it[0]), text))

    await club.client.close()
    await club.wait(left["now"] + 60 - club.env.now().timestamp())
    copying.remove(club.settings.database)
    with closing(sqlite3.connect(club.settings.database)) as db:
        db.executescript("\n".join(left["database"]))
    for it in left["messages"]:
        club.env.backend.messages.setdefault(it["channel_id"], {})[it["id"]] = Message(**it)
    await club.restart()
    await club.wait(2, step=1)
    club.channel = channels[game]
    return [member.at(club.channel) for member in people]


@BOTH
async def test_a_lobby_is_joined_and_dealt(club, release):
    ada, ben, cy, _ = await upgrade(club, release, "lobby")
    (lobby,) = club.boards
    await cy.tap(lobby, "Join")
    await ada.tap(lobby, "Deal")
    await ben.tap(ben.panel, "Refresh")
    await club.play([ada, ben, cy])
    assert "Game over" in club.board.text
    assert len(club.boards) == 1


@BOTH
async def test_a_pass_keeps_the_card_that_was_picked(club, release):
    ada, ben, *_ = await upgrade(club, release, "pass")
    picked, *others = ada.panel.enabled[:3]
    for code in others:
        await ada.tap(ada.panel, code)
    await ada.tap(ada.panel, "Pass")
    await club.play([ada, ben])
    passed = (await club.table(2)).game.deals[0].passes
    assert {picked, *others} in [{card.code for card in cards} for cards in passed]
    assert not ada.dms, "the hand had been sent before the upgrade"


@BOTH
async def test_a_trick_takes_the_card_that_its_panel_offered(club, release):
    ada, ben, *_ = await upgrade(club, release, "trick")
    mover, other = (ada, ben) if ada.panel.enabled else (ben, ada)
    code, played = mover.panel.enabled[0], len((await club.table(3)).moves)
    await mover.tap(mover.panel, code)
    assert (await club.table(3)).moves[played].cards[0].code == code
    await other.tap(other.panel, "Refresh")
    await club.play([ada, ben])
    assert len(club.boards) == 1


@BOTH
async def test_a_daily_deal_is_finished_and_ranked(club, release):
    ada, *_ = await upgrade(club, release, "daily")
    await club.play([ada], until=lambda: "Standings" in ada.panel.labels)
    assert "Your streak: 1 day" in ada.panel.text
    assert "🥇 Ada · **" in (await ada.tap(ada.panel, "Standings")).text
    assert "Compare" not in ada.panel.labels, "a day from before challenges stays private"
    assert "Par" not in ada.panel.text
    assert (await club.table(4)).stage is Stage.FINISHED


async def test_a_tournament_is_played_to_its_champion(club):
    people = await upgrade(club, "a2a2e3b", "tournament")
    (call,) = [it for it in club.public() if "is dealt" in it.text]
    (message,) = [it for it in club.public() if "Manage" in it.labels]
    assert "Your table is in" in (await people[1].tap(message, "Standings")).text
    for member in people:
        await member.tap(call, "My hand")
    await club.play(people, until=lambda: "Game over" in people[0].panel.text)
    await club.wait(2, step=1)
    (result,) = [it for it in club.public() if "Standings" in it.labels]
    assert "Champion" in result.text
