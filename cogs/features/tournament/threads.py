"""Gives each tournament table its thread, then pings its people, which starts their clock."""

from collections import Counter
from functools import partial

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.languages import Languages
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, nonce
from cogs.features.tournament import screens
from cogs.features.tournament.screens import match_name
from engine.tables import Change, Table, Tables, attendance, table_view
from engine.tournaments import fixtures
from engine.tournaments.registry import Tournaments
from engine.tournaments.tournament import Match, Tournament

_THREAD_TRIES = 3
_LONGEST_THREAD_WAIT = 30  # seconds of a rate limit; after that a table does without


class Calls:
    def __init__(
        self,
        api: Api,
        outbox: Outbox,
        languages: Languages,
        tables: Tables,
        tournaments: Tournaments,
    ) -> None:
        self._api = api
        self._outbox = outbox
        self._languages = languages
        self._tables = tables
        self._tournaments = tournaments
        self._failures: Counter[tuple[int, int]] = Counter()  # by tournament and table number
        tournaments.subscribe(self._want_thread)

    def refresh(self, table: Table) -> None:
        if table.awaits_call and table.stage.is_open:
            send = partial(self._call, table.id)
            self._outbox.want(("call", table.id), Job(Priority.ALERT, table.channel_id, send))

    def _want_thread(self, tournament: Tournament) -> None:
        """Ask for one at a time, so that a refusal is met only once."""
        if _next_without_thread(tournament):
            job = Job(Priority.ALERT, tournament.channel_id, partial(self._open, tournament.id))
            self._outbox.want(("thread", tournament.id), job)

    async def _open(self, tournament_id: int) -> None:
        tournament = await self._tournaments.get(tournament_id)
        if (match := _next_without_thread(tournament)) is None:
            return
        name = match_name(self._languages.of_server(tournament.guild_id), tournament.fixture(match))
        key = tournament_id, match.number
        try:
            thread_id = await self._api.open_thread(tournament.channel_id, name)
        except DeliveryError as error:
            self._failures[key] += 1
            is_brief = error.fault is Fault.TRANSIENT and error.wait <= _LONGEST_THREAD_WAIT
            if is_brief and self._failures[key] < _THREAD_TRIES:
                raise
            await self._tournaments.change(tournament_id, _round_in_channel)
        else:
            await self._tournaments.change(
                tournament_id, lambda latest, _: latest.with_match(match, channel_id=thread_id)
            )
        self._failures.pop(key, None)

    async def _call(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        if not (table.awaits_call and table.stage.is_open and table.fixture):
            return
        message = screens.call(self._languages.of_place(table), table_view(table))
        step: Change = fixtures.called
        try:
            await self._api.post(table.channel_id, message, nonce(table, "call"))
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            # With nowhere left to ping them the clock must start, or the round would never end.
            if table.channel_id != table.fixture.channel_id:
                step = partial(attendance.lose_channel, channel_id=table.channel_id)
        await self._tables.change(
            table_id, lambda it, now: step(it, now) if it.channel_id == table.channel_id else it
        )


def _next_without_thread(tournament: Tournament) -> Match | None:
    waiting = (match for match in tournament.under_way if match.channel_id is None)
    return next(waiting, None) if tournament.phase.is_open else None


def _round_in_channel(tournament: Tournament, _now: float) -> Tournament:
    while match := _next_without_thread(tournament):
        tournament = tournament.with_match(match, channel_id=tournament.channel_id)
    return tournament
