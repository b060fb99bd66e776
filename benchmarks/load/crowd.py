"""Tables of four people who play one-deal games at a steady rate, one game after another."""

import asyncio
import random
from typing import Self

from tests.wire.players import NAMES, Party, Player, action
from tests.wire.server import LocalDiscord
from tests.wire.server.world import now

PEOPLE = 4
TABLES_PER_SERVER = 5


class Crowd:
    def __init__(self, discord: LocalDiscord, move_seconds: float) -> None:
        self.moves = self.games = 0
        self.handovers: list[float] = []  # seconds from a click to the next player's panel
        self._discord = discord
        self._move_seconds = move_seconds
        self._tables: list[asyncio.Task[None]] = []
        self._guild_id = 0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for table in self._tables:
            table.cancel()
        for outcome in await asyncio.gather(*self._tables, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def grow_to(self, tables: int, per_second: float) -> None:
        discord = self._discord
        while (number := len(self._tables)) < tables:
            if number % TABLES_PER_SERVER == 0:
                self._guild_id = discord.add_guild()
            users = [discord.add_user(f"{name}{number}") for name in NAMES[:PEOPLE]]
            party = Party(discord, discord.add_channel(self._guild_id), users, seed=number)
            self._tables.append(asyncio.create_task(self._keep_playing(party)))
            await asyncio.sleep(1 / per_second)

    async def _keep_playing(self, party: Party) -> None:
        while True:
            await party.sit_down(deals=1)
            while not party.to_move():
                await party.channel.next_change(1)
            due = now() + party.random.uniform(0, self._move_seconds)
            clicked_at = None
            while player := await _next_to_move(party):
                if clicked_at and action(player.offers()[0]) == "play":
                    self.handovers.append(player.panel.written_at - clicked_at)
                await asyncio.sleep(due - now())
                due = max(due, now()) + self._move_seconds
                clicked_at = await self._move(player, party.random)
                self.moves += 1
            self.games += 1
            while not party.is_over:  # the board ends after the panels, and blocks a new lobby
                await party.channel.next_change(1)

    async def _move(self, player: Player, rng: random.Random) -> float:
        """Play a card, or pick three and pass them. Return the time of the last click."""
        while True:
            offers = player.offers() or [player.panel.button("Refresh")]
            button = rng.choice(offers)
            click = player.click(button)
            await click.outcome()
            if action(button) != "pick":
                return click.made_at
            await asyncio.sleep(self._move_seconds / 10)


async def _next_to_move(party: Party) -> Player | None:
    while not (movers := party.to_move()):
        if all(player.has_finished for player in party.players):
            return None
        await party.channel.next_change(5)
    return movers[0]
