"""`TableStorage` on SQLite."""

import json
import logging
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter

from engine.listeners import Listeners
from engine.store import news_rows, rows, table_rows
from engine.store.file import facts
from engine.store.file.database import Database
from engine.store.news_rows import Notice
from engine.tables import Place, Stage, Table, news
from engine.tables.errors import DamagedError
from engine.tables.kind import Kind
from engine.tables.running.shards import Losses
from engine.tables.running.storage import Alarm, HeldSeat
from engine.tables.table import Fixture

log = logging.getLogger(__name__)

_IS_OPEN = "stage IN ('lobby', 'playing')"
_NONSENSE = (ValueError, TypeError, LookupError, AttributeError)
_PLAYING_TIME, _SHARD_LOSSES = "playing_time", "shard_losses"
_LOSSES = TypeAdapter(Losses)


class TableStore:
    def __init__(self, database: Database, kinds: Mapping[str, Kind]) -> None:
        self._database = database
        self._kinds = kinds
        self.news = Listeners[list[Notice]]()

    async def insert(self, table: Table) -> Table:
        if table.kind.name not in self._kinds:
            raise LookupError(f"{table.kind} is not among the kinds, so it could not be loaded")
        return await self._database.write(table_rows.insert, table)

    async def save(self, before: Table, after: Table) -> Table:
        fresh = news.between(before, after)

        def save(db: sqlite3.Connection) -> tuple[Table, list[Notice]]:
            return table_rows.save(db, before, after), news_rows.add(db, fresh, table_id=after.id)

        try:
            saved, notices = await self._database.write(save)
        except DamagedError as error:
            await self._set_aside(before.id, error)
            return replace(before, stage=Stage.SET_ASIDE, game=None, moves=())
        self.news(notices)
        return saved

    async def load(self, table_id: int) -> Table | None:
        try:
            table = await self._database.read(table_rows.load, table_id, self._kinds)
        except (DamagedError, *_NONSENSE) as error:
            await self._set_aside(table_id, error)
            table = None
        return table or await self._database.read(table_rows.load_set_aside, table_id, self._kinds)

    async def glances(self, table_ids: Sequence[int]) -> dict[int, Table]:
        def load(db: sqlite3.Connection) -> dict[int, Table]:
            found: dict[int, Table] = {}
            for table_id in table_ids:
                with suppress(*_NONSENSE):
                    if table := table_rows.glance(db, table_id, self._kinds):
                        found[table_id] = table
            return found

        try:
            return await self._database.read(load)
        except DamagedError:
            return {}

    async def playing_time(self) -> float | None:
        stored = await self._database.read(facts.get, _PLAYING_TIME)
        return float(stored) if stored else None

    async def shard_losses(self) -> Losses:
        stored = await self._database.read(facts.get, _SHARD_LOSSES)
        return _LOSSES.validate_json(stored or "{}")

    async def store_playing_time(self, seconds: float, losses: Losses) -> None:
        def store(db: sqlite3.Connection) -> None:
            facts.put(db, _PLAYING_TIME, repr(seconds))
            if losses:
                facts.put(db, _SHARD_LOSSES, _LOSSES.dump_json(losses).decode())

        await self._database.write(store)

    async def alarms(self) -> list[Alarm]:
        return await self._database.read(_alarms)

    async def held_by(self, user_id: int) -> list[HeldSeat]:
        return await self._database.read(_held_by, user_id, self._kinds)

    async def of_tournaments_in(self, place: Place) -> list[int]:
        return await self._database.read(_of_tournaments_in, place)

    async def open_in(self, place_id: int, channel_id: int | None = None) -> list[int]:
        return await self._database.read(_open_in, place_id, channel_id, self._kinds)

    async def lobbies_in(self, place_id: int) -> list[tuple[int, int]]:
        return await self._database.read(_lobbies_in, place_id)

    async def _set_aside(self, table_id: int, error: Exception) -> None:
        await self._database.write(_set_aside, table_id)
        # Only the kind of fault is logged: its message may name cards in someone's hand.
        log.error("Table %d is unreadable (%s) and set aside", table_id, type(error).__name__)


def _set_aside(db: sqlite3.Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET stage = 'unreadable', wake_at = NULL WHERE id = ?", (table_id,))


def _alarms(db: sqlite3.Connection) -> list[Alarm]:
    # After a restart, a quick game's board shows a deadline that is no longer right.
    found = db.execute(
        "SELECT id AS table_id, CAST(wake_at AS REAL) AS at, venue, place_id, channel_id,"
        " CAST(time_lost AS REAL) AS time_lost, stage = 'playing'"
        " AND (SELECT count(user_id) FROM seats WHERE table_id = id) > 1"
        " AND CASE WHEN json_valid(setup) THEN json_extract(setup, '$.speed') END"
        " IS NOT 'slow' AS is_urgent"
        f" FROM tables WHERE {_IS_OPEN} AND wake_at IS NOT NULL"
        " ORDER BY is_urgent DESC, last_click DESC"
    )
    return [rows.read_as(Alarm, row, place=rows.read_place(row)) for row in found]


def _held_by(db: sqlite3.Connection, user_id: int, kinds: Mapping[str, Kind]) -> list[HeldSeat]:
    found = db.execute(
        "SELECT table_id, venue, place_id, channel_id, presence = 'left' AS has_left, kind"
        " FROM seats JOIN tables ON id = table_id"
        f" WHERE user_id = ? AND table_id >= (SELECT min(id) FROM tables WHERE {_IS_OPEN})"
        f" AND {_IS_OPEN} ORDER BY id DESC",
        (user_id,),
    )
    return [
        rows.read_as(HeldSeat, it, place=rows.read_place(it), kind=kinds[it["kind"]])
        for it in found
    ]


def _open_in(
    db: sqlite3.Connection, place_id: int, channel_id: int | None, kinds: Mapping[str, Kind]
) -> list[int]:
    found = db.execute(
        f"SELECT id, kind FROM tables WHERE place_id = ? AND {_IS_OPEN}"
        " AND channel_id = coalesce(?, channel_id) ORDER BY id",
        (place_id, channel_id),
    )
    return [row["id"] for row in found if kinds[row["kind"]].is_public]


def _lobbies_in(db: sqlite3.Connection, place_id: int) -> list[tuple[int, int]]:
    query = "SELECT id, channel_id FROM tables WHERE place_id = ? AND stage = 'lobby'"
    return sorted(map(tuple, db.execute(query, (place_id,))), reverse=True)


def _of_tournaments_in(db: sqlite3.Connection, place: Place) -> list[int]:
    found = db.execute(
        "SELECT id, fixture FROM tables WHERE place_id = ? AND stage = 'playing'"
        " AND fixture NOT NULL",
        (place.id,),
    )
    homes = {row["id"]: Fixture(*json.loads(row["fixture"])).channel_id for row in found}
    return [table_id for table_id, home in homes.items() if home == place.channel_id]
