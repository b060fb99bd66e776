"""What the demo adds to the Preview's toolbar: DMs and threads, and skipping ahead."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from simcord.builders import ChannelHandle
from simcord.preview import Preview

from bot.demo.clock import Clock

Json = dict[str, Any]

_SCRIPT = Path(__file__).with_name("controls.js")
_DMS = "dms"
_LONGEST_SKIP = 7 * 24 * 3600


class Controls:
    """Takes over the Preview's page and its actions. Call it before the Preview is entered."""

    def __init__(self, env: simcord.Env, preview: Preview, clock: Clock) -> None:
        self._env, self._preview, self._clock = env, preview, clock
        self._channel, self._members = preview.channel, preview.viewers
        self._shown = str(self._channel.id)
        server: Any = preview._server
        self._act, self._serve = preview._action, server._static
        preview._action = self._handle  # type: ignore[method-assign]
        server._static = self._serve_with_script
        server._STATIC_FILES = server._STATIC_FILES | {"/controls.js": "app.js"}  # for its headers

    async def _serve_with_script(self, request: web.Request) -> web.Response:
        response: web.Response = await self._serve(request)
        if request.path == "/controls.js":
            response.body = _SCRIPT.read_bytes()
        elif request.path == "/" and isinstance(response.body, bytes):
            tag = b'<script type="module" src="/controls.js"></script>'
            response.body = response.body.replace(b"</body>", tag + b"</body>")
        return response

    async def _handle(self, context_id: str | None, body: Mapping[str, Any]) -> Json:
        if isinstance(body, Mapping) and body.get("kind") == "demo":
            return await self._control(body)
        async with self._clock.lock:
            # The Preview drops a click made just before a refresh. Discord passes it to the bot.
            if isinstance(body, Mapping) and "published_revision" in body:
                page = self._preview._get_page(context_id)
                body = {**body, "published_revision": page.revision}
                self._preview.channel = self._handle_of(page.channel_id)
            try:
                answer = await self._act(context_id, body)
            finally:
                self._preview.channel = self._channel  # where a reloaded page opens
            self._move_pages()  # someone else's DMs are another channel
            return answer

    async def _control(self, body: Mapping[str, Any]) -> Json:
        if isinstance(seconds := body.get("skip"), int) and 0 < seconds <= _LONGEST_SKIP:
            await self._clock.advance(seconds)
        async with self._clock.lock:
            if (wanted := body.get("show")) in list(self._places()):
                self._shown = wanted
            self._move_pages()
        return {"places": list(self._places().items()), "shown": self._shown}

    def _places(self) -> dict[str, str]:
        channels = self._env.backend.channels.values()
        threads = {
            str(it.id): f"🧵 {it.name}" for it in channels if it.parent_id == self._channel.id
        }
        return {str(self._channel.id): f"#{self._channel.name}", _DMS: "Direct messages", **threads}

    def _move_pages(self) -> None:
        preview, is_dm = self._preview, self._shown == _DMS
        people = {it.id: it.user if is_dm else it for it in self._members}
        preview.viewers = tuple(people.values())
        for page in tuple(preview._pages.values()):
            viewer = people[page.viewer.id]
            channel_id = viewer.dm_channel.id if is_dm else int(self._shown)
            if page.channel_id != channel_id:
                preview._clear_page_assets(page)
                page.viewer, page.channel_id, page.modal = viewer, channel_id, None
                page.target_id = page.window_end_id = preview._initial_target(viewer, channel_id)
                page.generation += 1
                preview._publish(page, reason="navigation")

    def _handle_of(self, channel_id: int) -> ChannelHandle:
        channel = self._env.backend.get_channel(channel_id)
        return ChannelHandle(self._env, self._channel.guild if channel.guild_id else None, channel)
