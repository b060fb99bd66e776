"""The tries themselves. Each goes through the outbox, and so keeps inside every rate limit."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, cast

import discord
from discord.ext import commands

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.emojis import DRAWINGS
from cogs.delivery.messages.reply import Reply
from cogs.delivery.scheduling.outbox import Job, Priority, digest
from cogs.features.check import leftovers, screens
from cogs.features.check.leftovers import Leftover
from cogs.features.check.results import Cause, Failure, Probe, Results
from cogs.features.standings import champion_role
from cogs.handling.services import Services
from cogs.ui.message import Message
from engine.store.club import champion_roles
from engine.store.file import facts

_T = TypeVar("_T")
_POLL_SECONDS, _PATIENCE_SECONDS = 0.02, 60
_TRIES = 2
_EVENT_AHEAD, _EVENT_SECONDS = 30 * 24 * 3600, 600


class _FailedError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Check:
    """Its reply has been sent, as the private message `answer_id`."""

    def __init__(self, reply: Reply, services: Services, answer_id: int) -> None:
        self._reply, self._services, self._api = reply, services, services.api
        self._answer_id, self._channel_id = answer_id, reply.channel_id
        self._say = services.languages.of_server(reply.place.id)
        self._token = services.senders.with_token(services.tokens.of(reply))
        services.senders.token_limits.count_answer(reply.token)
        self._results: Results = dict.fromkeys(Probe, Failure(Cause.NOT_TRIED))
        self._results[Probe.PRIVATE_ANSWER] = None

    async def run(self) -> Results:
        with self._probing(Probe.PRIVATE_EDIT):
            await self._edit_answer(screens.checking(self._reply.words, is_under_way=True))
        await self._try_posting()
        with self._probing(Probe.EMOJIS):
            missing = DRAWINGS.keys() - await self._as_bot(None, self._api.emojis)
            _require(not missing, f"{len(missing)} of {len(DRAWINGS)} missing")
        with self._probing(Probe.DM):
            dm_id = await self._as_bot(None, partial(self._api.open_dm, self._reply.user_id))
            await self._remove(await self._post(dm_id))
        with self._probing(Probe.THREAD):
            await self._try_a_thread()
        with self._probing(Probe.EVENTS):
            await self._try_an_event()
        with self._probing(Probe.ROLES):
            self._look_at_roles()
        return self._results

    async def show(self, message: Message) -> None:
        try:
            await self._edit_answer(message)
        except _FailedError:
            await self._reply.send(message)

    async def _edit_answer(self, message: Message) -> None:
        await self._with_token(partial(self._token.edit, self._answer_id, message))

    async def _try_posting(self) -> None:
        with self._probing(Probe.POST):
            posted = await self._post(self._channel_id)
        if failure := self._results[Probe.POST]:
            if failure.cause is Cause.REFUSED and self._needs_adding_to_thread:
                self._results[Probe.POST] = failure._replace(cause=Cause.NOT_IN_THREAD)
            return
        with self._probing(Probe.EDIT):
            await self._edit(posted.id, has_picture=False)
        with self._probing(Probe.PICTURE):
            _require(self._allowed.attach_files or self._allowed.administrator, "no permission")
            await self._edit(posted.id, has_picture=True)
        await self._remove(posted)
        with self._probing(Probe.EDIT_OF_ANSWER):
            follow_up = partial(self._token.follow_up, screens.sample(self._say))
            message_id, _ = await self._with_token(follow_up, tries=1)  # another might double it
            answer = await self._note("message", self._channel_id, message_id)
        if self._results[Probe.EDIT_OF_ANSWER]:
            return
        with self._probing(Probe.EDIT_OF_ANSWER):
            await self._edit(answer.id, has_picture=not self._results[Probe.PICTURE])
        await self._remove(answer, self._with_token(partial(self._token.delete, answer.id)))

    async def _try_a_thread(self) -> None:
        channel = self._reply.interaction.channel
        if channel is None or channel.type is not discord.ChannelType.text:
            raise _FailedError(Failure(Cause.NO_THREADS_HERE))
        name, client = self._say("Hearts check"), self._reply.interaction.client
        open_thread = partial(self._api.open_thread, self._channel_id, name)
        with _thread_notices(cast("commands.Bot", client), channel.id, name) as notice_ids:
            thread_id = await self._as_bot(self._channel_id, open_thread, tries=1)
            thread, failure = await self._note("thread", thread_id, thread_id), None
            try:
                await self._remove(await self._post(thread_id))
            except _FailedError as error:
                failure = error
            await self._remove(thread)
            for notice in [await self._note("message", channel.id, it) for it in notice_ids]:
                await self._remove(notice)
        if failure:
            raise failure

    async def _try_an_event(self) -> None:
        _require(self._everywhere.create_events, "no permission")
        guild_id, name = self._reply.place.id, self._say("Hearts check")
        start = self._services.tables.clock() + _EVENT_AHEAD
        add = partial(
            self._api.add_event, guild_id, name, name, name, (start, start + _EVENT_SECONDS)
        )
        event_id = await self._as_bot(None, add, tries=1)
        await self._remove(await self._note("event", guild_id, event_id))

    def _look_at_roles(self) -> None:
        """Giving a role to try it would change what its wearer may do, so this only looks."""
        _require(self._everywhere.manage_roles, "no permission")
        guild = self._api.server(self._reply.place.id)
        role_id = self._services.database.look_up(champion_roles.get, self._reply.place.id).role_id
        if guild and role_id and (obstacle := champion_role.obstacle(guild, role_id)):
            raise _FailedError(Failure(Cause.REFUSED, obstacle.reason.name.lower()))

    @property
    def _needs_adding_to_thread(self) -> bool:
        channel = self._reply.interaction.channel
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        return is_private and self._allowed.send_messages_in_threads

    @property
    def _allowed(self) -> discord.Permissions:
        return self._reply.interaction.app_permissions

    @property
    def _everywhere(self) -> discord.Permissions:
        guild = self._api.server(self._reply.place.id)
        return guild.me.guild_permissions if guild else discord.Permissions.none()

    async def _post(self, channel_id: int) -> Leftover:
        nonce = digest(self._reply.interaction.id, channel_id)
        post = partial(self._api.post, channel_id, screens.sample(self._say), nonce)
        return await self._note("message", channel_id, await self._as_bot(channel_id, post))

    async def _edit(self, message_id: int, *, has_picture: bool) -> None:
        message = screens.sample(self._say, has_picture=has_picture)
        await self._as_bot(
            self._channel_id, partial(self._api.edit, self._channel_id, message_id, message)
        )

    async def _note(self, kind: str, place_id: int, id_: int) -> Leftover:
        made = Leftover(kind, place_id, id_)
        await self._services.database.write(facts.put, made.fact, "")
        return made

    async def _remove(self, made: Leftover, removing: Awaitable[None] | None = None) -> None:
        try:
            await (removing or self._as_bot(made.channel_id, made.removal(self._api)))
        except _FailedError:
            leftovers.remove(self._services, [made])
        else:
            await self._services.database.write(facts.delete, made.fact)

    async def _as_bot(
        self, channel_id: int | None, request: Callable[[], Awaitable[_T]], tries: int = _TRIES
    ) -> _T:
        return await self._in_turn(partial(Job, Priority.HAND_DM, channel_id), request, tries)

    async def _with_token(self, request: Callable[[], Awaitable[_T]], tries: int = _TRIES) -> _T:
        return await self._in_turn(partial(self._token.job, Priority.HAND_DM), request, tries)

    async def _in_turn(
        self,
        job: Callable[[Callable[[], Awaitable[None]]], Job],
        request: Callable[[], Awaitable[_T]],
        tries: int,
    ) -> _T:
        answers: list[_T] = []
        errors: list[DeliveryError] = []

        def has_failed() -> bool:
            return len(errors) == tries or any(it.fault is not Fault.TRANSIENT for it in errors)

        async def send() -> None:
            try:
                answers.append(await request())
            except DeliveryError as error:
                errors.append(error)
                if not has_failed():
                    raise

        self._services.outbox.want(send, job(send))
        for _ in range(round(_PATIENCE_SECONDS / _POLL_SECONDS)):
            await asyncio.sleep(_POLL_SECONDS)
            if answers:
                return answers[0]
            if has_failed():
                break
        self._services.outbox.drop(send)
        is_refused = bool(errors) and errors[-1].fault is not Fault.TRANSIENT
        cause = Cause.REFUSED if is_refused else Cause.NO_ANSWER
        raise _FailedError(Failure(cause, str(errors[-1]) if errors else "timed out"))

    @contextmanager
    def _probing(self, probe: Probe) -> Iterator[None]:
        try:
            yield
        except _FailedError as error:
            self._results[probe] = error.failure
        else:
            self._results[probe] = None


@contextmanager
def _thread_notices(client: commands.Bot, channel_id: int, name: str) -> Iterator[list[int]]:
    """Collect the messages in which Discord says that the bot has started a thread."""
    found: list[int] = []

    async def on_message(message: discord.Message) -> None:
        is_ours = message.author == client.user and message.channel.id == channel_id
        if is_ours and (message.type, message.content) == (
            discord.MessageType.thread_created,
            name,
        ):
            found.append(message.id)

    client.add_listener(on_message)
    try:
        yield found
    finally:
        client.remove_listener(on_message)


def _require(holds: bool, detail: str) -> None:
    if not holds:
        raise _FailedError(Failure(Cause.REFUSED, detail))
