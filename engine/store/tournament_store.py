"""`TournamentStorage` on SQLite. A tournament is small, and is kept as one JSON document."""

import logging
import sqlite3

from pydantic import ValidationError

from engine.listeners import Listeners
from engine.store import news_rows, people, servers, table_rows
from engine.store.file.database import Database
from engine.store.news_rows import Notice
from engine.store.rows import insert
from engine.store.standings import titles
from engine.tables import Person, Refusal, RefusalError, Seat
from engine.tables.table import Fixture
from engine.tournaments import news
from engine.tournaments.standings import standings
from engine.tournaments.tournament import Entrant, Tournament

log = logging.getLogger(__name__)

TOURNAMENTS_PER_SERVER = 10


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.news = Listeners[list[Notice]]()

    async def insert(self, tournament: Tournament) -> Tournament:
        return await self._database.write(add, tournament)

    async def save(self, before: Tournament, after: Tournament) -> None:
        def save(db: sqlite3.Connection) -> list[Notice]:
            _save(db, before, after)
            return news_rows.add(db, news.between(before, after), tournament_id=after.id)

        self.news(await self._database.write(save))

    async def load(self, tournament_id: int) -> Tournament | None:
        return next(iter(await self._database.read(load_where, "id = ?", tournament_id)), None)

    async def needing_attention(self) -> list[Tournament]:
        return await self._database.read(load_where, "needs_attention")

    async def table_id(self, fixture: Fixture) -> int | None:
        return await self._database.read(table_rows.id_of_fixture, fixture)

    async def seats(self, entrants: list[Entrant]) -> list[Seat]:
        return await self._database.read(lambda db: [_seat(db, it) for it in entrants])


def load_where(db: sqlite3.Connection, where: str, *values: int) -> list[Tournament]:
    found = []
    for row in db.execute(f"SELECT id, state FROM tournaments WHERE {where}", values).fetchall():
        try:
            found.append(Tournament.model_validate_json(row["state"]))
        except ValidationError:
            log.error("Tournament %d is unreadable and set aside", row["id"])
    return found


def add(db: sqlite3.Connection, tournament: Tournament) -> Tournament:
    others = load_where(db, "place_id = ? AND ended_at IS NULL", tournament.guild_id)
    if any(other.channel_id == tournament.channel_id for other in others):
        raise RefusalError(Refusal.TOURNAMENT_HERE)
    if len(others) >= TOURNAMENTS_PER_SERVER:
        raise RefusalError(Refusal.TOURNAMENT_LIMIT, limit=TOURNAMENTS_PER_SERVER)
    servers.note_use(db, tournament.guild_id)
    row = {"place_id": tournament.guild_id, "channel_id": tournament.channel_id}
    stored = tournament.changed(
        id=insert(db, "tournaments", row | {"needs_attention": 1, "state": ""})
    )
    _save(db, stored.changed(organiser=Entrant(None, "", "")), stored)
    return stored


def _save(db: sqlite3.Connection, before: Tournament, after: Tournament) -> None:
    """The end of a tournament and its champion's title commit together, so exactly once."""
    db.execute(
        "UPDATE tournaments SET ended_at = ?, needs_attention = ?, state = ? WHERE id = ?",
        (after.ended_at, after.needs_attention, after.model_dump_json(), after.id),
    )
    old, new = _named(before), _named(after)
    db.executemany("INSERT INTO tournament_people VALUES (?, ?)", new - old)
    query = "DELETE FROM tournament_people WHERE tournament_id = ? AND user_id = ?"
    db.executemany(query, old - new)
    if after.champion is not None and before.champion is None and after.earns_a_title:
        user_id, name, *_ = after.entrants[after.champion]
        db.execute(
            "INSERT OR IGNORE INTO members (place_id, user_id, name) VALUES (?, ?, ?)",
            (after.guild_id, user_id, name),
        )
        size = sum(standing.has_played for standing in standings(after))
        title = titles.Title(after.guild_id, after.ended_at or 0, "", user_id or 0, size)
        titles.award(db, title, known_in=after.channel_id)


def _named(tournament: Tournament) -> set[tuple[int, int]]:
    everyone = (tournament.organiser, *tournament.entrants)
    named = {it.user_id for it in everyone} | {it.removal.by for it in everyone if it.removal}
    return {(tournament.id, it) for it in named | {tournament.cancelled_by} if it is not None}


def _seat(db: sqlite3.Connection, entrant: Entrant) -> Seat:
    user_id, name, username, *_ = entrant
    if user_id is None:
        return Seat()
    return Seat(Person(user_id, name, username, people.preferences(db, user_id)))
