"""The yardstick: a discord.py bot with no game, which sends a taped click's requests per click.

It uses discord.py's cheapest calls, builds no `View` and no `Message` from a reply, and does not
subscribe to the echoes of its own messages.
"""

import asyncio
import io
import json
import os
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context
from yarl import URL

_UPDATE, _DEFER_UPDATE = 7, 6
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"


class BareBot(discord.Client):
    def __init__(self, tape: list[list[list[Any]]]) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        parsed = [
            [(route, message and json.loads(message), size) for route, message, size in click]
            for click in tape
        ]
        self._tape = iter(parsed)

    async def setup_hook(self) -> None:
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def on_interaction(self, click: discord.Interaction) -> None:
        for route, message, file_bytes in next(self._tape):
            if route == "bot":
                await self._as_bot(click, message, file_bytes)
            else:
                await self._with_token(click, message, is_answer=route == "answer")

    async def _with_token(self, click: discord.Interaction, message: Any, is_answer: bool) -> None:
        if is_answer:
            route = Route("POST", _CALLBACK, webhook_id=click.id, webhook_token=click.token)
            message = {"type": _UPDATE, "data": message} if message else {"type": _DEFER_UPDATE}
        else:
            verb = "PATCH" if message else "GET"
            route = Route(
                verb, _ORIGINAL, webhook_id=self.application_id, webhook_token=click.token
            )
        await async_context.get().request(route, self._session, payload=message)

    async def _as_bot(self, click: discord.Interaction, message: Any, file_bytes: int) -> None:
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=click.channel_id)
        if message is None:
            await self.http.start_private_message(click.user.id)
        elif file_bytes:
            name = message["attachments"][0]["filename"]
            file = discord.File(io.BytesIO(bytes(file_bytes)), name)
            form = [
                {"name": "payload_json", "value": discord.utils._to_json(message)},
                {"name": "files[0]", "value": file.fp, "filename": name},
            ]
            await self.http.request(route, form=form, files=[file])
        else:
            await self.http.request(route, json=message)


if __name__ == "__main__":
    Route.BASE = os.environ["HEARTS_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["HEARTS_GATEWAY_URL"])
    bot = BareBot(json.loads(Path(os.environ["HEARTS_TAPE"]).read_text(encoding="utf-8")))
    asyncio.run(bot.start(os.environ["DISCORD_TOKEN"]))
