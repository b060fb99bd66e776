"""Refuse a database that is lost or mixed up, before opening it makes that worse."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import SetupError
from bot.hosting.database_file import reading
from bot.hosting.database_lock import AlreadyRunningError, exclusive_lock
from engine.store import UnusableDatabaseError
from engine.store.file import copying, write_ahead_log
from engine.store.file.backups import Backups
from engine.store.file.schema import check_version, migrations

_DATED_NAME = re.compile(r"(.+)-\d{4}-\d\d-\d\d-\d{6}\.db")  # from `hearts backup FOLDER`


def refuse_unusable(backups: Backups) -> None:
    """Raise `SetupError` unless a bot can start on this database. The caller holds its lock."""
    _refuse_vanished(backups)
    _refuse_swapped(backups.database)
    if backups.database.exists():
        with reading(backups.database) as db:
            check_version(db, backups.database, len(migrations()))


def refuse_lost(backups: Backups) -> None:
    """Raise `SetupError` if opening the database could destroy something, bot running or not."""
    _refuse_vanished(backups)
    if write_ahead_log.has_pages(backups.database):
        with suppress(AlreadyRunningError), exclusive_lock(backups.database, waits=False):
            _refuse_swapped(backups.database)


def is_empty(database: Path) -> bool:
    """Say whether a file is missing or has no page. SQLite would delete the -wal beside it."""
    return not database.is_file() or database.stat().st_size < 512


def _refuse_vanished(backups: Backups) -> None:
    database = backups.database
    has_log = write_ahead_log.has_pages(database)
    if not (is_empty(database) or (not has_log and _has_no_tables(database))):
        return
    if has_log:
        trace = f"{write_ahead_log.beside(database).name} shows that it was in use"
    elif earlier := [it.path for it in backups.copies()] or _hosts_backups(backups):
        trace = f"there are backups in {earlier[-1].parent}"
    else:
        return
    raise SetupError(
        f"The database {database.absolute()} is {'empty' if database.exists() else 'missing'}, "
        f"but {trace}.\n"
        "If it is somewhere else, correct HEARTS_DATABASE. Otherwise:\n"
        "    hearts restore            lists the backups\n"
        "    hearts restore FILE       puts one in place\n"
        "    hearts restore --empty    begins afresh, with no games or scores"
    )


def _refuse_swapped(database: Path) -> None:
    if write_ahead_log.is_of_another_file(database):
        raise SetupError(
            f"{database.absolute()} was replaced, and {write_ahead_log.beside(database).name} "
            "beside it belongs to the file that was there before. Together they would be corrupt.\n"
            "Run `hearts restore FILE` on the backup that you copied, which sets both aside."
        )


def _has_no_tables(database: Path) -> bool:
    with suppress(sqlite3.Error), closing(copying.connect_to(database, "immutable=1")) as db:
        return not db.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()
    return False


def _hosts_backups(backups: Backups) -> list[Path]:
    """Find the backups that a host keeps in the folder, unless named for another database."""
    found = []
    for path in backups.files_of_the_host():
        if (dated := _DATED_NAME.fullmatch(path.name)) and dated[1] != backups.database.stem:
            continue
        with (
            suppress(sqlite3.Error, UnusableDatabaseError),
            closing(copying.connect_to(path, "immutable=1")) as db,
        ):
            if check_version(db, path, newest=2**31):
                found.append(path)
    return found
