"""Just enough of Discord, on loopback, for a bot to log in and connect."""

import asyncio
import json

from aiohttp import web

from tests.wire.server.payloads import APPLICATION

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GaBcDe.made-up-for-tests_0123456789abcdefghijk"
APPLICATION_ID = 123456789012345678
_USER = {"id": str(APPLICATION_ID), "username": "Hearts", "discriminator": "0", "avatar": None}


class FrontDoor:
    def __init__(self, tls=None):
        self._tls = tls
        self.requests = []
        self.failures = {}  # by path, the statuses to answer with first; None is a success
        self.identifies_left = 1000
        self.close_code = None
        self.ends_sessions = False
        self.identifies = 0
        self.identified = asyncio.Event()
        self.changes, self.fixed = [], set()  # to the application, and the fields that refuse one
        self.application = APPLICATION | {"id": str(APPLICATION_ID)}

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{self.port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _api(self, request):
        path = request.match_info["path"]
        self.requests.append(path)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if self.failures.get(path) and (status := self.failures[path].pop(0)):
            return _json({"message": "Trouble", "code": 0}, status)
        if request.method == "PATCH" and path == "/applications/@me":
            self.changes.append(change := await request.json())
            if change.keys() & self.fixed:
                return _json({"message": "Invalid Form Body", "code": 50035}, 400)
            self.application = self.application | change
        limit = {"total": 1000, "remaining": self.identifies_left, "reset_after": 3_600_000}
        answers = {
            "/users/@me": _USER,
            "/oauth2/applications/@me": self.application,
            "/applications/@me": self.application,
            # An address that leads nowhere, since HEARTS_GATEWAY_URL must win over it.
            "/gateway/bot": {
                "url": f"ws://127.0.0.1:{self.port}/elsewhere",
                "shards": 1,
                "session_start_limit": limit,
            },
            f"/applications/{APPLICATION_ID}/commands": [],
        }
        if path in answers:
            return _json(answers[path])
        return _json({"message": "Missing Access", "code": 50001}, 403)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        # So long that the heartbeat thread of an abandoned connection never wakes in a later test.
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 3_600_000}})
        async for message in socket:
            if message.json()["op"] != 2:
                continue
            self.identifies += 1
            if self.ends_sessions:
                await socket.send_json({"op": 9, "d": False})
                continue
            if self.close_code:
                await socket.close(code=self.close_code)
                break
            ready = {
                "user": _USER,
                "guilds": [],
                "session_id": "1",
                "resume_gateway_url": self.gateway_url,
                "shard": [0, 1],
                "application": {"id": str(APPLICATION_ID), "flags": 0},
            }
            await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
            self.identified.set()
        return socket


def _json(body, status=200):
    """Answer without a charset, or discord.py does not take it for JSON."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )
