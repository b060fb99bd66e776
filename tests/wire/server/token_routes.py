"""What an interaction's token can ask for."""

from tests.wire.server import payloads
from tests.wire.server.world import (
    ANSWER_SECONDS,
    APPLICATION_ID,
    EPHEMERAL,
    FOLLOW_UPS,
    ApiError,
    Message,
    now,
)

_SEND, _DEFER_SEND, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7


class TokenRoutes:
    def __init__(self, discord):
        self._discord = discord

    def table(self):
        webhook = f"/webhooks/{APPLICATION_ID}/{{token}}"
        return [
            ("POST", "/interactions/{interaction}/{token}/callback", self.answer),
            ("POST", webhook, self.follow_up),
            ("GET", webhook + "/messages/{message}", self.get_reply),
            ("PATCH", webhook + "/messages/{message}", self.edit_reply),
            ("DELETE", webhook + "/messages/{message}", self.delete_reply),
        ]

    def answer(self, request, path, body):
        interaction = _unanswered(request.interaction)
        _check_files(interaction, body)
        kind, data = body.json["type"], body.json.get("data") or {}
        if kind in (_SEND, _DEFER_SEND):
            message = _new_message(interaction, data)
        elif (message := interaction.clicked) is None:
            raise ApiError(400, 50035, "an update in answer to a command")
        if kind == _DEFER_SEND:
            message.is_loading = True
            self._discord.show(message)
        elif kind == _SEND or (kind == _UPDATE and message.id in message.channel.messages):
            self._discord.write(message, data, body.files)
        interaction.original = message
        interaction.mark_answered()
        if path.get("with_response") not in ("1", "true", "True"):
            return None
        return {
            "interaction": {"id": str(interaction.id), "type": 3 if interaction.clicked else 2},
            "resource": {"type": kind, "message": payloads.message(message)},
        }

    def follow_up(self, request, path, body):
        interaction, data = self._live(request.interaction), body.json
        _check_files(interaction, body)
        if interaction.channel.installer and len(interaction.follow_ups) >= FOLLOW_UPS:
            raise ApiError(400, 40094, "a sixth follow-up")
        if interaction.original.is_loading:
            # It replaces the "thinking" message, and is seen by whoever sees that.
            message = interaction.original
            if data.get("flags", 0) & EPHEMERAL and message.viewer is None:
                self._discord.breaches.append("follow_up: a private message shown to everyone")
                data = data | {"flags": data["flags"] & ~EPHEMERAL}
        else:
            message = _new_message(interaction, data)
        self._discord.write(message, data, body.files)
        interaction.follow_ups += (message,)
        return payloads.message(message)

    def get_reply(self, request, path, body):
        return payloads.message(self._reachable(request.interaction, path))

    def edit_reply(self, request, path, body):
        message = self._reachable(request.interaction, path)
        _check_files(request.interaction, body)
        self._discord.write(message, body.json, body.files)
        return payloads.message(message)

    def delete_reply(self, request, path, body):
        self._discord.delete(self._reachable(request.interaction, path))

    def _live(self, interaction):
        if interaction is None or interaction.answered_at is None:
            is_excused = interaction is not None and interaction.was_hindered
            raise ApiError(404, 10015, None if is_excused else "a token used before its answer")
        if now() - interaction.made_at > self._discord.token_seconds:
            raise ApiError(401, 50027, "a token used after its 15 minutes")
        if interaction.is_revoked:
            raise ApiError(401, 50027)
        return interaction

    def _reachable(self, interaction, path):
        own = (self._live(interaction).original, *interaction.follow_ups)
        wanted = own[0].id if path["message"] == "@original" else int(path["message"])
        message = next((it for it in own if it.id == wanted), None)
        if message is None:
            raise ApiError(404, 10008, "a token used on a message that is not its own")
        if message.id not in message.channel.messages:
            raise ApiError(404, 10008)
        return message


def _check_files(interaction, body):
    if body.files and interaction.refuses_files:
        raise ApiError(403, 50013)


def _new_message(interaction, data):
    flags = EPHEMERAL if interaction.is_forced_private else data.get("flags", 0) & EPHEMERAL
    return Message(interaction.channel, interaction.user if flags else None, flags=flags)


def _unanswered(interaction):
    if interaction is None:
        raise ApiError(404, 10062, "an unknown interaction")
    is_to_blame = not interaction.was_hindered
    if interaction.answered_at is not None:
        raise ApiError(400, 40060, "acknowledged twice" if is_to_blame else None)
    if now() - interaction.made_at > ANSWER_SECONDS:
        raise ApiError(404, 10062, "acknowledged late" if is_to_blame else None)
    return interaction
