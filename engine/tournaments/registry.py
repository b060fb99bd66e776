"""The one way to read and change tournaments: a lock each, and a commit before anyone is told."""

from collections.abc import Callable
from typing import Protocol

from engine.listeners import Listeners
from engine.locks import Locks
from engine.tables import Clock, Refusal, Seat
from engine.tables.errors import RefusalError
from engine.tables.table import Fixture
from engine.tournaments.tournament import Entrant, Tournament

Change = Callable[[Tournament, float], Tournament]


class NoSuchTournamentError(RefusalError):
    def __init__(self) -> None:
        super().__init__(Refusal.NO_SUCH_TOURNAMENT)


class TournamentStorage(Protocol):
    """Any method may raise `StorageError`."""

    async def insert(self, tournament: Tournament) -> Tournament:
        """Store a new tournament and return it with its id, or refuse it for being one too many."""

    async def save(self, before: Tournament, after: Tournament) -> None: ...

    async def load(self, tournament_id: int) -> Tournament | None: ...

    async def needing_attention(self) -> list[Tournament]: ...

    async def table_id(self, fixture: Fixture) -> int | None: ...

    async def seats(self, entrants: list[Entrant]) -> list[Seat]:
        """Give each entrant a seat that has their preferences."""


class Tournaments:
    def __init__(self, storage: TournamentStorage, clock: Clock) -> None:
        self.storage = storage
        self.clock = clock
        self._live: dict[int, Tournament] = {}
        self._locks = Locks()
        self.changes = Listeners[Tournament]()  # each as it is loaded, added or changed

    @property
    def live(self) -> list[Tournament]:
        return list(self._live.values())

    async def start(self) -> None:
        for tournament in await self.storage.needing_attention():
            self._publish(tournament)

    async def get(self, tournament_id: int) -> Tournament:
        found = self._live.get(tournament_id) or await self.storage.load(tournament_id)
        if found is None:
            raise NoSuchTournamentError
        return found

    async def republish(self, tournament_id: int) -> None:
        async with self._locks[tournament_id]:
            self._publish(await self.get(tournament_id))

    async def add(self, tournament: Tournament) -> Tournament:
        tournament = await self.storage.insert(tournament)
        self._publish(tournament)
        return tournament

    async def change(self, tournament_id: int, change: Change) -> Tournament:
        async with self._locks[tournament_id]:
            before = await self.get(tournament_id)
            after = change(before, self.clock())
            if after != before:
                await self.storage.save(before, after)
                self._publish(after)
            return after

    def _publish(self, tournament: Tournament) -> None:
        self._live[tournament.id] = tournament
        if not tournament.needs_attention:
            del self._live[tournament.id]
        self.changes(tournament)
