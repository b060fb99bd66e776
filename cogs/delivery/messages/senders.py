"""Who writes a message: the bot, or the token of someone's click."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from cogs.delivery.http.api import ORIGINAL, Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.channels import Channels, Verb
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.outbox import Job, Priority
from cogs.delivery.scheduling.token_limits import TokenLimits
from cogs.ui.message import Message
from engine.store.posts import Subject, Token

_T = TypeVar("_T")
_Send = Callable[[], Awaitable[None]]


class Sender(Protocol):
    """Writes where everyone can see."""

    def job(self, priority: Priority, send: _Send, *, draws: bool = False) -> Job: ...

    def can_post(self) -> bool: ...

    def can_edit(self, message_id: int, /) -> bool: ...

    def can_delete(self, message_id: int, /) -> bool: ...

    async def post(self, message: Message, nonce: str, /) -> int: ...

    async def edit(self, message_id: int, message: Message) -> None: ...

    async def delete(self, message_id: int) -> None: ...

    async def note_refusal(self, verb: Verb, error: DeliveryError, /) -> None:
        """Stop trying, until something changes."""


class Senders(NamedTuple):
    api: Api
    channels: Channels
    tokens: Tokens
    token_limits: TokenLimits

    def at(self, subject: Subject) -> Sender:
        if subject.place.needs_tokens:
            return _WithKeptTokens(self, subject)
        return _AsBot(self.api, self.channels, subject.channel_id)

    def with_token(self, token: Token) -> "WithToken":
        return WithToken(self.api, self.token_limits, token)


@dataclass(slots=True)
class _AsBot:
    api: Api
    channels: Channels
    channel_id: int

    def job(self, priority: Priority, send: _Send, *, draws: bool = False) -> Job:
        return Job(priority, self.channel_id, send, draws)

    def can_post(self) -> bool:
        return self.channels.allows(self.channel_id, "post")

    def can_edit(self, _: int) -> bool:
        return self.channels.allows(self.channel_id, "edit")

    def can_delete(self, _: int) -> bool:
        return True

    async def post(self, message: Message, nonce: str) -> int:
        return await self.api.post(self.channel_id, message, nonce)

    async def edit(self, message_id: int, message: Message) -> None:
        await self.api.edit(self.channel_id, message_id, message)

    async def delete(self, message_id: int) -> None:
        await self.api.delete(self.channel_id, message_id)

    async def note_refusal(self, verb: Verb, error: DeliveryError) -> None:
        self.channels.refuse(self.channel_id, verb, error)


@dataclass(slots=True)
class WithToken:
    api: Api
    limits: TokenLimits
    token: Token

    def job(self, priority: Priority, send: _Send, *, draws: bool = False) -> Job:
        return Job(priority, None, send, draws, as_bot=False, token=self.token.value)

    async def follow_up(self, message: Message) -> tuple[int, bool]:
        with self.limits.using(self.token.value):
            return await self.api.follow_up_in_public(self.token.value, message)

    async def edit(self, message_id: int, message: Message) -> None:
        with self.limits.using(self.token.value):
            await self.api.edit_reply(self.token.value, self._name_of(message_id), message)

    async def delete(self, message_id: int) -> None:
        with self.limits.using(self.token.value):
            await self.api.delete_reply(self.token.value, self._name_of(message_id))

    def _name_of(self, message_id: int) -> int | str:
        return ORIGINAL if message_id == self.token.original_id else message_id


@dataclass(slots=True)
class _WithKeptTokens:
    """Picks the token for each request from those kept for a subject."""

    senders: Senders
    subject: Subject

    def job(self, priority: Priority, send: _Send, *, draws: bool = False) -> Job:
        return Job(priority, self.subject.channel_id, send, draws, as_bot=False)

    def can_post(self) -> bool:
        return self._with_a_follow_up() is not None

    def can_edit(self, message_id: int) -> bool:
        return self.senders.tokens.owner_of(self.subject, message_id) is not None

    can_delete = can_edit

    async def post(self, message: Message, _nonce: str) -> int:
        update = partial(self.senders.tokens.update, self.subject)
        while token := self._with_a_follow_up():
            sender = self._ready(token, message)
            # It is counted first, so that not even a crash leads to a sixth.
            await update(token, lambda it: replace(it, follow_ups=it.follow_ups - 1))
            message_id, is_public = await self._use(token, sender.follow_up(message), message)
            if is_public:
                await update(token, partial(_having_posted, message_id))
                return message_id
            await update(token, lambda it: replace(it, follow_ups=0))
            with suppress(DeliveryError):
                await self._use(token, sender.delete(message_id))
        raise DeliveryError(Fault.TRANSIENT, "no token could post it")

    async def edit(self, message_id: int, message: Message) -> None:
        if (token := self.senders.tokens.owner_of(self.subject, message_id)) is None:
            raise DeliveryError(Fault.TRANSIENT, "the token has just expired")
        await self._use(token, self._ready(token, message).edit(message_id, message), message)

    async def delete(self, message_id: int) -> None:
        if token := self.senders.tokens.owner_of(self.subject, message_id):
            await self._use(token, self._ready(token).delete(message_id))

    async def note_refusal(self, *_: object) -> None:
        await self.senders.tokens.drop(self.subject, *self.senders.tokens.usable(self.subject))

    def _with_a_follow_up(self) -> Token | None:
        newest_first = reversed(self.senders.tokens.usable(self.subject))
        return next((token for token in newest_first if token.follow_ups), None)

    def _ready(self, token: Token, message: Message | None = None) -> WithToken:
        if message and message.picture and not token.takes_files:
            raise DeliveryError(Fault.FILE_REFUSED, "its owner may not attach files")
        if wait := self.senders.token_limits.wait(token.value):
            raise DeliveryError(Fault.TRANSIENT, "the token is busy", wait=wait)
        return self.senders.with_token(token)

    async def _use(
        self, token: Token, request: Awaitable[_T], message: Message | None = None
    ) -> _T:
        try:
            return await request
        except DeliveryError as error:
            if error.fault is Fault.FORBIDDEN and message and message.picture:
                raise DeliveryError(Fault.FILE_REFUSED, "likely for want of Attach Files") from None
            if error.fault not in (Fault.DEAD_TOKEN, Fault.FORBIDDEN):
                raise
        await self.senders.tokens.drop(self.subject, token)
        raise DeliveryError(Fault.TRANSIENT, "another token may do")


def _having_posted(message_id: int, token: Token) -> Token:
    return replace(token, message_ids=(*token.message_ids, message_id))
