"""The process is killed, stopped, doubled or kept from its database."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing

from cogs.delivery.messages.emojis import DRAWINGS
from tests.wire.club import open_club
from tests.wire.players import Party, card_code
from tests.wire.process import BotProcess
from tests.wire.server import Trouble
from tests.wire.server.world import BOT_TOKEN
from tests.wire.waiting import until


def deadline(message):
    return int(re.search(r"<t:(\d+):R>", message.text)[1])


async def test_after_a_kill_mid_trick_hands_turn_and_buttons_stand_and_the_clock_restarts(club):
    party = await club.game(people=4)
    await club.play(party, cards=6)
    await club.catch_up(party)
    hands, board = [player.hand for player in party.players], party.board
    (mover,) = party.to_move()
    old_button, old_deadline = mover.offers()[0], deadline(board)

    await club.bot.kill()
    await asyncio.sleep(1)  # deadlines are shown to the second
    await club.bot.start()
    await until(lambda: deadline(board) != old_deadline)
    assert deadline(board) > old_deadline

    for player in set(party.players) - {mover}:
        await player.press("Refresh")
    assert [player.hand for player in party.players] == hands
    assert party.to_move() == [mover]
    await mover.click(old_button).outcome()
    assert club.plays(party)[6:] == [card_code(old_button)]
    await club.finish(party)
    assert party.board is board


async def test_a_kill_just_as_a_fresh_board_lands_leaves_one_board(club):
    party = await club.game()
    old = party.board
    old.is_old = True
    club.discord.faults.plan(Trouble.ANSWER_LOST, "post_message", party.channel, times=99)
    await club.play(party)
    await until(lambda: party.board is not old)
    await club.bot.kill()
    old.is_old = False
    club.discord.faults.clear()
    await club.bot.start()
    await club.finish(party)


async def test_sigterm_finishes_the_click_in_hand_and_exits_cleanly(club):
    party = await club.game()
    (mover,) = party.to_move()
    club.discord.faults.plan(Trouble.SLOW, "answer", party.channel)
    button = mover.offers()[0]
    click = mover.click(button)
    await until(lambda: club.discord.faults.are_spent)
    club.bot.signal(signal.SIGTERM)
    assert await club.bot.exit_status() == 0
    (answer,) = [it for it in club.requests(party) if it.interaction is click]
    assert answer.has_ended  # so the bot waited for it
    assert club.plays(party) == [card_code(button)]
    assert "Unclosed" not in club.bot.log


async def test_a_locked_database_refuses_moves_in_plain_words_and_loses_nothing(club):
    # Several tables, whose waits for the lock must not add up past Discord's deadline.
    parties = await asyncio.gather(*(club.game() for _ in range(6)))
    movers = [party.to_move()[0] for party in parties]
    hands = [mover.hand for mover in movers]
    with closing(sqlite3.connect(club.bot.database, timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert all(await asyncio.gather(*(mover.move() for mover in movers)))
        await until(lambda: all("could not save" in mover.panel.text for mover in movers))
    assert [mover.hand for mover in movers] == hands
    assert [club.plays(party) for party in parties] == [[]] * 6
    await club.finish(parties[0])


async def test_a_second_process_on_the_database_is_refused_and_the_first_plays_on(club, tmp_path):
    party = await club.game()
    second = BotProcess(club.discord, tmp_path)
    try:
        await second.launch()
        assert await second.exit_status() == 2
    finally:
        await second.kill()
    assert "already running" in second.log
    assert second.errors == []
    assert club.discord.gateway.identifies == 1
    await club.play(party, cards=2)
    await club.catch_up(party)


async def test_the_most_verbose_log_of_a_first_start_holds_no_token_and_no_hand(tmp_path):
    async with open_club(tmp_path, has_emojis=False, log_level="DEBUG") as club:
        party = Party.of(2, club.discord)
        for trouble in (Trouble.ERROR_503, Trouble.DROPPED, Trouble.RATE_LIMIT):
            for action in ("answer", "edit_reply"):
                club.discord.faults.plan(trouble, action, party.channel)
        await party.sit_down(players=6, deals=1, computers="easy")
        await club.finish(party)
        await until(lambda: len(club.discord.emojis) == len(DRAWINGS))
        log = club.bot.log
    assert " DEBUG " in log
    assert BOT_TOKEN not in log
    assert "interaction-token" not in log
    assert "hearts:" not in log  # a button, which names a card
    assert not re.search(r"[♣♦♠♥]|_of_(clubs|diamonds|spades|hearts)|\b[2-9TJQKA][CDSH]\b", log)
