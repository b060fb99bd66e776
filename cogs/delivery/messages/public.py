"""One current public message for each subject: a table's board, a tournament's or a challenge's."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from cogs.delivery.http.faults import DeliveryError, Fault, unless_transient
from cogs.delivery.messages.channels import Verb
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.live import LiveMessage
from cogs.delivery.messages.posts import Posts
from cogs.delivery.messages.presenter import Presenter
from cogs.delivery.messages.reply import Reply, Source
from cogs.delivery.messages.senders import Sender, Senders
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, nonce
from cogs.ui.message import Message, text
from cogs.words import Words
from engine.background import Background, Work
from engine.recent import Recent
from engine.store.posts import Post, PostKey, Subject
from engine.tables import Place
from engine.tables.running.registry import MOST_IN_MEMORY

_S = TypeVar("_S", bound=Subject)
_POST_SECONDS, _POLL_SECONDS = 2, 0.05
_OVERDUE_SECONDS = 40
_FLEETING_SECONDS = 6  # about a trick of computers' cards
_RESULT_SECONDS = 7 * 24 * 3600  # for which a channel that refuses a result is tried again


@dataclass
class PublicMessages(Generic[_S]):
    presenter: Presenter[_S]
    outbox: Outbox
    senders: Senders
    posts: Posts
    languages: Languages
    background: Background
    _live: "Recent[int, _PublicMessage[_S]]" = field(default_factory=lambda: Recent(MOST_IN_MEMORY))

    def refresh(self, subject: _S) -> None:
        if (message := self._message(subject)) and message.status.is_gone:
            self.background.spawn(self._give_up(subject))
        elif message:
            message.refresh()
        if (old_id := self.posts.of(subject).replaced_id) and self.senders.at(subject).can_delete(
            old_id
        ):
            self._want_deleted(subject, old_id)
        self.senders.tokens.watch(subject)

    def look_again(self, where: Callable[[Place], bool]) -> None:
        """Have subjects published again, as what their channel allows or speaks has changed."""
        for message in list(self._live.values()):
            if where(message.subject.place):
                self.posts.changes(PostKey.of(message.subject))

    def deleted(self, message_ids: set[int]) -> None:
        """Put back a message that someone has deleted."""
        for message in list(self._live.values()):
            if message.post.message_id in message_ids:
                message.needs_post = True
                message.refresh()

    def holding(self, subject: _S) -> AbstractContextManager[None]:
        """`subject` must be the latest."""
        message = self._message(subject)
        return message.holding() if message else nullcontext()

    async def open(self, reply: Reply, subject: _S) -> None:
        """Answer with a new subject's message or, failing that, have it posted."""
        if (message := self._message(subject)) is None:
            return
        with message.holding():
            message.needs_post, message.may_be_posted = True, False
            await self.senders.tokens.expect(reply, subject)
            if not (reply.is_owed or (subject.place.needs_tokens and reply.is_answered)):
                return  # a follow-up might be private, and could not be retried without doubling
            with suppress(DeliveryError):
                with message.answering() as rendered:
                    message_id = await reply.send(rendered, private=False)
                await message.note_posted(message_id)

    async def update(self, reply: Reply, subject_id: int) -> None:
        """Answer a click on a public message by updating it."""
        if message := self._live.get(subject_id):
            with suppress(DeliveryError), message.answering() as rendered:
                await reply.update(rendered)

    async def wait_for_post(self, subject_id: int) -> None:
        """Give a message that is about to be posted a moment, so that a panel comes below it."""
        for _ in range(round(_POST_SECONDS / _POLL_SECONDS)):
            message = self._live.get(subject_id)
            if message is None or message.subject.place.needs_tokens or not message.is_to_be_posted:
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def recognise(self, reply: Reply, subject: _S) -> bool:
        """Say if its message was clicked, taking up or deleting one whose id a crash lost."""
        if reply.source is not Source.PUBLIC or (clicked := reply.clicked_id) is None:
            return False
        if (known := self.posts.of(subject).message_id) is None:
            await self.posts.update(subject, message_id=clicked)
        elif clicked < known and self.senders.at(subject).can_delete(clicked):
            self._want_deleted(subject, clicked)
        return known in (None, clicked)

    async def lose_channel(self, subject: _S) -> None:
        with self.holding(subject):
            await self.presenter.lose_channel(subject)
            await self._give_up(subject)

    async def delete_old(self, subject: _S, message_id: int) -> None:
        with unless_transient():
            await self.senders.at(subject).delete(message_id)
        if self.posts.of(subject).old_message_id == message_id:
            await self.posts.update(subject, old_message_id=None)
        self.outbox.drop(("delete", message_id))

    def retire(self, subject_id: int) -> None:
        if message := self._live.pop(subject_id, None):
            message.stop()

    def _give_up(self, subject: _S) -> Work:
        self.retire(subject.id)
        return self.posts.put(PostKey.of(subject), Post(is_final=True))

    def _want_deleted(self, subject: _S, message_id: int) -> None:
        job = self.senders.at(subject).job(
            Priority.DELETION, partial(self.delete_old, subject, message_id)
        )
        self.outbox.want(("delete", message_id), job)

    def _message(self, subject: _S) -> "_PublicMessage[_S] | None":
        message, is_final = self._live.get(subject.id), self.posts.of(subject).is_final
        if is_final or (message and message.subject.channel_id != subject.channel_id):
            self.retire(subject.id)
            message = None
        if is_final:
            return None
        if message:
            message.follow(subject)
        elif self.posts.get(PostKey.of(subject)) is None:  # a restart owes a message to a row
            self.background.spawn(self.posts.update(subject))
        message = self._live[subject.id] = message or _PublicMessage(self, subject)
        return message


class _Look(NamedTuple):
    """All that decides what a message shows."""

    view: object
    say: Words
    is_drawn: bool
    is_asleep: bool


class _PublicMessage(LiveMessage[_Look], Generic[_S]):
    def __init__(self, owner: PublicMessages[_S], subject: _S) -> None:
        super().__init__(owner.outbox)
        self._owner, self._channels, self._key = owner, owner.senders.channels, PostKey.of(subject)
        self.subject, self.status = subject, owner.presenter.status(subject)
        self.needs_post = self.post.is_being_replaced
        self.may_be_posted = True  # by an earlier try whose answer was lost
        self._step = self.status.step
        self._has_new_stage = not subject.is_open  # since it was last sent
        self._verb: Verb = "post"  # of the latest write
        self._is_own_post = False
        self._hides_names = False  # AutoMod objected to one
        self._stale_since = math.inf

    @property
    def post(self) -> Post:
        return self._owner.posts.of(self.subject)

    @property
    def is_to_be_posted(self) -> bool:
        post, status = self.post, self.status
        if status.is_owed:
            is_untold = status.is_news and not post.is_end_posted
            wants_post = self.needs_post or post.message_id is None or is_untold
        else:  # its answer may have landed, though no id is stored
            wants_post = self.needs_post and self.subject.is_open
        return wants_post and self._sender.can_post()

    def follow(self, subject: _S) -> None:
        status = self._owner.presenter.status(subject)
        self._has_new_stage |= status.stage != self.status.stage
        self.subject, self.status = subject, status
        if status.step not in (None, self._step):
            self._step, message_id = status.step, self.post.message_id
            self.needs_post |= bool(
                message_id and self._channels.has_buried(subject.channel_id, message_id)
            )

    @contextmanager
    def answering(self) -> Iterator[Message]:
        """Give the message as an answer shows it. A picture would be too slow, and follows."""
        look = self._wanted()._replace(is_drawn=False, is_asleep=False)
        with self.shown.writing(look):
            yield self._render(look)

    async def note_posted(self, message_id: int, *, is_end: bool = False) -> None:
        self.needs_post, old_id = False, self.post.message_id
        await self._owner.posts.update(
            self.subject,
            message_id=message_id,
            old_message_id=None if old_id == message_id else old_id,
            is_end_posted=is_end,
        )

    @property
    def _sender(self) -> Sender:
        return self._owner.senders.at(self.subject)

    def _is_held(self) -> bool:
        was_evicted = self._owner._live.get(self.subject.id) is not self
        is_expected = self._owner.senders.tokens.is_expected(self.subject)
        return super()._is_held() or was_evicted or is_expected

    def _wanted(self) -> _Look:
        subject, tokens = self.subject, self._owner.senders.tokens
        return _Look(
            self.status.view,
            self._owner.languages.of_place(subject),
            is_drawn=self.status.has_picture and self._channels.allows_files(subject.channel_id),
            is_asleep=subject.place.needs_tokens and subject.is_open and tokens.is_losing(subject),
        )

    def _needs_writing(self, state: _Look) -> bool:
        shown, message_id = self.shown.state, self.post.message_id
        is_current = shown == state or (state.is_asleep and shown is not None and shown.is_asleep)
        if self.is_to_be_posted:
            return True
        is_stale = bool(message_id and not is_current and self._sender.can_edit(message_id))
        return is_stale and not self._is_soon_outdated(state)

    def _is_soon_outdated(self, state: _Look) -> bool:
        """Say whether an edit can wait for the change that is coming, as computers' cards can."""
        now = asyncio.get_running_loop().time()
        self._stale_since = min(self._stale_since, now)
        is_routine = not (self._has_new_stage or state.is_asleep)
        return (
            self.status.is_fleeting and is_routine and now < self._stale_since + _FLEETING_SECONDS
        )

    def _job(self, state: _Look, send: Callable[[], Awaitable[None]]) -> Job:
        now = asyncio.get_running_loop().time()
        self._stale_since = min(self._stale_since, now)
        rank = priority(self.status.is_watched, self._has_new_stage, now - self._stale_since)
        if self.is_to_be_posted or state.is_asleep:
            rank = Priority.NEW_BOARD
        return self._sender.job(rank, send, draws=state.is_drawn)

    async def _write(self, state: _Look) -> None:
        post, stage = self.post, self.status.stage
        self._verb = "post" if self.is_to_be_posted else "edit"
        if self._verb == "post" and post.replaced_id:  # first, since only one can be stored
            await self._owner.delete_old(self.subject, post.replaced_id)
            return
        self._stale_since = math.inf
        with self.shown.writing(state):
            if self._verb == "edit" and post.message_id:
                await self._sender.edit(post.message_id, self._render(state))
            else:
                await self._post(self._render(state), post.message_id)
        self._has_new_stage = self.status.stage != stage

    async def _post(self, message: Message, old_id: int | None) -> None:
        may_be_repeat, self.may_be_posted = self.may_be_posted, True
        is_end = not self.subject.is_open
        if old_id and not self.post.is_being_replaced:
            await self._owner.posts.update(self.subject, old_message_id=old_id)
        message_id = await self._sender.post(message, nonce(self.subject, self._key, old_id))
        self.may_be_posted, self._is_own_post = False, True
        if may_be_repeat:
            self.shown.state = None  # Discord may have answered with the earlier message
        await self.note_posted(message_id, is_end=is_end)

    async def _failed(self, state: _Look, error: DeliveryError) -> None:
        channel_id, is_edit = self.subject.channel_id, self._verb == "edit"
        can_replace = is_edit and not self.needs_post
        match error.fault:
            case Fault.TRANSIENT:
                raise error
            case Fault.PLACE_GONE:
                await self._owner.lose_channel(self.subject)
            case Fault.MESSAGE_GONE | Fault.NEEDS_NEW_MESSAGE if can_replace:
                self.needs_post = True
            case Fault.FILE_REFUSED if state.is_drawn:
                self._channels.refuse_files(channel_id)
            case Fault.FORBIDDEN if state.is_drawn and self._channels.blame_files(channel_id):
                pass  # the next try has no picture
            case Fault.FORBIDDEN if can_replace and not self._is_own_post:
                self.needs_post = True  # editing an answer as the bot is not promised to work
            case Fault.AUTOMOD if not self._hides_names:
                self._hides_names = True
            case Fault.MESSAGE_GONE | Fault.MALFORMED if is_edit:
                self.shown.state = state  # nothing more can be done for this state
            case _:
                await self._sender.note_refusal(self._verb, error)

    def _caught_up(self, state: _Look) -> None:
        if (status := self.status).is_fleeting and self.shown.state != state:
            return
        self._stale_since = math.inf
        is_in_time = self._owner.senders.tokens.clock() < status.last_active + _RESULT_SECONDS
        awaits_access = status.is_owed and self.shown.state != state and is_in_time
        if not (self.subject.is_open or awaits_access or status.has_more_to_tell):
            self._owner.retire(self.subject.id)
            final = {"is_final": True, "old_message_id": self.post.replaced_id}
            self._owner.background.spawn(self._owner.posts.update(self.subject, **final))

    def _render(self, look: _Look) -> Message:
        say, presenter = look.say, self._owner.presenter
        message = presenter.render(
            say, self.subject, with_picture=look.is_drawn, hides_names=self._hides_names
        )
        if not look.is_asleep:
            return message
        words = say("💤 This message has stopped updating by itself. Any of its buttons wakes it.")
        return message._replace(components=[text(words), *message.components])


def priority(is_watched: bool, has_new_stage: bool, seconds_stale: float) -> Priority:
    if not is_watched:  # but while it still shows a lobby, it invites taps from others
        return Priority.REFRESH if has_new_stage else Priority.UNWATCHED_BOARD
    if has_new_stage:
        return Priority.NEW_BOARD
    return Priority.OVERDUE_BOARD if seconds_stale > _OVERDUE_SECONDS else Priority.REFRESH
