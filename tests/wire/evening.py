"""Simulated people at a tournament, who follow their pings from table to table."""

import asyncio
import random

from tests.wire.players import TIDY, Player, action

_GLANCE_SECONDS = 0.25


class Evening:
    def __init__(self, discord, people, seed=0):
        self.channel = discord.add_channel()
        self.users = [discord.add_user(f"Guest{number:03}") for number in range(people)]
        self.players = []  # one for each person at each table
        self._discord, self._random = discord, random.Random(seed)
        self._organiser = Player(discord, discord.add_user("Org"), self.channel, self._random)

    @property
    def messages(self):
        shown = (it for it in self.channel.seen_by() if it.controls)
        return [it for it in shown if action(it.controls[0]).startswith("t-")]

    @property
    def has_champion(self):
        return any("Champion: " in message.text for message in self.messages)

    @property
    def calls(self):
        places = self._discord.guilds[self.channel.guild_id]
        return [it for place in places for it in place.seen_by() if "is dealt" in it.content]

    async def start(self, **options):
        """Open it, join it and start it, trying each step again until it shows."""
        while not self.messages:
            await self._organiser.type("hearts tournament", **options)
            await asyncio.sleep(_GLANCE_SECONDS)
        await asyncio.gather(*(self._join(at, user) for at, user in enumerate(self.users)))
        while (message := self.messages[-1]).button("Start"):
            await self._organiser.press("Start", message)
            await asyncio.sleep(1)

    async def play_out(self, habits=TIDY):
        answered = set()
        async with asyncio.TaskGroup() as group:
            while not self.has_champion:
                for call in set(self.calls) - answered:
                    answered.add(call)
                    for user in self.users:
                        if f"<@{user.id}>" in call.content:
                            group.create_task(self._play(user, call, habits))
                await asyncio.sleep(_GLANCE_SECONDS)

    async def _join(self, number, user):
        await asyncio.sleep(number * 0.02)
        while not any("You are in" in it.text for it in self.channel.seen_by(user)):
            message = self.messages[-1]
            await self._discord.click(user, message, message.button("Join")).outcome()
            await asyncio.sleep(_GLANCE_SECONDS)

    async def _play(self, user, call, habits):
        player = Player(self._discord, user, call.channel, self._random)
        self.players.append(player)
        while player.panel is None or player.panel.id < call.id:
            await player.press("My hand", call)
            await asyncio.sleep(_GLANCE_SECONDS)
        await player.play_on(habits)
