"""The websocket of one shard, with sessions that can be resumed or invalidated."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.wire.server import payloads
from tests.wire.server.world import BOT_TOKEN, now, snowflake

GUILDS, GUILD_MESSAGES = 1 << 0, 1 << 9
_PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR, _BAD_TOKEN, _BAD_INTENTS = 4000, 4004, 4014
_REPLAYABLE_EVENTS = 5000


class Gateway:
    def __init__(self, discord, number=0):
        self.identifies = self.resumes = 0
        self.is_down = False  # it takes connections, and leaves them unanswered
        self._number = number
        self._discord = discord
        self._socket = None
        self._outgoing = asyncio.Queue()
        self._session_id = None
        self._intents = self._sequence = 0
        self._sent = deque(maxlen=_REPLAYABLE_EVENTS)

    @property
    def is_connected(self):
        return self._socket is not None

    def dispatch(self, event, data, intent=0):
        """Send an event, or keep it for a resume. With no session it is lost."""
        if self._session_id is None or intent & ~self._intents:
            return
        self._sequence += 1
        frame = orjson.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, frame))
        if self._socket is not None:
            self._outgoing.put_nowait((now() + self._discord.latency / 2, frame))

    async def drop(self, *, can_resume):
        socket = self._socket
        self._detach(socket)
        if not can_resume:
            self._session_id = None
        if socket is not None:
            await socket.close(code=_UNKNOWN_ERROR)

    async def serve(self, request):
        socket, outgoing = web.WebSocketResponse(compress=False, timeout=1), asyncio.Queue()
        await socket.prepare(request)
        sender = asyncio.create_task(_send_when_due(socket, outgoing))
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._shard_for(frame.json())._receive(socket, outgoing, frame.json())
        finally:
            sender.cancel()
            for shard in self._discord.shards:
                shard._detach(socket)
        return socket

    def _shard_for(self, frame):
        shards, data = self._discord.shards, frame["d"]
        if frame["op"] == _IDENTIFY:
            return shards[data.get("shard", [0])[0]]
        session = data["session_id"] if frame["op"] == _RESUME else None
        return next((it for it in shards if session and it._session_id == session), self)

    async def _receive(self, socket, outgoing, frame):
        operation, data = frame["op"], frame["d"]
        while self.is_down and operation != _HEARTBEAT:  # noqa: ASYNC110 (a test sets it)
            await asyncio.sleep(0.05)
        if operation == _HEARTBEAT:
            await socket.send_json({"op": _ACK})
        elif operation in (_IDENTIFY, _RESUME) and data["token"] != BOT_TOKEN:
            await socket.close(code=_BAD_TOKEN)
        elif operation == _IDENTIFY and data["intents"] & _PRIVILEGED:
            self._discord.breaches.append("identify: a privileged intent")
            await socket.close(code=_BAD_INTENTS)
        elif operation == _IDENTIFY:
            self._socket, self._outgoing = socket, outgoing
            self._identify(data["intents"])
        elif operation == _RESUME and data["session_id"] == self._session_id:
            self._socket, self._outgoing = socket, outgoing
            self._resume(data["seq"])
        elif operation == _RESUME:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})

    def _identify(self, intents):
        self.identifies += 1
        self._session_id, self._intents, self._sequence = str(snowflake()), intents, 0
        self._sent.clear()
        discord = self._discord
        guilds = {key: it for key, it in discord.guilds.items() if discord.shard_of(key) is self}
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": self._session_id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [self._number, len(discord.shards)],
            "application": payloads.APPLICATION,
        }
        self.dispatch("READY", ready)
        for guild_id, channels in guilds.items():
            self.dispatch("GUILD_CREATE", payloads.guild(guild_id, channels), GUILDS)

    def _resume(self, last_seen):
        self.resumes += 1
        for sequence, frame in self._sent:
            if sequence > last_seen:
                self._outgoing.put_nowait((0, frame))
        self.dispatch("RESUMED", {})

    def _detach(self, socket):
        if socket is not None and socket is self._socket:
            self._socket = None
            self._discord.excuse_pending()


async def _send_when_due(socket, outgoing):
    with suppress(ConnectionError):
        while True:
            due, frame = await outgoing.get()
            if (wait := due - now()) > 0:
                await asyncio.sleep(wait)
            await socket.send_frame(frame, WSMsgType.TEXT)
