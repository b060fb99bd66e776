"""A thread for each table, the call that starts its clock, and word there of who won."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from cogs.delivery.http.faults import DeliveryError, Fault, unless_transient
from cogs.delivery.messages.posts import Posts
from cogs.delivery.scheduling.outbox import Job, Priority, nonce
from cogs.features.tournament import screens
from cogs.handling.services import Services
from engine.store.posts import Post, PostKey
from engine.tables import Change, Table, agenda, attendance, table_view
from engine.tournaments import fixtures
from engine.tournaments.tournament import Match, Phase, Tournament

_THREAD_TRIES = 3
_LONGEST_THREAD_WAIT = 30  # seconds of a rate limit; after that a table does without


@dataclass
class Threads:
    services: Services
    _failures: Counter[tuple[int, int]] = field(default_factory=Counter)  # by tournament and table

    def table_changed(self, table: Table) -> None:
        if table.awaits_call and table.is_open:
            job = Job(Priority.ALERT, table.channel_id, partial(self._call, table.id))
            self.services.outbox.want(("call", table.id), job)

    def tournament_changed(self, tournament: Tournament) -> None:
        outbox = self.services.outbox
        if _next_without_thread(tournament):  # one at a time, so that a refusal is met only once
            job = Job(Priority.ALERT, tournament.channel_id, partial(self._open, tournament.id))
            outbox.want(("thread", tournament.id), job)
        for key in untold_threads(self.services.posts, tournament):
            outbox.want(key, Job(Priority.NEW_BOARD, key.channel_id, partial(self._tell_end, key)))

    async def _open(self, tournament_id: int) -> None:
        tournaments = self.services.tournaments
        tournament = await tournaments.get(tournament_id)
        if (match := _next_without_thread(tournament)) is None:
            return
        say, key = self.services.languages.of_place(tournament), (tournament_id, match.number)
        name = screens.match_name(say, tournament.fixture(match))
        try:
            thread_id = await self.services.api.open_thread(tournament.channel_id, name)
        except DeliveryError as error:
            self._failures[key] += 1
            is_brief = error.fault is Fault.TRANSIENT and error.wait <= _LONGEST_THREAD_WAIT
            if is_brief and self._failures[key] < _THREAD_TRIES:
                raise
            await tournaments.change(tournament_id, _round_in_channel)
        else:
            await tournaments.change(
                tournament_id, lambda it, _: it.with_match(match, channel_id=thread_id)
            )
        self._failures.pop(key, None)

    async def _call(self, table_id: int) -> None:
        services = self.services
        table = await services.tables.get(table_id)
        if not (table.awaits_call and table.is_open):
            return
        message = screens.call(services.languages.of_place(table), table_view(table))
        step: Change = fixtures.called
        try:
            await services.api.post(table.channel_id, message, nonce(table, "call"))
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            # With nowhere left to ping them the clock must start, or the round would never end.
            if table.channel_id != table.home_channel_id:
                step = partial(attendance.lose_channel, channel_id=table.channel_id)
        if step is fixtures.called:  # the call stands for the nudge of those whose turn it is
            noted = (
                services.posts.note_receipts(table, it, nudge_turn=table.turn)
                for it in agenda.awaited(table)
            )
            await asyncio.gather(*noted)
        await services.tables.change(
            table_id, lambda it, now: step(it, now) if it.channel_id == table.channel_id else it
        )

    async def _tell_end(self, key: PostKey) -> None:
        services = self.services
        tournament = await services.tournaments.get(key.subject_id)
        if key in untold_threads(services.posts, tournament):
            say, name = services.languages.of_place(tournament), nonce(tournament, key)
            for shown in (tournament, screens.without_names(say, tournament)):  # if AutoMod objects
                with unless_transient():
                    await services.api.post(
                        key.channel_id, screens.end_in_a_thread(say, shown), name
                    )
                    break
            await services.posts.put(key, Post(is_end_posted=True, is_final=True))


def untold_threads(posts: Posts, tournament: Tournament) -> list[PostKey]:
    """List the last round's threads that have yet to hear who won."""
    if tournament.phase is not Phase.FINISHED or posts.of(tournament).is_final:
        return []
    last = {it.channel_id for it in tournament.matches if it.round == tournament.round}
    own = PostKey.of(tournament)
    keys = (own._replace(channel_id=it) for it in last if it and it != tournament.channel_id)
    return [key for key in keys if posts.get(key) is None]


def _next_without_thread(tournament: Tournament) -> Match | None:
    waiting = (match for match in tournament.under_way if match.channel_id is None)
    return next(waiting, None) if tournament.phase.is_open else None


def _round_in_channel(tournament: Tournament, _now: float) -> Tournament:
    while match := _next_without_thread(tournament):
        tournament = tournament.with_match(match, channel_id=tournament.channel_id)
    return tournament
