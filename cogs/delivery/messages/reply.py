"""The answer to one click or command, which is acknowledged in time whatever happens."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property, partial
from typing import TypeVar, cast

import discord

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault, retry_at_once
from cogs.ui.message import Message, notice, without_file
from cogs.words import for_locale
from engine.tables import BOT_DMS, Place, Venue

_T = TypeVar("_T")
_ANSWER_SECONDS = 2.5  # of Discord's 3, leaving time for the way there and back
_USER_INSTALL = 1
_FOLLOW_UPS = 5  # for each token, where the bot is not a member


class Source(Enum):
    COMMAND = auto()
    PUBLIC = auto()  # a click on a message that everyone sees
    PRIVATE = auto()  # a click on an ephemeral message
    DM = auto()  # a click on a DM about a table elsewhere


class _State(Enum):
    OWED = auto()
    THINKING = auto()  # a private placeholder waits to be replaced
    ANSWERED = auto()
    MISSED = auto()  # Discord had stopped waiting, so the token is good for nothing


class Reply:
    """Hides the difference between a response, a deferred one and a follow-up."""

    def __init__(self, api: Api, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.token = interaction.token
        self.words = for_locale(interaction.locale.value)
        self.received_at = asyncio.get_running_loop().time()
        self.answered_at: float | None = None
        self.original_id: int | None = None  # the message that the token calls "@original"
        self.follow_up_ids: tuple[int, ...] = ()
        self.follow_ups_left = _FOLLOW_UPS
        self.is_at_its_table = False  # in that table's channel, once the table is known
        self.clicked = interaction.message  # None for a command, or a button that stands for one
        self._api = api
        self._state = _State.OWED
        self._lock = asyncio.Lock()  # a late deferral must not overtake the real answer

    @property
    def source(self) -> Source:
        if self.clicked is None:
            return Source.COMMAND
        if self.clicked.flags.ephemeral:
            return Source.PRIVATE
        is_direct = self.place.venue is Venue.BOT_DM and not self.is_at_its_table
        return Source.DM if is_direct else Source.PUBLIC

    @property
    def clicked_id(self) -> int | None:
        return self.clicked.id if self.clicked else None

    @cached_property
    def place(self) -> Place:
        if (guild_id := self.interaction.guild_id) is None:
            if self.interaction.context.private_channel:
                return Place(Venue.GROUP_DM, self.channel_id, self.channel_id)
            return Place(Venue.BOT_DM, BOT_DMS, self.channel_id)
        has_bot = self.interaction.client.get_guild(guild_id) is not None
        return Place(
            Venue.SERVER if has_bot else Venue.SERVER_WITHOUT_BOT, guild_id, self.channel_id
        )

    @property
    def needs_permissions(self) -> bool:
        """Whether the app is here as the server's own, and not only as someone's."""
        venue = self.place.venue
        # discord.py's `is_user_integration` is true only for the person who installed it.
        is_someones = _USER_INSTALL in self.interaction._integration_owners
        return venue is Venue.SERVER or (venue.is_server and not is_someones)

    @property
    def is_forced_private(self) -> bool:
        is_thread = isinstance(self.interaction.channel, discord.Thread)
        needed = discord.Permissions(
            use_external_apps=True, send_messages=not is_thread, send_messages_in_threads=is_thread
        )
        return self._is_bound_by_lack_of(needed)

    @property
    def takes_files(self) -> bool:
        return not self._is_bound_by_lack_of(discord.Permissions(attach_files=True))

    @property
    def is_from_installer(self) -> bool:
        """Whether this person has added the app to their own account."""
        return self.interaction._integration_owners.get(_USER_INSTALL) == self.user_id

    def _is_bound_by_lack_of(self, needed: discord.Permissions) -> bool:
        """In a server without the bot, the app can do no more than whoever uses it."""
        own = self.interaction.permissions
        is_allowed = own.administrator or own.is_superset(needed)
        return self.place.venue.is_server and not (is_allowed or self.needs_permissions)

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def values(self) -> list[str]:
        """What was chosen in a select."""
        return cast("dict[str, list[str]]", self.interaction.data).get("values", [])

    @property
    def is_from_moderator(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_messages or permissions.administrator

    @property
    def is_from_manager(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    @property
    def is_owed(self) -> bool:
        return self._state is _State.OWED

    @property
    def is_answered(self) -> bool:
        """Whether whatever is sent next is a follow-up."""
        return self._state is _State.ANSWERED

    async def say(self, message: str, /, **slots: object) -> None:
        """Answer privately with a sentence, in its reader's language."""
        await self.send(Message(content=self.words(message, **slots)))

    async def conclude(self, message: str, /, **slots: object) -> None:
        """Replace the question that was clicked with a sentence."""
        await self.update(notice(self.words(message, **slots)))

    async def send(
        self, message: Message, *, private: bool = True, if_file_refused: Message | None = None
    ) -> int:
        """Send a new message and return its id. After `think`, it is private regardless.

        If Discord refuses its file, it goes without, or `if_file_refused` goes in its place.
        """
        try:
            return await self._send(message, private)
        except DeliveryError as error:
            if not _is_about_file(error, message):
                raise
        return await self._send(if_file_refused or without_file(message), private)

    async def _send(self, message: Message, private: bool) -> int:
        async with self._lock:
            self._require_token()
            if self._state is _State.ANSWERED:
                follow_up = partial(self._follow_up, message, private)
                # A follow-up has no nonce, so another try may double it. Only its reader may mind.
                return await retry_at_once(follow_up, may_double=private)
            if self._state is _State.THINKING:
                self.original_id = await self._edit_original(message)
                self._state = _State.ANSWERED
                return self.original_id
            self._state = _State.ANSWERED
            sent = await self._respond(partial(self._api.answer, message=message, private=private))
            sent = sent or await retry_at_once(partial(self._api.find_reply, self.token))
            self._mark_answered(sent)
            return sent

    async def _follow_up(self, message: Message, private: bool) -> int:
        if self.place.venue is not Venue.SERVER:
            if not self.follow_ups_left:
                raise DeliveryError(Fault.DEAD_TOKEN, "no follow-up is left")
            self.follow_ups_left -= 1  # even a try that fails may have landed
        message_id = await self._api.follow_up(self.token, message, private)
        self.follow_up_ids += (message_id,)
        return message_id

    async def update(self, message: Message) -> None:
        """Replace the message that was clicked, without its file if Discord refuses that."""
        try:
            await self._update(message)
        except DeliveryError as error:
            if not _is_about_file(error, message):
                raise
            await self._update(without_file(message))

    async def _update(self, message: Message) -> None:
        async with self._lock:
            self._require_token()
            if self._state is _State.OWED:
                self._state = _State.ANSWERED
                await self._respond(partial(self._api.answer_in_place, message=message))
                self._mark_answered(self.clicked_id)
            else:
                await self._edit_original(message)

    async def show(self, message: Message) -> None:
        """Replace the private message that was clicked, or else send a private one."""
        await (self.update(message) if self.source is Source.PRIVATE else self.send(message))

    async def finds_its_message(self) -> bool:
        """Ask Discord whether the message that was updated is still there."""
        with suppress(DeliveryError):
            await retry_at_once(partial(self._api.find_reply, self.token))
            return True
        return False

    async def think(self) -> None:
        """Show a private placeholder, which the next `send` replaces."""
        await self._defer(in_place=False)

    async def acknowledge(self) -> None:
        """Stop Discord's clock, if nothing else has."""
        with suppress(DeliveryError):
            await self._defer(in_place=self.source is not Source.COMMAND)

    async def _defer(self, *, in_place: bool) -> None:
        async with self._lock:
            if self._state is _State.OWED:
                self._state = _State.ANSWERED if in_place else _State.THINKING
                await self._respond(partial(self._api.defer, in_place=in_place))
                self._mark_answered(self.clicked_id if in_place else None)

    async def _respond(self, callback: Callable[[int, str], Awaitable[_T]]) -> _T | None:
        """Make the one response. Return None if a try that seemed to fail had landed."""
        left = self.received_at + _ANSWER_SECONDS - asyncio.get_running_loop().time()
        try:
            return await retry_at_once(
                partial(callback, self.interaction.id, self.token), patience=left
            )
        except DeliveryError as error:
            if error.fault is Fault.ALREADY_ANSWERED:
                return None
            self._state = _State.MISSED if error.fault is Fault.DEAD_TOKEN else _State.OWED
            raise

    async def _edit_original(self, message: Message) -> int:
        return await retry_at_once(partial(self._api.edit_original, self.token, message))

    def _require_token(self) -> None:
        if self._state is _State.MISSED:
            raise DeliveryError(Fault.DEAD_TOKEN, "answered too late")

    def _mark_answered(self, original_id: int | None) -> None:
        self.original_id = original_id
        self.answered_at = asyncio.get_running_loop().time()


def _is_about_file(error: DeliveryError, message: Message) -> bool:
    has_file = message.picture is not None or bool(message.files)
    return has_file and error.fault in (Fault.FILE_REFUSED, Fault.FORBIDDEN)
