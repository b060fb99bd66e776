"""The one place where messages become requests.

Payloads go as plain data and replies stay unparsed: building `View` and `Message` objects for
every edit would cost more than the rest of a move. Nothing here sleeps on a 429: a request that
must wait fails with the seconds left, and its sender comes back with whatever is true by then.
"""

import asyncio
import base64
import io
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord
from discord.http import Route

from cogs import art
from cogs.art.painter import Painter
from cogs.delivery.http.faults import DeliveryError, Fault, classify
from cogs.delivery.http.metrics import Metrics
from cogs.delivery.http.rate_limits import RateLimits, Scope, read_limit
from cogs.delivery.http.token_http import (
    TIMEOUT,
    TOO_MANY_REQUESTS,
    EarlyError,
    TokenHttp,
    fail_early,
)
from cogs.ui.message import PICTURE_NAME, Attachment, Message
from engine.window import Window

log = logging.getLogger(__name__)

Json = dict[str, Any]
ORIGINAL = "@original"

_EPHEMERAL, _NO_EMBEDS, _SILENT, _COMPONENTS_V2 = 1 << 6, 1 << 2, 1 << 12, 1 << 15
_SEND, _DEFER_SEND, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7
_PUBLIC_THREAD, _THREAD_MINUTES = 11, 60
_EXTERNAL_EVENT, _SERVER_ONLY = 3, 2
_FILE_WARNING_SECONDS = 24 * 3600
_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_MESSAGES = "/channels/{channel_id}/messages"
_EVENTS = "/guilds/{guild_id}/scheduled-events"
_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"
_COMMANDS = "/applications/{application_id}/commands"
_EMOJIS = "/applications/{application_id}/emojis"


class Api:
    """Each method makes one request, and raises `DeliveryError` if it fails."""

    def __init__(
        self,
        client: discord.Client,
        metrics: Metrics,
        limits: RateLimits,
        painter: Painter,
        token_http: TokenHttp,
    ) -> None:
        self._client = client
        self._limits = limits
        self._file_warnings = Window(1, _FILE_WARNING_SECONDS)
        self._errors = metrics.errors
        self._bot_requests = metrics.requests.labels("bot")
        self._token_requests = metrics.requests.labels("interaction")
        self._painter = painter
        self._token_http = token_http
        self._is_closed = False

    async def close(self) -> None:
        self._is_closed = True
        self._limits.close()
        self._painter.close()
        await self._token_http.close()

    def server(self, guild_id: int) -> discord.Guild | None:
        """Return what the gateway has told of a server. It makes no request."""
        guild = self._client.get_guild(guild_id)
        return None if guild is None or guild.unavailable else guild

    def server_name(self, guild_id: int) -> str:
        guild = self.server(guild_id)
        return (guild and guild.name) or ""

    def stated_post_limit(self, channel_id: int) -> int | None:
        """Return how many posts in a row Discord's headers allowed there, if they have said."""
        http, route = self._client.http, Route("POST", _MESSAGES, channel_id=channel_id)
        name = getattr(http, "_bucket_hashes", {}).get(route.key)
        bucket = http._buckets.get(f"{name}:{route.major_parameters}") if name else None
        return bucket.limit if bucket else None

    # Through the bot token: call these only from the outbox.

    async def post(self, channel_id: int, message: Message, nonce: str) -> int:
        """Send a message. Discord drops a repeat of the same nonce for a few minutes."""
        payload = _new(message, private=False) | {"nonce": nonce, "enforce_nonce": True}
        route = Route("POST", _MESSAGES, channel_id=channel_id)
        return int((await self._as_bot(route, payload, message))["id"])

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        route = Route("PATCH", _MESSAGES + "/{id}", channel_id=channel_id, id=message_id)
        await self._as_bot(route, _edited(message), message)

    async def delete(self, channel_id: int, message_id: int) -> None:
        route = Route("DELETE", _MESSAGES + "/{id}", channel_id=channel_id, id=message_id)
        await self._as_bot(route)

    async def open_thread(self, channel_id: int, name: str) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        payload = {"name": name, "type": _PUBLIC_THREAD, "auto_archive_duration": _THREAD_MINUTES}
        return int((await self._as_bot(route, payload))["id"])

    async def archive_thread(self, thread_id: int) -> None:
        await self._as_bot(
            Route("PATCH", "/channels/{channel_id}", channel_id=thread_id), {"archived": True}
        )

    async def open_dm(self, user_id: int) -> int:
        route = Route("POST", "/users/@me/channels")
        return int((await self._as_bot(route, {"recipient_id": str(user_id)}))["id"])

    async def set_role(self, guild_id: int, user_id: int, role_id: int, *, is_on: bool) -> None:
        method = "PUT" if is_on else "DELETE"
        await self._as_bot(
            Route(method, _ROLE, guild_id=guild_id, user_id=user_id, role_id=role_id)
        )

    async def add_event(
        self, guild_id: int, name: str, about: str, where: str, times: tuple[float, float]
    ) -> int:
        start, end = (datetime.fromtimestamp(it, UTC).isoformat() for it in times)
        payload = {
            "name": name,
            "description": about,
            "entity_type": _EXTERNAL_EVENT,
            "entity_metadata": {"location": where},
            "privacy_level": _SERVER_ONLY,
            "scheduled_start_time": start,
            "scheduled_end_time": end,
        }
        return int((await self._as_bot(Route("POST", _EVENTS, guild_id=guild_id), payload))["id"])

    async def delete_event(self, guild_id: int, event_id: int) -> None:
        await self._as_bot(Route("DELETE", _EVENTS + "/{id}", guild_id=guild_id, id=event_id))

    async def emojis(self) -> dict[str, int]:
        route = Route("GET", _EMOJIS, application_id=self._client.application_id)
        return {item["name"]: int(item["id"]) for item in (await self._as_bot(route))["items"]}

    async def upload_emoji(self, name: str, draw: Callable[[], bytes]) -> int:
        image = await self._painter.run(draw)
        payload = {
            "name": name,
            "image": "data:image/png;base64," + base64.b64encode(image).decode(),
        }
        route = Route("POST", _EMOJIS, application_id=self._client.application_id)
        return int((await self._as_bot(route, payload))["id"])

    async def commands(self) -> list[Json]:
        path = f"{_COMMANDS}?with_localizations=true"
        return list(
            await self._as_bot(Route("GET", path, application_id=self._client.application_id))
        )

    async def set_commands(self, commands: list[Json]) -> list[Json]:
        route = Route("PUT", _COMMANDS, application_id=self._client.application_id)
        return list(await self._as_bot(route, commands))

    # Through an interaction's token.

    async def answer(self, interaction_id: int, token: str, message: Message, private: bool) -> int:
        route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
        payload = {"type": _SEND, "data": _new(message, private)}
        reply = await self._with_token(route, payload, message, params={"with_response": "1"})
        return int(reply["resource"]["message"]["id"])

    async def answer_in_place(self, interaction_id: int, token: str, message: Message) -> None:
        route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
        payload = {"type": _UPDATE, "data": _edited(message)}
        await self._with_token(route, payload, message, needs_reply=False)

    async def defer(self, interaction_id: int, token: str, *, in_place: bool) -> None:
        """Acknowledge now. Unless `in_place`, a private "thinking" message holds the answer."""
        route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
        thinking = {"type": _DEFER_SEND, "data": {"flags": _EPHEMERAL}}
        await self._with_token(route, {"type": _DEFER_UPDATE} if in_place else thinking)

    async def follow_up(self, token: str, message: Message, private: bool) -> int:
        route, payload = self._webhook("POST", token), _new(message, private)
        return int((await self._with_token(route, payload, message, params={"wait": "1"}))["id"])

    async def follow_up_in_public(self, token: str, message: Message) -> tuple[int, bool]:
        """Return the message's id, and whether Discord let anyone see it but the token's owner."""
        route, payload = self._webhook("POST", token), _new(message, private=False)
        sent = await self._with_token(route, payload, message, params={"wait": "1"})
        return int(sent["id"]), not sent.get("flags", 0) & _EPHEMERAL

    async def edit_reply(self, token: str, which: int | str, message: Message) -> None:
        route = self._webhook("PATCH", token, which)
        await self._with_token(route, _edited(message), message, needs_reply=False)

    async def edit_original(self, token: str, message: Message) -> int:
        route = self._webhook("PATCH", token, ORIGINAL)
        return int((await self._with_token(route, _edited(message), message))["id"])

    async def delete_reply(self, token: str, which: int | str) -> None:
        await self._with_token(self._webhook("DELETE", token, which))

    async def find_reply(self, token: str) -> int:
        return int((await self._with_token(self._webhook("GET", token, ORIGINAL)))["id"])

    def _webhook(self, method: str, token: str, which: int | str | None = None) -> Route:
        path = _WEBHOOK if which is None else f"{_WEBHOOK}/messages/{which}"
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _files(self, message: Message) -> Sequence[Attachment]:
        if (scene := message.picture) is None:
            return message.files
        return [Attachment(PICTURE_NAME, await self._painter.paint(scene), art.describe(scene))]

    async def _as_bot(
        self, route: Route, payload: Json | list[Json] | None = None, message: Message | None = None
    ) -> Any:
        attached = await self._prepare(route, message)
        self._bot_requests.inc()
        body: Json = {} if payload is None else {"json": payload}
        if isinstance(payload, dict) and attached:
            body = dict(zip(("form", "files"), _multipart(payload, payload, attached), strict=True))
        http = self._client.http
        request = http.request(route, timeout=TIMEOUT, raise_for_status=fail_early, **body)
        return await self._outcome(route, request, had_file=bool(attached))

    async def _with_token(
        self,
        route: Route,
        payload: Json | None = None,
        message: Message | None = None,
        params: Json | None = None,
        *,
        needs_reply: bool = True,
    ) -> Any:
        attached = await self._prepare(route, message)
        self._token_requests.inc()
        http = self._token_http
        if payload is not None and attached:
            form, files = _multipart(payload, payload.get("data", payload), attached)
            request = http.request(route, params=params, multipart=form, files=files)
        elif payload is None or needs_reply:
            request = http.request(route, params=params, payload=payload)
        else:
            request = http.send(route, payload)
        return await self._outcome(route, request, had_file=bool(attached))

    async def _prepare(self, route: Route, message: Message | None) -> Sequence[Attachment]:
        """Return a message's files, or raise if Discord has said that the request must wait."""
        is_free = not (self._is_closed or self._limits.wait(route))
        attached = await self._files(message) if message and is_free else ()
        if self._is_closed:
            raise DeliveryError(Fault.TRANSIENT, "the bot has stopped")
        if wait := self._limits.wait(route):  # perhaps since the drawing began
            raise DeliveryError(Fault.TRANSIENT, "rate limit", wait=wait)
        return attached

    async def _outcome(self, route: Route, request: Awaitable[Any], *, had_file: bool) -> Any:
        try:
            result = await request
        except _FAILURES as error:
            failure = classify(error, had_file=had_file)
            if failure.fault is Fault.TRANSIENT:
                failure.wait = self._note_limit(route, error)
        else:
            self._limits.note_success(route)
            return result
        self._errors.labels(failure.fault.name.lower()).inc()
        level = logging.ERROR if failure.fault is Fault.MALFORMED else logging.DEBUG
        log.log(level, "A request to Discord failed: %s", failure)
        now = asyncio.get_running_loop().time()
        if failure.fault is Fault.FILE_REFUSED and self._file_warnings.admit(now):
            log.warning("Discord refused an upload, so a message goes without it: %s", failure)
        raise failure

    def _note_limit(self, route: Route, error: Exception) -> float:
        """Note any rate limit that an error reports, and return the seconds to wait."""
        if isinstance(error, EarlyError) and error.status == TOO_MANY_REQUESTS:
            self._limits.impose(route, *read_limit(route, error.response.headers, error.body))
        elif isinstance(error, discord.RateLimited):  # foreseen, from an earlier answer's headers
            self._limits.impose(route, Scope.ROUTE, error.retry_after)
        else:
            return 0
        return self._limits.wait(route)


def _edited(message: Message) -> Json:
    payload: Json = {
        "components": list(message.components),
        "allowed_mentions": {"parse": [], "users": list(map(str, message.pings))},
        "attachments": [],
    }
    if message.content is None:
        return payload | {"flags": _COMPONENTS_V2}
    return payload | {"content": message.content, "flags": _NO_EMBEDS}


def _new(message: Message, private: bool) -> Json:
    payload = _edited(message)
    payload["flags"] |= (_EPHEMERAL if private else 0) | (_SILENT if message.is_silent else 0)
    return payload


def _multipart(
    payload: Json, message: Json, attached: Sequence[Attachment]
) -> tuple[list[Json], list[discord.File]]:
    """Attach files to `message`, which is `payload` or a part of it."""
    files = [
        discord.File(io.BytesIO(it.data), it.name, description=it.description) for it in attached
    ]
    message["attachments"] = [file.to_dict(at) for at, file in enumerate(files)]
    uploads = [
        {"name": f"files[{at}]", "value": file.fp, "filename": file.filename}
        | {"content_type": "application/octet-stream"}
        for at, file in enumerate(files)
    ]
    return [{"name": "payload_json", "value": json.dumps(payload)}, *uploads], files
