"""The real bot in a simulated Discord, shown in a browser by SimCord's Preview.

The Preview is built for inspecting a bot that stands still, so this drives its clock and reaches
into a few of its private parts. That is why SimCord is pinned to one version.
"""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from PIL import Image
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.client import build
from bot.settings import Settings
from cogs.delivery.messages.emojis import DRAWINGS
from cogs.features.challenge.kind import CHALLENGE_GAME
from cogs.features.challenge.playing import current_table
from cogs.handling.services import Services
from engine.computer import Level, choose
from engine.computer.players.par import SEAT
from engine.rules import seat_view
from engine.tables import Person, Table, play

_TICK_SECONDS = 0.2
_LONGEST_ACTION_SECONDS = 120  # a review of a long game
_MORE_PEOPLE = ("Neighbour", "Cousin")  # a tournament takes four
_CHALLENGE_DEALS = 2
_EMOJI_URL = "https://cdn.simcord.invalid/emojis/{}.png"


@asynccontextmanager
async def demo(pace: float = 1.0) -> AsyncIterator[Preview]:
    """Serve a channel with a challenge and a lobby in it, on a database that is thrown away."""
    with TemporaryDirectory(prefix="hearts-demo-") as folder:
        # Built without validation, so that a host's own `.env` has no say here.
        settings = Settings.model_construct(database=Path(folder, "demo.db"), pace=pace)
        client = build(settings)
        simulation = simcord.run(
            client, shard_count=1, settle_timeout=_LONGEST_ACTION_SECONDS, check_errors=False
        )
        try:
            async with (
                _started(simulation) as env,
                await _set_scene(env, client.app.services) as preview,
            ):
                clock = asyncio.create_task(_Pacer(env, preview).run())
                try:
                    yield preview
                finally:
                    clock.cancel()
                    with suppress(asyncio.CancelledError):
                        await clock
        finally:
            await client.close()


@asynccontextmanager
async def _started(simulation: simcord.run) -> AsyncIterator[simcord.Env]:
    backend = simulation._env.backend
    backend.bot_user.name = "Hearts"
    backend.advance_clock(max(0, time.time() - simulation._env.now().timestamp()))
    _hold_timers(simulation._env)
    async with simulation as env:
        yield env


def _hold_timers(env: simcord.Env) -> None:
    """Leave timers to `advance_time`, or a click would wait for every computer to move."""
    env._advancing = True


async def _set_scene(env: simcord.Env, services: Services) -> Preview:
    await env.advance_time(2)  # lets the request budget finish the emojis
    _hold_timers(env)
    guild = env.create_guild("Demo server")
    channel = guild.create_text_channel("hearts")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    player = guild.add_member(env.create_user("guest", global_name="Guest"), roles=[manager])
    friend = guild.add_member(env.create_user("friend", global_name="Friend"))
    others = [guild.add_member(env.create_user(it.lower(), global_name=it)) for it in _MORE_PEOPLE]
    # The Preview shows one channel, so a tournament's tables must stay out of threads.
    no_threads = discord.Permissions(create_public_threads=True).value
    denial = Overwrite(env.backend.bot_user.id, OverwriteType.MEMBER, allow=0, deny=no_threads)
    env.backend.set_overwrite(channel.id, denial)
    await others[0].slash(channel, "hearts challenge", deals=_CHALLENGE_DEALS)
    for member, name, level in zip(others, _MORE_PEOPLE, (Level.NORMAL, Level.EASY), strict=True):
        with env._bot_scope():  # in which the clocks are the simulated ones
            await _play_the_challenge(services, Person(member.id, name, name.lower()), level)
    await player.slash(channel, "hearts start")
    ids = {emoji.name: emoji.id for emoji in env.backend.application_emojis.values()}
    assets = {
        _EMOJI_URL.format(ids[name]): (f"{name}.png", draw()) for name, draw in DRAWINGS.items()
    }
    preview = env.preview(
        channel, viewers=[player, friend, *others], layout="channel", assets=assets
    )
    preview._media_worker = _OwnPictures()
    return preview


async def _play_the_challenge(services: Services, person: Person, level: Level) -> None:
    """Have a computer play for one of the demo's people, so that a visitor has rivals."""

    def move(table: Table, now: float) -> Table:
        cards = choose(seat_view(table.require_game(), SEAT), level)
        return play.move(table, now, person.id, table.turn, cards)

    challenge = await services.challenges.get(1)
    for _ in range(challenge.deals):
        table = await current_table(services, challenge, CHALLENGE_GAME, person, challenge.place)
        await services.chores.play_instant_moves(table.id)
        while (await services.tables.get(table.id)).is_open:
            await services.tables.change(table.id, move)
            await services.chores.play_instant_moves(table.id)


class _OwnPictures(MediaWorker):
    """Trusts the bot's PNGs. The Preview vets each in a new process, too slowly for a game."""

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        if not blob.startswith(b"\x89PNG"):
            return await super().validate(key, blob, media_time=media_time)
        width, height = Image.open(io.BytesIO(blob)).size
        return MediaInfo(
            "PNG", width, height, 1, 4 * width * height, blob, "image/png", capture=blob
        )


class _Pacer:
    """Moves simulated time along with real time, between the browser's clicks."""

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env = env
        self._preview = preview
        self._lock = asyncio.Lock()  # SimCord refuses one action during another
        self._click = preview._action
        preview._action = self._click_in_turn  # type: ignore[method-assign]

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        last_tick, published = loop.time(), len(self._env.http_requests)
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            async with self._lock:
                elapsed, last_tick = loop.time() - last_tick, loop.time()
                await self._env.advance_time(elapsed)
                _hold_timers(self._env)
                if published != (published := len(self._env.http_requests)):
                    await self._preview.refresh()

    async def _click_in_turn(
        self, context_id: str | None, body: Mapping[str, Any]
    ) -> dict[str, Any]:
        async with self._lock:
            # The Preview drops a click made just before a refresh. Discord passes it to the bot.
            if isinstance(body, Mapping) and "published_revision" in body:
                body = {**body, "published_revision": self._preview._get_page(context_id).revision}
            return await self._click(context_id, body)
