"""What is known of each channel: what the bot may do there, and how far chat has moved on."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import discord

from engine.recent import Recent

Verb = Literal["post", "edit"]

_BURYING_MESSAGES = 5
_REFUSAL_SECONDS = 900  # unless the permissions are seen to change first
_MOST_CHANNELS = 20_000


@dataclass(slots=True)
class _Channel:
    permissions: discord.Permissions | None = None
    is_thread: bool = False
    takes_files: bool = True
    missing: tuple[str, ...] = ()
    refused_at: dict[Verb, float] = field(default_factory=dict)
    latest_ids: list[int] = field(default_factory=list)

    @property
    def refused(self) -> list[Verb]:
        since = asyncio.get_running_loop().time() - _REFUSAL_SECONDS
        return [verb for verb, when in self.refused_at.items() if when > since]


class Channels:
    def __init__(self) -> None:
        self._known: Recent[int, _Channel] = Recent(_MOST_CHANNELS)
        self.on_reopening: Callable[[int], None] = lambda _: None  # a channel is worth a new try

    def observe(self, channel_id: int, permissions: discord.Permissions, is_thread: bool) -> None:
        """Note the bot's permissions, which come with every click and command."""
        channel = self._touch(channel_id)
        has_lapsed = bool(channel.refused_at) and not channel.refused
        if permissions == channel.permissions and not has_lapsed:
            return
        was_shut = channel.missing or channel.refused_at
        can_send = permissions.send_messages_in_threads if is_thread else permissions.send_messages
        needs = {"View Channel": permissions.view_channel, _sending(is_thread): can_send}
        lacking = () if permissions.administrator else (n for n, has in needs.items() if not has)
        channel.permissions, channel.is_thread = permissions, is_thread
        channel.missing = tuple(lacking)
        channel.takes_files = permissions.attach_files or permissions.administrator
        channel.refused_at = {}
        if was_shut:
            self.on_reopening(channel_id)

    def refuse(self, channel_id: int, verb: Verb) -> None:
        self._touch(channel_id).refused_at[verb] = asyncio.get_running_loop().time()

    def forget_access(self, channel_id: int) -> None:
        """Allow another try, because something about the channel has changed."""
        if channel := self._known.get(channel_id):
            was_shut = channel.missing or channel.refused_at
            channel.permissions, channel.missing, channel.takes_files = None, (), True
            channel.refused_at = {}
            if was_shut:
                self.on_reopening(channel_id)

    def allows(self, channel_id: int, verb: Verb) -> bool:
        channel = self._known.get(channel_id)
        if channel is None:
            return True
        if "View Channel" in channel.missing or (verb == "post" and channel.missing):
            return False
        return verb not in channel.refused

    def allows_files(self, channel_id: int) -> bool:
        channel = self._known.get(channel_id)
        return channel is None or channel.takes_files

    def blame_files(self, channel_id: int) -> bool:
        """Put a refusal down to Attach Files, unless the permissions are known, and say if so."""
        channel = self._touch(channel_id)
        if channel.permissions is None:
            channel.takes_files = False
        return not channel.takes_files

    def missing(self, channel_id: int) -> tuple[str, ...]:
        """Name the needed permissions that Discord says the bot lacks."""
        channel = self._known.get(channel_id)
        return channel.missing if channel else ()

    def trouble(self, channel_id: int) -> tuple[str, ...]:
        """Name the missing permissions or, after an unexplained refusal, the likeliest one."""
        channel = self._known.get(channel_id)
        if channel is None:
            return ()
        return channel.missing or ((_sending(channel.is_thread),) if channel.refused else ())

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
    return "Send Messages in Threads" if is_thread else "Send Messages"
