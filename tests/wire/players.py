"""Simulated people, who know only what the server shows them."""

import asyncio
import random
from typing import NamedTuple

from tests.wire.server.world import now
from tests.wire.waiting import until

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Emi", "Finn")
_GLANCE_SECONDS = 0.25
_STALE_SECONDS = 30  # longer than a hung request and the tries that follow it
_LOBBY_SECONDS = 4


class Habits(NamedTuple):
    """The most seconds that a player thinks, and the share of clicks that go wrong in each way."""

    thinking: float = 0.0
    doubled: float = 0.0  # the same button twice
    racing: float = 0.0  # two buttons at once
    lagging: float = 0.0  # with a button from an earlier screen
    chatty: float = 0.0  # after a remark, which helps to bury the board and the panels


TIDY = Habits()


def action(button):
    return button["custom_id"].split(":")[1]


def card_code(button):
    return button["custom_id"].rpartition(":")[2]


def table_id(message):
    return int(message.controls[0]["custom_id"].split(":")[2]) if message.controls else None


def boards_in(channel):
    """List the public messages that are boards: a nudge has plain content."""
    shown = (it for it in channel.seen_by() if it.controls and not it.content)
    return [it for it in shown if not action(it.controls[0]).startswith(("t-", "c-"))]


class Player:
    def __init__(self, discord, user, channel, rng):
        self.user, self.channel = user, channel
        self.stale_panels = 0  # times that only Refresh revealed their turn, or the end
        self.lost_panels = 0  # times that they were left with none, after having one
        self._discord, self._random = discord, rng

    @property
    def panel(self):
        """The panel nearest the bottom of the channel."""
        for message in reversed(self.channel.messages.values()):
            if message.viewer is self.user and message.button("Refresh"):
                return message
        return None

    @property
    def hand(self):
        if (panel := self.panel) is None:  # it may follow the answer to a tap
            return []
        cards = ("pick", "unpick", "play")
        return [card_code(it) for it in panel.controls if action(it) in cards]

    @property
    def has_finished(self):
        return (panel := self.panel) is not None and "Game over" in panel.text

    def offers(self):
        """List the enabled buttons that would take the game forward."""
        if (panel := self.panel) is None:
            return []
        forward = ("pick", "pass", "play", "return")
        return [it for it in panel.controls if not it.get("disabled") and action(it) in forward]

    def click(self, button, message=None):
        return self._discord.click(self.user, message or self.panel, button)

    async def press(self, label, message=None):
        message = message or self.panel
        return await self.click(message.button(label), message).outcome()

    async def move(self):
        """Click the first thing on offer."""
        return await self.click(self.offers()[0]).outcome()

    def send(self, command, **options):
        return self._discord.command(self.user, self.channel, command, **options)

    async def type(self, command, **options):
        return await self.send(command, **options).outcome()

    async def ask(self, command, **options):
        """Type a command and return its first answer."""
        asked = self.send(command, **options)
        await until(lambda: asked.original and not asked.original.is_loading)
        return asked.original

    async def play_on(self, habits):
        """Play to the end, tapping Refresh only after a failed click or a restart of the bot."""
        was_answered, earlier = True, None
        while not self.has_finished:
            panel = self.panel
            if not self._discord.gateway.is_connected:
                await asyncio.sleep(_GLANCE_SECONDS)
            elif panel is None:
                self.lost_panels += earlier is not None
                await self._ask_for_panel()
            elif offers := self.offers():
                await asyncio.sleep(self._random.uniform(0, habits.thinking))
                if self._random.random() < habits.chatty:
                    self._discord.chat(self.user, self.channel)
                buttons = self._fumble(offers, earlier, habits)
                clicks = [self.click(button, panel) for button in buttons]
                was_answered, earlier = all([await it.outcome() for it in clicks]), buttons[0]
            elif not was_answered or panel.written_at < self._discord.logged_in_at:
                was_answered = await self.press("Refresh")
            elif now() - panel.written_at > _STALE_SECONDS:
                was_answered = await self.press("Refresh")
                self.stale_panels += bool(self.offers() or self.has_finished)
            else:
                await self.channel.next_change(_GLANCE_SECONDS)

    def _fumble(self, offers, earlier, habits):
        chance = self._random.random
        buttons = self._random.sample(offers, min(len(offers), 1 + (chance() < habits.racing)))
        if chance() < habits.doubled:
            buttons.append(buttons[0])
        if earlier and chance() < habits.lagging:
            buttons.append(earlier)
        return buttons

    async def _ask_for_panel(self):
        await asyncio.sleep(1)  # one may be on its way
        if self.panel is not None:
            return
        if self._discord.offers(self.user, self.channel, "hearts hand"):
            await self.type("hearts hand")
        elif boards := [it for it in boards_in(self.channel) if it.button("My hand")]:
            await self.press("My hand", boards[-1])


class Party:
    """Some people in one channel, the first of whom is the host."""

    def __init__(self, discord, channel, users, seed=0):
        self.channel = channel
        self.random = random.Random(seed)
        self.players = [Player(discord, user, channel, self.random) for user in users]
        self.host = self.players[0]
        self._discord = discord

    @classmethod
    def of(cls, people, discord, channel=None):
        users = [discord.add_user(name) for name in NAMES[:people]]
        return cls(discord, channel or discord.add_channel(), users)

    @classmethod
    def without_bot(cls, people, discord, *, in_server=False):
        """Gather people in a place that only the host has brought the app to."""
        users = [discord.add_user(name) for name in NAMES[:people]]
        return cls(discord, discord.add_user_install(users[0], in_server=in_server), users)

    @property
    def board(self):
        return next(reversed(boards_in(self.channel)), None)

    @property
    def lobby(self):
        return board if (board := self.board) and board.button("Deal") else None

    @property
    def is_over(self):
        return (board := self.board) is not None and "Game over" in board.text

    def to_move(self):
        return [player for player in self.players if player.offers()]

    async def sit_down(self, **options):
        """Open a lobby, join it and deal, trying each step again until it shows."""
        while not (self.board and self.board.button("My hand")):
            if not self._discord.gateway.is_connected:
                await asyncio.sleep(_GLANCE_SECONDS)
            elif (lobby := self.lobby) is None:
                await self._open_lobby(options)
            elif absent := [it for it in self.players if it.user.name not in lobby.text]:
                await self._press_on(lobby, absent[0], "Join")
            else:
                await self._press_on(lobby, self.host, "Deal")

    async def play_out(self, habits=TIDY):
        """Play until every panel and the board say that the game is over."""
        await asyncio.gather(*(player.play_on(habits) for player in self.players))
        while not self.is_over:
            await self.channel.next_change(1)

    async def _open_lobby(self, options):
        await self.host.type("hearts start", **options)
        # A crash may have left a table whose lobby never appeared.
        for message in self.channel.seen_by(self.host.user)[-1:]:
            if message.button(label := "Drop it and start afresh"):
                await self.host.press(label, message)
            elif "Try again in a minute" in message.text:
                await asyncio.sleep(60)
                return
        give_up_at = now() + _LOBBY_SECONDS
        while self.lobby is None and now() < give_up_at:
            await self.channel.next_change(_GLANCE_SECONDS)

    async def _press_on(self, lobby, player, label):
        written_at = lobby.written_at
        if await player.press(label, lobby) and lobby.written_at == written_at:
            await self.channel.next_change(1)
