"""What the server keeps: people, channels, messages, interactions and the requests it has had."""

import asyncio
import itertools
import time
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag

BOT_TOKEN = "local.bot-token.that-discord-never-issued"
APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
FOLLOW_UPS = 5  # for each token of a user install

_DISCORD_EPOCH = 1_420_070_400
_ids = itertools.count(int((time.time() - _DISCORD_EPOCH) * 1000) << 22)

now = time.monotonic


def snowflake():
    return next(_ids)


class Permission(IntFlag):
    MANAGE_SERVER = 1 << 5
    VIEW = 1 << 10
    SEND = 1 << 11
    ATTACH = 1 << 15
    OPEN_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38
    ALL = VIEW | SEND | ATTACH | OPEN_THREADS | SEND_IN_THREADS


USE_EXTERNAL_APPS = 1 << 50


class Context(IntEnum):
    SERVER = 0
    BOT_DM = 1
    GROUP_DM = 2


class ApiError(Exception):
    """An error answer. With `breach`, no correct bot would have made the request."""

    def __init__(self, status, code, breach=None):
        super().__init__(breach or code)
        self.status, self.code, self.breach = status, code, breach


@dataclass(eq=False, slots=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    takes_dms: bool = True
    shares_a_server: bool = True  # with the bot
    may_use_external_apps: bool = True
    permissions: Permission = Permission.ALL  # their own, in every server
    reported_permissions: Permission | None = None  # if they have changed since their last tap
    locale: str = "en-GB"
    dm: "Channel | None" = None


@dataclass(eq=False, slots=True)
class Channel:
    guild_id: int | None  # None for a DM
    id: int = field(default_factory=snowflake)
    parent_id: int | None = None  # set for a thread
    recipient: User | None = None
    permissions: Permission = Permission.ALL
    is_archived: bool = False
    is_private: bool = False  # a thread that is shut to the bot until someone mentions it
    has_bot: bool = False
    upload_error: tuple | None = None  # the status and code with which files are refused
    installer: User | None = None  # set where the app comes through their account, with no bot
    locale: str = "en-GB"  # its server's
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)
    _changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def context(self):
        if self.guild_id:
            return Context.SERVER
        return Context.BOT_DM if self.recipient else Context.GROUP_DM

    def seen_by(self, user=None):
        """List the public messages and one person's ephemeral ones, oldest first."""
        return [it for it in self.messages.values() if it.viewer in (None, user)]

    def touch(self):
        self._changed.set()
        self._changed.clear()

    async def next_change(self, seconds):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()


@dataclass(eq=False, slots=True)
class Message:
    channel: Channel
    viewer: User | None = None  # set for an ephemeral message
    author: User | None = None  # None for the bot
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    files: tuple = ()
    text: str = ""  # the content and every text display
    controls: list = field(default_factory=list)  # every button and select with a `custom_id`
    mentions_bot: bool = False
    is_loading: bool = False
    is_old: bool = False  # past the hour after which Discord throttles edits
    written_at: float = 0

    def button(self, label):
        return next((it for it in self.controls if it.get("label") == label), None)


@dataclass(eq=False, slots=True)
class Interaction:
    user: User
    channel: Channel
    clicked: Message | None
    id: int = field(default_factory=snowflake)
    made_at: float = field(default_factory=now)
    answered_at: float | None = None
    original: Message | None = None
    follow_ups: tuple = ()
    is_revoked: bool = False
    was_hindered: bool = False  # by the server's own faults, so lateness is not the bot's
    _answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def token(self):
        return f"interaction-token-{self.id}"

    @property
    def is_forced_private(self):
        may_post = self.user.may_use_external_apps and Permission.SEND in self.user.permissions
        return self._is_bound_by_its_user and not may_post

    @property
    def refuses_files(self):
        return self._is_bound_by_its_user and Permission.ATTACH not in self.user.permissions

    @property
    def _is_bound_by_its_user(self):
        return bool(self.channel.installer and self.channel.guild_id)

    def mark_answered(self):
        self.answered_at = now()
        self._answered.set()

    async def outcome(self):
        """Wait as a Discord client does, and say whether it was answered in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.made_at + ANSWER_SECONDS - now()):
                await self._answered.wait()
        return self.answered_at is not None


@dataclass(eq=False, slots=True)
class Request:
    action: str  # the name of the method that serves it, such as "edit_message"
    channel: Channel | None
    interaction: Interaction | None
    as_bot: bool
    at: float = field(default_factory=now)
    has_ended: bool = False
    status: int | None = None  # None if it has had no answer
    code: int = 0
    trouble: object = None


@dataclass(slots=True)
class Body:
    json: dict | list | None = None
    files: dict = field(default_factory=dict)  # sizes by name
