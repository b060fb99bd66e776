"""Runs tournaments: deals their tables, collects the results and takes each next step.

It keeps nothing of its own, so looking at a tournament twice, or after a crash, does no harm.
"""

from functools import partial

from engine.background import Background
from engine.tables import NoSuchTableError, StorageError, Table, Tables
from engine.tables.kind import Kind
from engine.tournaments import fixtures, progress
from engine.tournaments.registry import Tournaments
from engine.tournaments.tournament import Match, Tournament

_RETRY_SECONDS = 10
_LONGEST_WAIT = 600  # a table that is set aside tells no listener, and the calendar may jump


class Director:
    def __init__(self, tournaments: Tournaments, tables: Tables, kind: Kind) -> None:
        self._kind = kind  # of the tables that it deals
        self._tournaments = tournaments
        self._tables = tables
        self._background = Background()
        self._running: set[int] = set()
        self._changed: set[int] = set()

    async def close(self, seconds: float) -> None:
        await self._background.close(seconds)

    def tournament_changed(self, tournament: Tournament) -> None:
        self._wake(tournament.id)

    def table_changed(self, table: Table) -> None:
        if table.fixture and not table.stage.is_open:
            self._wake(table.fixture.tournament_id)

    def _wake(self, tournament_id: int) -> None:
        if any(it.id == tournament_id for it in self._tournaments.live):
            self._background.spawn(self._run(tournament_id))

    async def _run(self, tournament_id: int) -> None:
        self._changed.add(tournament_id)
        if tournament_id in self._running:
            return
        self._running.add(tournament_id)
        delay: float = _LONGEST_WAIT
        try:
            while tournament_id in self._changed and not self._background.is_closed:
                self._changed.discard(tournament_id)
                delay = await self._look_at(await self._tournaments.get(tournament_id))
        except StorageError:
            delay = _RETRY_SECONDS
        finally:
            self._running.discard(tournament_id)
            if any(it.id == tournament_id for it in self._tournaments.live):
                self._background.schedule(tournament_id, delay, partial(self._run, tournament_id))

    async def _look_at(self, tournament: Tournament) -> float:
        """Do what is due, and return the seconds until the next look."""
        for match in tournament.under_way:
            if match.channel_id is not None or not tournament.phase.is_open:
                await self._tend(tournament, match)
        tournament = await self._tournaments.change(tournament.id, progress.advance)
        now = self._tables.clock()
        due = progress.next_look(tournament, now)
        return _LONGEST_WAIT if due is None else min(max(due - now, 0.01), _LONGEST_WAIT)

    async def _tend(self, tournament: Tournament, match: Match) -> None:
        table_id = match.table_id or await self._open_table(tournament, match)
        keep_in_step = partial(fixtures.in_step, tournament=tournament, match=match)
        try:
            table = await self._tables.change(table_id, keep_in_step) if table_id else None
        except NoSuchTableError:
            table = None
        if table is None or not table.stage.is_open:
            result = partial(progress.record, match=match, scores=fixtures.scores(table, match))
            await self._tournaments.change(tournament.id, result)

    async def _open_table(self, tournament: Tournament, match: Match) -> int | None:
        """Deal a match, unless that was done just before a crash or it has been called off."""
        storage, tables = self._tournaments.storage, self._tables
        table_id = await storage.table_id(tournament.fixture(match))
        if table_id is None and tournament.phase.is_open:
            seats = await storage.seats([tournament.entrants[at] for at in match.entrants])
            table = fixtures.dealt(
                tournament, match, self._kind, seats, tables.new_dealer(), tables.clock()
            )
            table_id = (await tables.add(table)).id
        await self._tournaments.change(
            tournament.id, lambda latest, _: latest.with_match(match, table_id=table_id)
        )
        return table_id
