"""What is known of each channel: what the bot may do there, and how far chat has moved on."""

import asyncio
import math
from dataclasses import dataclass, field
from typing import Literal

import discord

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.invite import invite_link
from cogs.words import phrase
from engine.listeners import Listeners
from engine.recent import Recent
from engine.tables import Place, Refusal, RefusalError, Venue

Verb = Literal["post", "edit"]

_VIEW = phrase("View Channel")
_BURYING_MESSAGES = 5
_REFUSAL_SECONDS = 900  # unless the permissions are seen to change first
_MOST_CHANNELS = 20_000
_NO_ACCESS, _THREAD_LOCKED = (Fault.FORBIDDEN, 50001), (Fault.FORBIDDEN, 160005)


@dataclass(slots=True)
class _Channel:
    permissions: discord.Permissions | None = None
    is_thread: bool = False
    is_private_thread: bool = False
    invite: str | None = None  # set while the server has the bot's commands but not the bot
    takes_files: bool = True
    file_refused_at: float = -math.inf
    missing: tuple[str, ...] = ()
    refused_at: dict[Verb, float] = field(default_factory=dict)
    refusal: tuple[Fault, int] | None = None  # the latest, and its code
    latest_ids: list[int] = field(default_factory=list)

    @property
    def refused(self) -> list[Verb]:
        if not self.refused_at:
            return []
        since = asyncio.get_running_loop().time() - _REFUSAL_SECONDS
        return [verb for verb, when in self.refused_at.items() if when > since]


class Channels:
    def __init__(self) -> None:
        self._known: Recent[int, _Channel] = Recent(_MOST_CHANNELS)
        self.changes = Listeners[int]()  # a channel that has shut or reopened

    def observe(self, place: Place, interaction: discord.Interaction) -> None:
        """Note the bot's permissions, which come with every click and command."""
        channel, seen = self._touch(place.channel_id), interaction.channel
        permissions, is_thread = interaction.app_permissions, isinstance(seen, discord.Thread)
        channel.is_private_thread = isinstance(seen, discord.Thread) and seen.is_private()
        is_member = place.venue is Venue.SERVER
        channel.invite = None if is_member else invite_link(interaction.application_id)
        has_lapsed = bool(channel.refused_at) and not channel.refused
        if permissions == channel.permissions and not has_lapsed:
            return
        was_shut = channel.missing or channel.refused_at
        can_send = permissions.send_messages_in_threads if is_thread else permissions.send_messages
        needs = {_VIEW: permissions.view_channel, _sending(is_thread): can_send}
        lacking = () if permissions.administrator else (n for n, has in needs.items() if not has)
        channel.permissions, channel.is_thread = permissions, is_thread
        channel.missing = tuple(lacking)
        channel.takes_files = permissions.attach_files or permissions.administrator
        channel.refused_at = {}
        if was_shut:
            self.changes(place.channel_id)

    def refuse(self, channel_id: int, verb: Verb, error: DeliveryError) -> None:
        channel = self._touch(channel_id)
        channel.refused_at[verb] = asyncio.get_running_loop().time()
        channel.refusal = error.fault, error.code
        self.changes(channel_id)

    def refuse_files(self, channel_id: int) -> None:
        self._touch(channel_id).file_refused_at = asyncio.get_running_loop().time()

    def forget_access(self, channel_id: int) -> None:
        """Allow another try, because something about the channel has changed."""
        if channel := self._known.get(channel_id):
            was_shut = channel.missing or channel.refused_at
            channel.permissions, channel.missing, channel.takes_files = None, (), True
            channel.refused_at, channel.refusal = {}, None
            if was_shut:
                self.changes(channel_id)

    def mentioned(self, channel_id: int) -> None:
        """Allow another try where access was refused: a mention adds a bot to a private thread."""
        if (channel := self._known.get(channel_id)) and channel.refusal == _NO_ACCESS:
            self.forget_access(channel_id)

    def allows(self, channel_id: int, verb: Verb) -> bool:
        channel = self._known.get(channel_id)
        if channel is None:
            return True
        if _VIEW in channel.missing or (verb == "post" and channel.missing):
            return False
        return verb not in channel.refused

    def allows_files(self, channel_id: int) -> bool:
        channel = self._known.get(channel_id)
        since = asyncio.get_running_loop().time() - _REFUSAL_SECONDS
        return channel is None or (channel.takes_files and channel.file_refused_at <= since)

    def blame_files(self, channel_id: int) -> bool:
        """Put a refusal down to Attach Files, unless the permissions are known, and say if so."""
        channel = self._touch(channel_id)
        if channel.permissions is None:
            channel.takes_files = False
        return not channel.takes_files

    def obstacle(self, channel_id: int) -> RefusalError | None:
        """Say what keeps boards and nudges out of a channel, if anything does."""
        channel = self._known.get(channel_id)
        if channel is None or not (channel.missing or channel.refused):
            return None
        if channel.invite:
            return RefusalError(Refusal.NOT_IN_SERVER, invite=channel.invite)
        if channel.missing:
            return RefusalError(Refusal.CANNOT_POST, missing=channel.missing)
        if channel.is_private_thread and channel.refusal == _NO_ACCESS:
            return RefusalError(Refusal.NOT_IN_THREAD)
        if channel.refusal == _THREAD_LOCKED:
            return RefusalError(Refusal.THREAD_LOCKED)
        if channel.refusal and channel.refusal[0] is Fault.FORBIDDEN:  # for the likeliest reason
            return RefusalError(Refusal.CANNOT_POST, missing=(_sending(channel.is_thread),))
        return RefusalError(Refusal.POSTS_REFUSED)

    def require_access(self, channel_id: int) -> None:
        if (channel := self._known.get(channel_id)) and channel.missing:
            if channel.invite:
                raise RefusalError(Refusal.NOT_IN_SERVER, invite=channel.invite)
            raise RefusalError(Refusal.CANNOT_START, missing=channel.missing)

    def message_came(self, channel_id: int, message_id: int) -> None:
        ids = self._touch(channel_id).latest_ids
        ids.append(message_id)
        del ids[: -2 * _BURYING_MESSAGES]  # some spares, in case of deletions

    def message_went(self, channel_id: int, message_id: int) -> None:
        if (channel := self._known.get(channel_id)) and message_id in channel.latest_ids:
            channel.latest_ids.remove(message_id)

    def has_buried(self, channel_id: int, message_id: int) -> bool:
        channel = self._known.get(channel_id)
        newer = sum(other > message_id for other in channel.latest_ids) if channel else 0
        return newer >= _BURYING_MESSAGES

    def _touch(self, channel_id: int) -> _Channel:
        channel = self._known[channel_id] = self._known.get(channel_id) or _Channel()
        return channel


def _sending(is_thread: bool) -> str:
    return phrase("Send Messages in Threads") if is_thread else phrase("Send Messages")
