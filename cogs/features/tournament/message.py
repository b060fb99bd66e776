"""Keeps one current public message for each tournament."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.channels import Channels, Verb
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, nonce
from cogs.features.tournament import screens
from cogs.ui.message import Message
from cogs.ui.names import anonymous
from cogs.words import Words
from engine.tournaments import progress
from engine.tournaments.registry import Tournaments
from engine.tournaments.tournament import Match, Phase, Tournament

_RESULT_SECONDS = 7 * 24 * 3600  # for which a channel that refuses the result is tried again
_NEWS = (Phase.FINISHED, Phase.CANCELLED)  # posted anew, as the message may be screens above


@dataclass(slots=True)
class _Post:
    shown: Message | None = None
    step: object = None  # of the tournament, when it was last checked for being buried
    needs_post: bool = False
    hides_names: bool = False  # AutoMod objected to one


class TournamentPosts:
    def __init__(
        self,
        api: Api,
        outbox: Outbox,
        channels: Channels,
        languages: Languages,
        tournaments: Tournaments,
    ) -> None:
        self._api = api
        self._outbox = outbox
        self._channels = channels
        self._languages = languages
        self._tournaments = tournaments
        self._posts: dict[int, _Post] = {}
        self._answering: list[int] = []  # channels
        tournaments.subscribe(self.refresh)

    async def open(self, reply: Reply, tournament: Tournament) -> None:
        """Store a new tournament, and answer with its message or, failing that, have it posted."""
        with self._holding(tournament.channel_id), suppress(DeliveryError):
            tournament = await self._tournaments.add(tournament)
            if reply.is_owed:
                post = self._posts.setdefault(tournament.id, _Post())
                message = self._render(tournament, post)
                message_id, post.shown = await reply.send(message, private=False), message
                await self._note(tournament, message_id=message_id)

    def refresh(self, tournament: Tournament) -> None:
        if tournament.message_is_final:
            self._posts.pop(tournament.id, None)
            return
        post = self._posts.setdefault(tournament.id, _Post())
        is_dealt = all(match.table_id for match in tournament.under_way)
        if is_dealt and post.step != (step := (tournament.phase, tournament.round)):
            post.step = step
            if tournament.message_id:
                post.needs_post |= self._channels.has_buried(
                    tournament.channel_id, tournament.message_id
                )
        is_last = not tournament.phase.is_open
        post.needs_post |= tournament.phase in _NEWS and not tournament.is_end_posted
        has_work = is_last or tournament.old_message_id or self._verb(tournament, post)
        if has_work and tournament.channel_id not in self._answering:
            priority = Priority.NEW_BOARD if is_last or post.needs_post else Priority.BOARD_REFRESH
            job = Job(priority, tournament.channel_id, partial(self._send, tournament.id))
            self._outbox.want(("tournament", tournament.id), job)

    def refresh_in(self, channel_id: int) -> None:
        for tournament in self._tournaments.live:
            if tournament.channel_id == channel_id:
                self.refresh(tournament)

    def deleted(self, message_ids: set[int]) -> None:
        for tournament in self._tournaments.live:
            if tournament.message_id in message_ids and tournament.id in self._posts:
                self._posts[tournament.id].needs_post = True
                self.refresh(tournament)

    @contextmanager
    def _holding(self, channel_id: int) -> Iterator[None]:
        self._answering.append(channel_id)
        try:
            yield
        finally:
            self._answering.remove(channel_id)
            self.refresh_in(channel_id)

    def _verb(self, tournament: Tournament, post: _Post) -> Verb | None:
        allows = partial(self._channels.allows, tournament.channel_id)
        if (post.needs_post or tournament.message_id is None) and allows("post"):
            return "post"
        is_stale = post.shown != self._render(tournament, post)
        return "edit" if is_stale and tournament.message_id and allows("edit") else None

    async def _send(self, tournament_id: int) -> None:
        tournament = await self._tournaments.get(tournament_id)
        if (post := self._posts.get(tournament_id)) is None:
            return
        if tournament.old_message_id:
            await self._api.discard(tournament.channel_id, tournament.old_message_id)
            await self._note(tournament, old_message_id=None)
        elif verb := self._verb(tournament, post):
            try:
                await self._write(tournament, post, verb)
            except DeliveryError as error:
                await self._handle_failure(tournament, post, verb, error)
            self.refresh(await self._tournaments.get(tournament_id))
        elif thread := _thread_to_tell(tournament):
            await self._tell_thread(tournament, thread, post)
        elif tournament.ended_at is not None:
            is_overdue = self._tournaments.clock() > tournament.ended_at + _RESULT_SECONDS
            if is_overdue or post.shown == self._render(tournament, post):
                await self._note(tournament, message_is_final=True)

    async def _write(self, tournament: Tournament, post: _Post, verb: Verb) -> None:
        message, post.shown = self._render(tournament, post), None
        channel_id, old_id = tournament.channel_id, tournament.message_id
        if verb == "edit" and old_id:
            await self._api.edit(channel_id, old_id, message)
            post.shown = message
            return
        # Discord may answer with an earlier try's message, so an edit follows.
        new_id = await self._api.post(channel_id, message, nonce(tournament, "tournament", old_id))
        is_end = not tournament.phase.is_open
        await self._note(tournament, message_id=new_id, old_message_id=old_id, is_end_posted=is_end)
        post.needs_post = False

    async def _tell_thread(self, tournament: Tournament, match: Match, post: _Post) -> None:
        say = self._languages.of_server(tournament.guild_id)
        message = screens.end_in_a_thread(say, _as_named(say, tournament, post))
        try:
            await self._api.post(match.channel_id or 0, message, nonce(tournament, match.number))
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
        await self._tournaments.change(
            tournament.id, lambda latest, _: latest.with_match(match, has_heard_the_end=True)
        )

    async def _handle_failure(
        self, tournament: Tournament, post: _Post, verb: Verb, error: DeliveryError
    ) -> None:
        channel_id, has_picture = tournament.channel_id, self._render(tournament, post).picture
        match error.fault:
            case Fault.TRANSIENT:
                raise error
            case Fault.PLACE_GONE:
                await self._tournaments.change(tournament.id, progress.lose_place)
            case Fault.FILE_REFUSED | Fault.FORBIDDEN if has_picture:
                self._channels.refuse_files(channel_id)
            case Fault.AUTOMOD if not post.hides_names:
                post.hides_names = True
            case _ if verb == "edit" and not post.needs_post and error.fault is not Fault.MALFORMED:
                post.needs_post = True
            case _:
                self._channels.refuse(channel_id, verb, error)

    async def _note(self, tournament: Tournament, **facts: object) -> None:
        await self._tournaments.change(tournament.id, lambda latest, _: latest.changed(**facts))

    def _render(self, tournament: Tournament, post: _Post) -> Message:
        say = self._languages.of_server(tournament.guild_id)
        draws = self._channels.allows_files(tournament.channel_id)
        return screens.public(say, _as_named(say, tournament, post), with_picture=draws)


def _as_named(say: Words, tournament: Tournament, post: _Post) -> Tournament:
    if not post.hides_names:
        return tournament
    organiser, *entrants = (
        it._replace(name=anonymous(say, at), username="")
        for at, it in enumerate((tournament.organiser, *tournament.entrants))
    )
    return tournament.changed(organiser=organiser, entrants=tuple(entrants))


def _thread_to_tell(tournament: Tournament) -> Match | None:
    """Find a table of the last round that sat in a thread, and has yet to hear who won."""
    last = (it for it in tournament.matches if it.round == tournament.round)
    apart = (it for it in last if it.channel_id not in (None, tournament.channel_id))
    untold = (match for match in apart if not match.has_heard_the_end)
    return next(untold, None) if tournament.phase is Phase.FINISHED else None
