"""What the bot's own token can ask for."""

from tests.wire.server import payloads
from tests.wire.server.world import APPLICATION_ID, ApiError, Message, Permission, now, snowflake

_NONCE_SECONDS = 180
_PUBLIC_THREAD, _ENTRY_POINT = 11, 4


class BotRoutes:
    def __init__(self, discord):
        self._discord = discord

    def table(self):
        return [
            ("GET", "/users/@me", self.current_user),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway_address),
            ("GET", f"/applications/{APPLICATION_ID}/commands", self.list_commands),
            ("PUT", f"/applications/{APPLICATION_ID}/commands", self.sync_commands),
            ("GET", f"/applications/{APPLICATION_ID}/emojis", self.list_emojis),
            ("POST", f"/applications/{APPLICATION_ID}/emojis", self.upload_emoji),
            ("POST", "/users/@me/channels", self.open_dm),
            ("POST", "/channels/{channel}/threads", self.open_thread),
            ("PATCH", "/channels/{channel}", self.edit_channel),
            ("POST", "/channels/{channel}/messages", self.post_message),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit_message),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete_message),
        ]

    def current_user(self, request, path, body):
        self._discord.logged_in_at = now()
        return payloads.BOT

    def application(self, request, path, body):
        installs = {"0": {}} | ({"1": {}} if self._discord.allows_user_install else {})
        return payloads.APPLICATION | {"integration_types_config": installs}

    def gateway_address(self, request, path, body):
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {
            "url": self._discord.gateway_url,
            "shards": len(self._discord.shards),
            "session_start_limit": starts,
        }

    def list_commands(self, request, path, body):
        commands, kept = self._discord.commands, self._discord.entry_point
        return list((commands | ({kept["name"]: kept} if kept else {})).values())

    def sync_commands(self, request, path, body):
        if self._discord.entry_point and all(it["type"] != _ENTRY_POINT for it in body.json):
            raise ApiError(400, 50240)
        is_for_users = any(1 in (it.get("integration_types") or ()) for it in body.json)
        if is_for_users and not self._discord.allows_user_install:
            raise ApiError(400, 50035, "commands for users while User Install is off")
        own = {"application_id": str(APPLICATION_ID), "version": "1"}
        commands = [command | own | {"id": str(snowflake())} for command in body.json]
        self._discord.commands = {command["name"]: command for command in commands}
        return commands

    def list_emojis(self, request, path, body):
        return {"items": [{"id": key, "name": name} for key, name in self._discord.emojis.items()]}

    def upload_emoji(self, request, path, body):
        name = body.json["name"]
        if name in self._discord.emojis.values():
            raise ApiError(400, 50035, "an emoji uploaded twice")
        if len(body.json["image"]) * 3 / 4 > 256 * 1024:
            raise ApiError(400, 50045, "an emoji over 256 KiB")
        return {"id": self._discord.add_emoji(name), "name": name}

    def open_dm(self, request, path, body):
        user = self._discord.users[int(body.json["recipient_id"])]
        return payloads.channel(self._discord.dm_of(user))

    def open_thread(self, request, path, body):
        _require(_visible(request.channel), Permission.OPEN_THREADS)
        is_private = body.json.get("type") != _PUBLIC_THREAD
        thread = self._discord.add_channel(parent=request.channel, is_private=is_private)
        return payloads.channel(thread)

    def edit_channel(self, request, path, body):
        _visible(request.channel).is_archived = body.json["archived"]
        return payloads.channel(request.channel)

    def post_message(self, request, path, body):
        channel = _visible(request.channel)
        if (user := channel.recipient) and not user.shares_a_server:
            installers = {it.installer for it in self._discord.channels.values()}
            if user not in installers:
                raise ApiError(403, 50278)
        if channel.recipient and not channel.recipient.takes_dms:
            raise ApiError(403, 50007)
        _require(channel, Permission.SEND_IN_THREADS if channel.parent_id else Permission.SEND)
        if body.files:
            _require(channel, Permission.ATTACH)
        nonce = body.json.get("nonce")
        if len(str(nonce)) > 25:
            raise ApiError(400, 50035, "a nonce over 25 characters")
        earlier, sent_at = channel.nonces.get(nonce, (None, 0))
        if earlier and body.json.get("enforce_nonce") and now() - sent_at < _NONCE_SECONDS:
            return payloads.message(earlier)
        message = Message(channel)
        self._discord.write(message, body.json, body.files)
        channel.is_archived = False
        if nonce:
            channel.nonces[nonce] = message, now()
        return payloads.message(message)

    def edit_message(self, request, path, body):
        message = _public_message(request.channel, path)
        if message.channel.is_archived:
            raise ApiError(400, 50083)
        if message.is_old:
            raise ApiError(429, 30046)
        if body.files:
            _require(message.channel, Permission.ATTACH)
        self._discord.write(message, body.json, body.files)
        return payloads.message(message)

    def delete_message(self, request, path, body):
        self._discord.delete(_public_message(request.channel, path))


def _visible(channel):
    if channel is None:
        raise ApiError(404, 10003)
    if channel.installer and not channel.recipient:
        raise ApiError(403, 50001, "the bot token used where the bot is not a member")
    if Permission.VIEW not in channel.permissions or (channel.is_private and not channel.has_bot):
        raise ApiError(403, 50001)
    return channel


def _require(channel, permission):
    if permission not in channel.permissions:
        raise ApiError(403, 50013)


def _public_message(channel, path):
    message = _visible(channel).messages.get(int(path["message"]))
    if message is None:
        raise ApiError(404, 10008)
    if message.viewer:
        raise ApiError(404, 10008, "the bot token used on an ephemeral message")
    return message
