"""The demo's server, its people and what they have played already."""

import asyncio
import io
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from PIL import Image
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.client import build
from bot.demo.clock import Clock, hold_timers
from bot.demo.controls import Controls
from bot.settings import Settings
from cogs.delivery.messages.emojis import DRAWINGS
from cogs.features.challenge.kind import CHALLENGE_GAME
from cogs.features.challenge.playing import current_table
from cogs.handling.services import Services
from engine.computer import Level, choose
from engine.computer.players.par import SEAT
from engine.rules import seat_view
from engine.tables import Person, Table, play

_LONGEST_ACTION_SECONDS = 120  # a review of a long game
_MORE_PEOPLE = ("Neighbour", "Cousin")  # a tournament takes four
_CHALLENGE_DEALS = 2
_EMOJI_URL = "https://cdn.simcord.invalid/emojis/{}.png"


@asynccontextmanager
async def demo(pace: float = 1.0, port: int | None = None) -> AsyncIterator[Preview]:
    """Serve a channel with a challenge and a lobby in it, on a database that is thrown away."""
    with TemporaryDirectory(prefix="hearts-demo-") as folder:
        # Built without validation, so that a host's own `.env` has no say here.
        settings = Settings.model_construct(
            database=Path(folder, "demo.db"), pace=pace, owner_alerts=False
        )
        client = build(settings)
        simulation = simcord.run(
            client, shard_count=1, settle_timeout=_LONGEST_ACTION_SECONDS, check_errors=False
        )
        try:
            async with _started(simulation) as env:
                preview = await _set_scene(env, client.app.services, port)
                Controls(env, preview, clock := Clock(env, preview))
                async with preview:
                    ticking = asyncio.create_task(clock.run())
                    try:
                        yield preview
                    finally:
                        ticking.cancel()
                        with suppress(asyncio.CancelledError):
                            await ticking
        finally:
            await client.close()


@asynccontextmanager
async def _started(simulation: simcord.run) -> AsyncIterator[simcord.Env]:
    backend = simulation._env.backend
    backend.bot_user.name = "Hearts"
    backend.advance_clock(max(0, time.time() - simulation._env.now().timestamp()))
    hold_timers(simulation._env)
    async with simulation as env:
        yield env


async def _set_scene(env: simcord.Env, services: Services, port: int | None) -> Preview:
    await env.advance_time(2)  # lets the request budget finish the emojis
    hold_timers(env)
    guild = env.create_guild("Demo server")
    channel = guild.create_text_channel("hearts")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    player = guild.add_member(env.create_user("guest", global_name="Guest"), roles=[manager])
    friend = guild.add_member(env.create_user("friend", global_name="Friend"))
    others = [guild.add_member(env.create_user(it.lower(), global_name=it)) for it in _MORE_PEOPLE]
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    moderator = guild.add_member(
        env.create_user("moderator", global_name="Moderator"),
        roles=[guild.create_role("Moderator", permissions=powers)],
    )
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
        channel,
        viewers=[player, friend, *others, moderator],
        layout="channel",
        assets=assets,
        port=port,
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
