"""Simulated people at a challenge, who know only what the server shows them."""

import asyncio
import random

from tests.wire.players import TIDY, Player, action

_GLANCE_SECONDS = 0.25


class Challenger(Player):
    @property
    def has_finished(self):
        """With the deal on their panel."""
        return (panel := self.panel) is not None and panel.button("Results") is not None


class Contest:
    """Two people have a duel, which ends by itself. More have a challenge, and close it early."""

    def __init__(self, discord, people, seed=0, *, has_bot=True):
        users = [discord.add_user(f"Entrant{number}") for number in range(people)]
        self.channel = discord.add_channel() if has_bot else discord.add_user_install(users[0])
        self.players = [Challenger(discord, it, self.channel, random.Random(seed)) for it in users]
        self.opener = self.players[0]

    @property
    def messages(self):
        shown = (it for it in self.channel.seen_by() if it.controls and not it.content)
        return [it for it in shown if action(it.controls[0]).startswith("c-")]

    @property
    def endings(self):
        return [it for it in self.messages if "Challenge over" in it.text]

    async def start(self, is_stored, **options):
        """Ask again only if nothing came of it, since a second try would open a second one."""
        if len(self.players) == 2:
            options["invite"] = self.players[1].user
        while not self.messages:
            if not is_stored():
                await self.opener.type("hearts challenge", **options)
            await asyncio.sleep(_GLANCE_SECONDS)

    async def play_out(self, habits=TIDY):
        await asyncio.gather(*(self.play(it, habits) for it in self.players))
        while not self.endings:
            if len(self.players) > 2:
                await self._close_early()
            await asyncio.sleep(_GLANCE_SECONDS)

    async def play(self, player, habits=TIDY):
        while not self.endings and (player.panel is None or player.panel.button("Next deal")):
            if player.panel:
                await player.press("Next deal")
            else:
                await player.press("Play", self.messages[-1])
            await asyncio.sleep(_GLANCE_SECONDS)
            if player.panel:
                await player.play_on(habits)

    async def _close_early(self):
        for label in ("Results", "Close early", "Close it now"):
            if offers := [it for it in self.channel.seen_by(self.opener.user) if it.button(label)]:
                await self.opener.press(label, offers[-1])
