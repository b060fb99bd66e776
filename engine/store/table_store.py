"""`TableStorage` on SQLite."""

import logging
import sqlite3

from engine.store import table_rows
from engine.store.database import Database
from engine.tables import Table
from engine.tables.storage import Alarm, Held

log = logging.getLogger(__name__)

_IS_OPEN = "stage IN ('lobby', 'playing')"
_NONSENSE = (ValueError, TypeError, LookupError, AttributeError)


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def insert(self, table: Table) -> Table:
        return await self._database.write(table_rows.insert, table)

    async def save(self, before: Table, after: Table) -> Table:
        return await self._database.write(table_rows.save, before, after)

    async def load(self, table_id: int) -> Table | None:
        try:
            return await self._database.read(table_rows.load, table_id)
        except _NONSENSE as error:
            # Only the kind of fault is logged: its message may name cards in someone's hand.
            log.error("Table %d is unreadable (%s) and set aside", table_id, type(error).__name__)
            await self._database.write(_set_aside, table_id)
            return None

    async def alarms(self) -> list[Alarm]:
        return await self._database.read(_alarms)

    async def held_by(self, user_id: int) -> list[Held]:
        return await self._database.read(_held_by, user_id)

    async def open_in(self, guild_id: int, channel_id: int | None = None) -> list[int]:
        return await self._database.read(_open_in, guild_id, channel_id)


def _set_aside(db: sqlite3.Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET stage = 'unreadable', wake_at = NULL WHERE id = ?", (table_id,))


def _alarms(db: sqlite3.Connection) -> list[Alarm]:
    # A clock of seconds is wrong after any restart; one of a day can wait for its next chore.
    rows = db.execute(
        "SELECT id, CAST(wake_at AS REAL), stage = 'playing'"
        " AND (SELECT count(user_id) FROM seats WHERE table_id = id) > 1"
        """ AND setup NOT LIKE '%"speed":"slow"%'"""
        " FROM tables WHERE wake_at IS NOT NULL ORDER BY 3 DESC, last_click DESC"
    )
    return [Alarm(*row) for row in rows]


def _held_by(db: sqlite3.Connection, user_id: int) -> list[Held]:
    rows = db.execute(
        "SELECT id, guild_id, channel_id, presence = 'left', day IS NOT NULL"
        " FROM seats JOIN tables ON id = table_id"
        f" WHERE user_id = ? AND {_IS_OPEN} ORDER BY id DESC",
        (user_id,),
    )
    return [Held(*row) for row in rows]


def _open_in(db: sqlite3.Connection, guild_id: int, channel_id: int | None) -> list[int]:
    rows = db.execute(
        f"SELECT id FROM tables WHERE guild_id = ? AND {_IS_OPEN} AND day IS NULL"
        " AND channel_id = coalesce(?, channel_id) ORDER BY id",
        (guild_id, channel_id),
    )
    return [row[0] for row in rows]
