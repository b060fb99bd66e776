"""The two ways to write a table's public messages: as the bot, or through lent tokens."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from cogs.delivery.http.api import ORIGINAL, Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.channels import Channels, Verb
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.outbox import Job, Priority
from cogs.delivery.scheduling.token_limits import TokenLimits
from cogs.ui.message import Message
from engine.tables import Table
from engine.tables.table import Token

_T = TypeVar("_T")
_Send = Callable[[], Awaitable[None]]


class Poster(Protocol):
    def job(
        self, table: Table, priority: Priority, send: _Send, /, *, draws: bool = False
    ) -> Job: ...

    def can_post(self, table: Table) -> bool: ...

    def can_edit(self, table: Table, message_id: int, /) -> bool: ...

    def can_discard(self, table: Table, message_id: int, /) -> bool: ...

    async def post(self, table: Table, message: Message, nonce: str, /) -> int: ...

    async def edit(self, table: Table, message_id: int, message: Message) -> None: ...

    async def discard(self, table: Table, message_id: int) -> None:
        """Delete a message if that can be done, raising only if another try might do better."""

    async def note_refusal(self, table: Table, verb: Verb, error: DeliveryError, /) -> None:
        """Stop trying, until something changes."""


class Posters(NamedTuple):
    as_bot: Poster
    by_tokens: Poster

    def at(self, table: Table) -> Poster:
        return self.by_tokens if table.needs_tokens else self.as_bot


class AsBot:
    def __init__(self, api: Api, channels: Channels) -> None:
        self._api = api
        self._channels = channels

    def job(self, table: Table, priority: Priority, send: _Send, *, draws: bool = False) -> Job:
        return Job(priority, table.channel_id, send, draws)

    def can_post(self, table: Table) -> bool:
        return self._channels.allows(table.channel_id, "post")

    def can_edit(self, table: Table, _message_id: int) -> bool:
        return self._channels.allows(table.channel_id, "edit")

    def can_discard(self, _table: Table, _message_id: int) -> bool:
        return True

    async def post(self, table: Table, message: Message, nonce: str) -> int:
        return await self._api.post(table.channel_id, message, nonce)

    async def edit(self, table: Table, message_id: int, message: Message) -> None:
        await self._api.edit(table.channel_id, message_id, message)

    async def discard(self, table: Table, message_id: int) -> None:
        await self._api.discard(table.channel_id, message_id)

    async def note_refusal(self, table: Table, verb: Verb, error: DeliveryError) -> None:
        self._channels.refuse(table.channel_id, verb, error)


class ByTokens:
    def __init__(self, api: Api, tokens: Tokens, limits: TokenLimits) -> None:
        self._api = api
        self._tokens = tokens
        self._limits = limits

    def job(self, _table: Table, priority: Priority, send: _Send, *, draws: bool = False) -> Job:
        return Job(priority, None, send, draws, as_bot=False)

    def can_post(self, table: Table) -> bool:
        return bool(self._tokens.with_follow_ups(table))

    def can_edit(self, table: Table, message_id: int) -> bool:
        return self._tokens.owner_of(table, message_id) is not None

    can_discard = can_edit

    async def post(self, table: Table, message: Message, _nonce: str) -> int:
        for token in self._tokens.with_follow_ups(table):
            if message_id := await self._follow_up(table, token, message):
                return message_id
        raise DeliveryError(Fault.TRANSIENT, "no token could post it")

    async def _follow_up(self, table: Table, token: Token, message: Message) -> int | None:
        """It is counted first, so that not even a crash leads to a sixth."""
        self._require_ready(token, message)
        if not await self._tokens.spend_follow_up(table.id, token):
            return None
        request = partial(self._api.follow_up_in_public, token.value, message)
        message_id, is_public = await self._use(table, token, request, message)
        if is_public:
            await self._tokens.update(
                table.id, token, lambda it: replace(it, message_ids=(*it.message_ids, message_id))
            )
            return message_id
        await self._tokens.update(table.id, token, lambda it: replace(it, follow_ups=0))
        with suppress(DeliveryError):
            await self._use(table, token, partial(self._api.delete_reply, token.value, message_id))
        return None

    async def edit(self, table: Table, message_id: int, message: Message) -> None:
        token = self._require_ready(self._tokens.owner_of(table, message_id), message)
        request = partial(self._api.edit_reply, token.value, _name_of(token, message_id), message)
        await self._use(table, token, request, message)

    async def discard(self, table: Table, message_id: int) -> None:
        if token := self._tokens.owner_of(table, message_id):
            request = partial(self._api.delete_reply, token.value, _name_of(token, message_id))
            try:
                await self._use(table, self._require_ready(token), request)
            except DeliveryError as error:
                if error.fault is Fault.TRANSIENT:
                    raise

    async def note_refusal(self, table: Table, _verb: Verb, _error: DeliveryError) -> None:
        await self._tokens.drop(table.id, *table.tokens)

    def _require_ready(self, token: Token | None, message: Message | None = None) -> Token:
        if token is None:
            raise DeliveryError(Fault.TRANSIENT, "the token has just expired")
        if message and message.picture and not token.takes_files:
            raise DeliveryError(Fault.FILE_REFUSED, "its owner may not attach files")
        if wait := self._limits.wait(token.value):
            raise DeliveryError(Fault.TRANSIENT, "the token is busy", wait=wait)
        return token

    async def _use(
        self,
        table: Table,
        token: Token,
        request: Callable[[], Awaitable[_T]],
        message: Message | None = None,
    ) -> _T:
        try:
            with self._limits.using(token.value):
                return await request()
        except DeliveryError as error:
            if error.fault is Fault.FORBIDDEN and message and message.picture:
                raise DeliveryError(Fault.FILE_REFUSED, "likely for want of Attach Files") from None
            if error.fault not in (Fault.DEAD_TOKEN, Fault.FORBIDDEN):
                raise
        await self._tokens.drop(table.id, token)
        raise DeliveryError(Fault.TRANSIENT, "another token may do")


def _name_of(token: Token, message_id: int) -> int | str:
    return ORIGINAL if message_id == token.original_id else message_id
