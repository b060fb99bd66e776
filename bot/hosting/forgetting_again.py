"""Erase from a backup, before it is restored, those who have since asked to be forgotten."""

import asyncio
import mmap
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from cogs.kinds import KINDS
from engine.store import Database, TableStore
from engine.store.challenges.registry import Challenges
from engine.store.erasing import forgotten, steps
from engine.store.erasing.eraser import Eraser
from engine.store.file import copying, write_ahead_log
from engine.store.file.backups import Backups
from engine.store.file.schema import migrate, migrations
from engine.store.tournament_store import TournamentStore
from engine.tables import Seating, Tables
from engine.tables.running.downtime import DowntimeLog
from engine.tournaments.registry import Tournaments

_FIRST_SCHEMA_WITH_MARKS = 5
_ASK_AGAIN = "may be back. Tell your players, so that they can use `/hearts forget` again."


def keep_forgotten(staged: Path, backups: Backups, *, can_be_opened: bool) -> list[str]:
    """Go by the database that is being replaced, and by the other copies. Return what to say."""
    with closing(sqlite3.connect(staged, isolation_level=None)) as db:
        told = _ask(backups.database, db) if can_be_opened else None
        marks, people = told or (_marks_in_bytes(backups.database), set())
        for copy in backups.copies():
            marks |= _marks_in_copy(copy.path)
        marks -= forgotten.marks(db)
        people |= forgotten.people_marked(db, marks)
        notes = _doubts(db, is_told=told is not None) if copying.was_ever_used(db) else []
        if people and _version(db) < len(migrations()):
            notes.append("Erasing them upgraded the file, so older versions will refuse it.")
        if people:
            migrate(db, staged, migrations())
        with db:
            db.execute("BEGIN")
            forgotten.add(db, marks)
            for user_id in people:
                steps.begin(db, steps.Target.PERSON, user_id)
    if people:
        asyncio.run(_finish_erasing(staged))
        who = "1 person who has" if len(people) == 1 else f"{len(people)} people who have"
        notes.insert(0, f"Erased again: {who} asked to be forgotten since this backup.")
    return notes


def _ask(replaced: Path, backup: sqlite3.Connection) -> tuple[set[str], set[int]] | None:
    with suppress(sqlite3.Error), closing(copying.connect_to(replaced)) as db:
        if copying.was_ever_used(db):
            is_early = _version(backup) < _FIRST_SCHEMA_WITH_MARKS
            return forgotten.marks(db), forgotten.people_unnamed(backup, db) if is_early else set()
    return None


def _doubts(backup: sqlite3.Connection, *, is_told: bool) -> list[str]:
    if not is_told:
        return [
            "The database that was here cannot say who has asked to be forgotten since this "
            f"backup, so some of them {_ASK_AGAIN}"
        ]
    if _version(backup) < _FIRST_SCHEMA_WITH_MARKS:
        return [
            "The version that made this backup kept no list of who asked to be forgotten. Anyone "
            f"who asked it after the backup, and had finished no game with others, {_ASK_AGAIN}"
        ]
    return []


def _marks_in_copy(path: Path) -> set[str]:
    if not write_ahead_log.has_pages(path):
        with suppress(sqlite3.Error), closing(copying.connect_to(path, "immutable=1")) as db:
            return forgotten.marks(db)
    return _marks_in_bytes(path)


def _marks_in_bytes(database: Path) -> set[str]:
    """Search files that SQLite cannot read."""
    found = set()
    for path in (database, write_ahead_log.beside(database)):
        with (
            suppress(OSError, ValueError),  # missing, or empty
            path.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
        ):
            found |= {it[0].decode() for it in re.finditer(forgotten.MARK.pattern.encode(), data)}
    return found


async def _finish_erasing(path: Path) -> None:
    database = Database(path)
    await database.open()
    try:
        tables = Tables(TableStore(database, KINDS), time.time)
        await DowntimeLog(tables.downtime, tables.storage).load()
        tournaments = Tournaments(TournamentStore(database), time.time)
        challenges = Challenges(database, tables.clock)
        await Eraser(database, tables, Seating(tables), tournaments, challenges).resume()
        if await database.read(steps.unfinished):
            raise sqlite3.OperationalError("those who asked to be forgotten cannot be erased")
    finally:
        await database.close()


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
