"""How far the boards fall behind their games."""

import time
from pathlib import Path

from tests.wire import audit
from tests.wire.players import action, table_id
from tests.wire.server import Channel, LocalDiscord, Message
from tests.wire.server.world import now


class BoardWatch:
    def __init__(self, discord: LocalDiscord) -> None:
        self._latency = discord.latency
        self._longest_stale = 0.0
        self._stale_since: dict[Channel, float] = {}
        self._ended_at: dict[int, float] = {}  # by table, on the calendar's clock
        discord.on_show.append(self._note)

    def card_played(self, channel: Channel, when: float) -> None:
        self._stale_since.setdefault(channel, when)

    def take_longest_stale(self) -> float:
        """Return the longest that a board has lacked a card since this was last asked."""
        still = (now() - since for since in self._stale_since.values())
        longest, self._longest_stale = max([self._longest_stale, *still]), 0.0
        return longest

    def waits_for_results(self, database: Path, start: float, end: float) -> list[float]:
        """Time each game that ended between two dates, from its stored last move to its board."""
        query = """SELECT id, turn_started FROM tables
            WHERE stage = 'finished' AND challenge_deal IS NULL  -- which has no board"""
        with audit.reading(database) as db:
            ends = [row for row in db.execute(query) if start <= row[1] < end]
        return [self._ended_at.get(table, time.time()) - ended for table, ended in ends]

    def _note(self, message: Message) -> None:
        if message.viewer or message.content or message.channel.recipient or not message.controls:
            return
        since = self._stale_since.get(message.channel)
        if since is not None and message.written_at - since > self._latency:
            self._longest_stale = max(self._longest_stale, message.written_at - since)
            del self._stale_since[message.channel]
        if "Game over" in message.text and not action(message.controls[0]).startswith("t-"):
            self._ended_at.setdefault(table_id(message), time.time())
