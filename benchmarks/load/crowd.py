"""Tables of four people who play one-deal games at a steady rate, one game after another."""

import asyncio
from typing import Self

from benchmarks.load.boards import BoardWatch
from tests.wire.players import NAMES, Party, Player, action
from tests.wire.server import LocalDiscord, Message
from tests.wire.server.world import User, now

PEOPLE = 4
TABLES_PER_SERVER = 5


class Crowd:
    def __init__(self, discord: LocalDiscord, move_seconds: float) -> None:
        self.moves = self.games = 0
        self.in_play: set[Party] = set()
        self.handovers: list[float] = []  # seconds from a click to the next player's panel
        self.onlooker_waits: list[float] = []  # seconds from a card to each other panel
        self.boards = BoardWatch(discord)
        self._unseen: dict[User, list[float]] = {}  # when cards were played that a panel lacks
        self._discord = discord
        self._move_seconds = move_seconds
        self._tables: list[asyncio.Task[None]] = []
        self._others: list[asyncio.Task[None]] = []
        self._guild_id = 0

    async def __aenter__(self) -> Self:
        self._discord.on_show.append(self._note_panel)
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [*self._tables, *self._others]
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def grow_to(self, tables: int, seconds: float) -> None:
        """Open more tables, evenly over so many seconds."""
        discord, earlier, started = self._discord, len(self._tables), now()
        while (number := len(self._tables)) < tables:
            if number % TABLES_PER_SERVER == 0:
                self._guild_id = discord.add_guild()
            users = [
                discord.add_user(f"{name}{number}") for name in NAMES[: self._people_at(number)]
            ]
            party = Party(discord, discord.add_channel(self._guild_id), users, seed=number)
            self._tables.append(asyncio.create_task(self._keep_playing(party, number)))
            share = (len(self._tables) - earlier) / (tables - earlier)
            await asyncio.sleep(started + share * seconds - now())

    def _people_at(self, _number: int, /) -> int:
        return PEOPLE

    async def _keep_playing(self, party: Party, _number: int, /) -> None:
        while True:
            await self._sit_down(party)
            due = now() + party.random.uniform(0, self._move_seconds)
            clicked_at = None
            while player := await self._next_to_move(party):
                if clicked_at and action(player.offers()[0]) == "play":
                    self.handovers.append(player.panel.written_at - clicked_at)
                await asyncio.sleep(due - now())
                due = max(due, now()) + self._move_seconds
                clicked_at = await self._move(party, player)
            await self._see_the_end(party)

    async def _sit_down(self, party: Party, **options: object) -> None:
        await party.sit_down(deals=1, **options)
        self.in_play.add(party)
        while not party.to_move():
            await party.channel.next_change(1)

    async def _next_to_move(self, party: Party) -> Player | None:
        while not (movers := party.to_move()):
            if all(player.has_finished for player in party.players):
                return None
            await party.channel.next_change(5)
        return movers[0]

    async def _see_the_end(self, party: Party) -> None:
        self.games += 1
        self.in_play.discard(party)
        while not party.is_over:  # the board ends after the panels, and blocks a new lobby
            await party.channel.next_change(1)

    async def _move(self, party: Party, player: Player) -> float:
        """Play a card, or pick three and pass them. Return the time of the last click."""
        while True:
            offers = player.offers() or [player.panel.button("Refresh")]
            button = party.random.choice(offers)
            click = player.click(button)
            if action(button) == "play":
                for other in party.players:
                    if other is not player:
                        self._unseen.setdefault(other.user, []).append(click.made_at)
                        self.boards.card_played(party.channel, click.made_at)
            await click.outcome()
            if action(button) != "pick":
                self.moves += 1
                return click.made_at
            await asyncio.sleep(self._move_seconds / 10)

    def _note_panel(self, message: Message) -> None:
        """Take an edit to show each card that was played in time for the bot to know of it."""
        unseen = self._unseen.get(message.viewer)
        while unseen and (wait := message.written_at - unseen[0]) > self._discord.latency:
            self.onlooker_waits.append(wait)
            del unseen[0]
