"""A simulated server whose members use the bot as people do: by what they see on screen."""

import random
import re
from contextlib import asynccontextmanager, contextmanager, nullcontext

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite
from simcord.interactions import resolve_handle

from bot import Settings
from bot.app import Surroundings
from bot.client import HeartsBot
from cogs.delivery.messages.emojis import DRAWINGS
from cogs.delivery.scheduling.limits import limits_for
from engine.computer import Level, Thinker
from engine.computer.players.par import Par, play_on
from engine.rules import shuffle

CARD_ID = re.compile(r":([2-9TJQKA][CDSH]|X[12])$")
# Long enough for the request budget to refill, which SimCord would otherwise wait out in real time.
THINKING_SECONDS = 0.25
SETTLE_SECONDS = 6
SLOW_COMMANDS = ("hearts practice", "hearts-admin check")
SEARCHES = re.compile("hearts:(review|c-compare|drill|drill-on|next-drill|practice)(:|$)")


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


class Screen:
    """One stored message, read afresh each time it is asked."""

    def __init__(self, message):
        self.message = message
        self.id = message.id

    @property
    def text(self):
        blocks = [part["content"] for part in walk(self.message.components) if part["type"] == 10]
        return "\n".join(filter(None, [self.message.content, *blocks])).replace("\u00a0", " ")

    @property
    def buttons(self):
        return [part for part in walk(self.message.components) if part["type"] == 2]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def selects(self):
        found = [part for part in walk(self.message.components) if part["type"] in (3, 5, 8)]
        return {part["placeholder"]: part for part in found}

    @property
    def cards(self):
        matches = [(CARD_ID.search(it.get("custom_id", "")), it) for it in self.buttons]
        return {match[1]: button for match, button in matches if match}

    @property
    def enabled(self):
        return [code for code, button in self.cards.items() if not button["disabled"]]

    @property
    def is_passing(self):
        return any(label.startswith("Pass") for label in self.labels)

    def button(self, name):
        """Find a button by its card's code or the start of its label."""
        if name in self.cards:
            return self.cards[name]
        (found,) = [button for button in self.buttons if button["label"].startswith(name)]
        return found


class Member:
    def __init__(self, club, actor, channel):
        self.club = club
        self.actor = actor
        self.channel = channel
        self.id = actor.id

    def at(self, channel):
        return Member(self.club, self.actor, channel)

    @property
    def private(self):
        stored = self.club.stored(self.channel)
        return [Screen(it) for it in stored if it.is_ephemeral and it.visible_to(self.id)]

    @property
    def panels(self):
        return [screen for screen in self.private if "Refresh" in screen.labels]

    @property
    def panel(self):
        return self.panels[-1]

    @property
    def dms(self):
        return [Screen(message) for message in self.club.stored(self.actor.user.dm_channel)]

    async def command(self, name, **options):
        """Type a command and return its first answer."""
        with self.club.patient() if name in SLOW_COMMANDS else nullcontext():
            return self._answer(await self.actor.slash(self.channel, name, **options))

    async def start(self, **options):
        return await self.command("hearts start", **{"computers": "easy"} | options)

    async def tap(self, screen, name):
        """Tap an enabled button, and return the message that answers."""
        button = screen.button(name)
        assert not button["disabled"], f"{name} is disabled on: {screen.text}"
        assert screen.message.visible_to(self.id)
        return await self.press(screen, button["custom_id"])

    async def press(self, screen, custom_id):
        """Send a click whatever the message shows by now, as a lagging phone would."""
        return await self._interact(screen, {"custom_id": custom_id, "component_type": 2})

    async def choose(self, screen, placeholder, *values):
        if placeholder not in screen.selects:
            screen = await self.tap(screen, "Options")
        select = screen.selects[placeholder]
        assert set(values) <= {option["value"] for option in select["options"]}
        data = {"custom_id": select["custom_id"], "component_type": 3, "values": list(values)}
        return await self._interact(screen, data)

    async def pick(self, screen, placeholder, *members):
        """Choose people in a user select."""
        resolved = {}
        for member in members:
            resolve_handle(self.actor, member.actor, resolved, channel_id=screen.message.channel_id)
        data = {"custom_id": screen.selects[placeholder]["custom_id"], "component_type": 5}
        values = [str(member.id) for member in members]
        return await self._interact(screen, data | {"values": values, "resolved": resolved})

    async def move(self, screen=None):
        """Pass the three highest cards or play the first legal one, if it is this member's move."""
        screen = screen or self.panel
        if not screen.enabled:
            return False
        if screen.is_passing:
            for code in screen.enabled[-3:]:
                await self.tap(screen, code)
            await self.tap(screen, "Pass")
        else:
            await self.tap(screen, screen.enabled[0])
        await self.club.wait(THINKING_SECONDS)
        return True

    async def _interact(self, screen, data):
        is_dm = self.club.env.backend.get_channel(screen.message.channel_id).guild_id is None
        actor = self.actor.user if is_dm else self.actor
        with self.club.patient() if SEARCHES.match(data["custom_id"]) else nullcontext():
            result = await _component_interaction(actor, screen.message, data)
        if not result.acknowledged:  # Discord allows three seconds
            await self.club.wait(2)
        return self._answer(result, screen)

    def _answer(self, result, clicked=None):
        assert result.acknowledged
        assert result.response is not None or clicked
        if result.response is None:
            return clicked
        messages = self.club.env.backend.messages[result.response.channel_id]
        return Screen(messages[result.response.id]) if result.response.id in messages else None


class QuickPar(Thinker):
    """`normal` plays par, so that no test turns on whether the search has been compiled."""

    async def play_par(self, game, seed, _may_wait):
        while game.to_move:
            game = play_on(game, Level.NORMAL, seed)
        return Par(Level.NORMAL, game)


class Club:
    def __init__(self, settings):
        self.settings = settings
        self.stacked = []
        self.calendar_offset = 0.0
        self.seat_seed = None  # people sit as they joined
        self.new_thinker = QuickPar
        self._rng = random.Random(7)
        self.client = self._build()
        self.env = simcord.Env(self.client, shard_count=1, settle_timeout=SETTLE_SECONDS)
        self._settle, self.env._settle_internal = self.env._settle_internal, self._settle_virtually

    async def _settle_virtually(self, **options):
        """Keep long timers off the real clock, or on a slow machine they fire in mid-action."""
        for timer in self.env._work.callbacks:
            if timer.real_handle and timer.when > self.env._virtual_time + SETTLE_SECONDS - 1:
                timer.real_handle.cancel()
        await self._settle(**options)

    async def start(self):
        for name in DRAWINGS:  # or each test would begin by uploading them
            self.env.backend.create_application_emoji(name)
        await self.env.start()
        self.guild = self.env.create_guild("Card Club")
        self.channel = self.guild.create_text_channel("hearts")

    @property
    def services(self):
        return self.client.app.services

    def _build(self):
        surroundings = Surroundings(
            limits_for(self.settings.pace),
            clock=lambda: discord.utils.utcnow().timestamp() + self.calendar_offset,
            new_dealer=lambda: self._deal_cards,
            seat_seed=lambda: self.seat_seed,
            thinker=self.new_thinker(),
        )
        return HeartsBot(self.settings, surroundings)

    def _deal_cards(self, game):
        return self.stacked.pop(0) if self.stacked else shuffle(game.players, game.rules, self._rng)

    def member(self, name, **permissions):
        roles = []
        if permissions:
            roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        user = self.env.create_user(f"user{len(self.guild.member_ids())}", global_name=name)
        return Member(self, self.guild.add_member(user, roles=roles), self.channel)

    def members(self, count):
        return [self.member(name) for name in ("Ada", "Ben", "Cy", "Di", "Eve", "Flo")[:count]]

    def stored(self, channel):
        return list(self.env.backend.messages.get(channel.id, {}).values())

    def public(self, channel=None):
        return [Screen(it) for it in self.stored(channel or self.channel) if not it.is_ephemeral]

    @property
    def boards(self):
        marks = {"Deal", "Rules", "Rematch"}
        return [screen for screen in self.public() if marks & set(screen.labels)]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def nudges(self):
        return [screen for screen in self.public() if screen.labels == ["My hand"]]

    async def deal(self, members, **options):
        """Open a table, seat the members and deal."""
        board = await members[0].start(**options)
        for member in members[1:]:
            await member.tap(board, "Join")
        await members[0].tap(board, "Deal")
        return board

    async def play(self, members, until=None):
        """Have the members move until a condition holds, or else until the game is over."""
        while not (until and until()):
            for member in members:
                if await member.move():
                    break
            else:
                assert until is None, f"play stopped early: {members[0].panel.text}"
                assert "Game over" in self.board.text, f"play stalled: {members[0].panel.text}"
                return

    async def to_play(self, members):
        """Finish passing and return whoever is to play."""
        await self.play(members, until=lambda: not any(it.panel.is_passing for it in members))
        (mover,) = [member for member in members if member.panel.enabled]
        return mover

    @contextmanager
    def patient(self):
        """Allow for long work on a loaded machine, without sitting out timers for as long."""
        usual = self.env.settle_timeout, self.env._advancing
        self.env.settle_timeout, self.env._advancing = 90, True
        try:
            yield
        finally:
            self.env.settle_timeout, self.env._advancing = usual

    async def wait(self, seconds, step=None):
        step = step or seconds
        for _ in range(round(seconds / step)):
            await self.env.advance_time(step)

    async def skip(self, seconds):
        """Let a long time pass, and then a moment for what it set going."""
        with self.patient():
            await self.env.advance_time(seconds)
            await self.env.advance_time(2)

    @property
    def now(self):
        return self.env.now().timestamp() + self.calendar_offset

    async def restart(self, down_for=0, **settings):
        await self.client.close()
        if down_for:
            await self.wait(down_for)
        self.settings = Settings(**dict(self.settings) | settings)
        self.client = self._build()
        await self.env.restart_bot(self.client)

    async def deny_bot(self, **permissions):
        """Withhold these permissions from the bot in the channel, and no others."""
        denied = discord.Permissions(**permissions).value
        overwrite = Overwrite(target_id=self.client.user.id, type=1, allow=0, deny=denied)
        self.env.backend.set_overwrite(self.channel.id, overwrite)
        await self.env.settle()

    async def table(self, table_id=1):
        """Read a table straight from the database, to check the screens against."""
        return await self.services.tables.storage.load(table_id)

    def requests(self, method, path):
        return [
            request
            for request in self.env.http_requests
            if request.method == method and re.fullmatch(path, request.path)
        ]


@asynccontextmanager
async def open_club(folder, pace=0, **other_settings):
    database = folder / "hearts.db"
    settings = Settings(discord_token="x", database=database, pace=pace, **other_settings)
    club = Club(settings)
    await club.start()
    try:
        yield club
    finally:
        await club.client.close()
        await club.env.shutdown()
    club.env.raise_errors()
