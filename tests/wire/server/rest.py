"""The way of every HTTP request: the token, the limits, the latency and the faults."""

import asyncio
import math
import re
from functools import partial

import orjson
from aiohttp import ClientPayloadError, web

from tests.wire.server.bot_routes import BotRoutes
from tests.wire.server.faults import Trouble
from tests.wire.server.limits import GLOBAL, RateLimitedError
from tests.wire.server.token_routes import TokenRoutes
from tests.wire.server.world import BOT_TOKEN, ApiError, Body, Request

BASE = "/api/v10"
_FILE_NAME = re.compile(rb'filename="(.+?)"')
_SLOW_SECONDS = 0.6
_PLANNED_RETRY_AFTER = 0.2
_OLD_MESSAGE_RETRY_AFTER = 600


class Rest:
    def __init__(self, discord):
        self._discord = discord

    def routes(self):
        rows = [*TokenRoutes(self._discord).table(), *BotRoutes(self._discord).table()]
        return [
            *(web.route(verb, BASE + path, partial(self._serve, act)) for verb, path, act in rows),
            web.route("*", BASE + "/{unknown:.*}", self._unknown),
        ]

    async def _unknown(self, http):
        self._discord.breaches.append(f"no such route: {http.method} {http.path}")
        return _json(404, {"code": 0, "message": "404: Not Found"})

    async def _serve(self, action, http):
        discord = self._discord
        try:
            body = await _read(http)
        except (ConnectionError, ClientPayloadError):  # the bot died while sending it
            return web.Response(status=400)
        request = self._note(action.__name__, http.match_info)
        for listener in discord.on_request:
            listener(request, body)
        await self._travel()
        response = await self._respond(action, request, http, body)
        await self._travel()
        request.has_ended = True
        if response is None:
            if http.transport:
                http.transport.abort()
            return web.Response()
        request.status = response.status
        return response

    def _note(self, action, path):
        discord = self._discord
        interaction = discord.interactions.get(path.get("token"))
        channel_id = int(path.get("channel", 0))
        channel = interaction.channel if interaction else discord.channels.get(channel_id)
        request = Request(action, channel, interaction, as_bot="token" not in path)
        request.trouble = discord.faults.draw(request)
        if request.trouble and interaction:
            interaction.was_hindered = True
        discord.requests.append(request)
        return request

    async def _respond(self, action, request, http, body):
        """Return the response, or None to close the connection without one."""
        if request.as_bot and http.headers.get("Authorization") != f"Bot {BOT_TOKEN}":
            return _json(401, {"code": 0, "message": "401: Unauthorized"})
        if (throttle := self._discord.faults.throttle) and (wait := throttle.wait(request)):
            return _banned(wait) if throttle.is_ban else _too_many(wait, throttle.is_global)
        try:
            headers = self._discord.limits.spend(request)
        except RateLimitedError as error:
            self._discord.overruns.append(f"{request.action}: over the {error.limit.name} limit")
            return _too_many(error.retry_after, is_global=error.limit is GLOBAL)
        land = partial(self._land, action, request, {**http.query, **http.match_info}, body)
        if request.trouble:
            return await _misbehave(request.trouble, http, partial(land, headers))
        return land(headers)

    def _land(self, action, request, path, body, headers):
        try:
            result = action(request, path, body)
        except ApiError as error:
            request.code = error.code
            if error.breach:
                self._discord.breaches.append(f"{request.action}: {error.breach}")
            if error.status == 429:
                return _too_many(_OLD_MESSAGE_RETRY_AFTER, code=error.code)
            return _json(error.status, {"code": error.code, "message": str(error)}, headers)
        except Exception as error:  # or the bot would take it for a passing fault, and hide it
            self._discord.breaches.append(f"{request.action}: could not be read: {error!r}")
            raise
        if result is None:
            return web.Response(status=204, headers=headers)
        return _json(200, result, headers)

    async def _travel(self):
        if self._discord.latency:
            await asyncio.sleep(self._discord.latency / 2)


async def _misbehave(trouble, http, land):
    match trouble:
        case Trouble.ERROR_500:
            return _json(500, {"code": 0, "message": "500: Internal Server Error"})
        case Trouble.ERROR_503:
            return web.Response(status=503, text="upstream connect error")
        case Trouble.RATE_LIMIT:
            return _too_many(_PLANNED_RETRY_AFTER)
        case Trouble.SLOW:
            await asyncio.sleep(_SLOW_SECONDS)
            return land()
        case Trouble.ANSWER_502:
            land()
            return web.Response(status=502, text="Bad Gateway")
        case Trouble.ANSWER_LOST:
            land()
        case Trouble.HANG:
            while http.transport is not None:  # noqa: ASYNC110 (aiohttp has no event for it)
                await asyncio.sleep(0.1)
    return None


async def _read(http):
    data = await http.read()
    if http.content_type != "multipart/form-data":
        return Body(orjson.loads(data) if data else None)
    body, boundary = Body(), data.partition(b"\r\n")[0]
    for part in data.split(boundary)[1:-1]:
        headers, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if named := _FILE_NAME.search(headers):
            body.files[named[1].decode()] = len(content)
        else:
            body.json = orjson.loads(content)
    return body


def _json(status, data, headers=None):
    body = orjson.dumps(data)
    return web.Response(status=status, body=body, content_type="application/json", headers=headers)


def _banned(seconds):
    headers = {"Retry-After": str(math.ceil(seconds))}
    return web.Response(status=429, text="error code: 1015", headers=headers)


def _too_many(retry_after, is_global=False, code=0):
    data = {"message": "Rate limited", "retry_after": retry_after, "global": is_global}
    # Without `Via`, discord.py takes a 429 for a ban.
    return _json(429, data | {"code": code}, {"Via": "1.1 google"})
