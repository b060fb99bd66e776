"""Putting a backup in the database's place, and keeping what was there."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import SetupError
from bot.hosting.database_file import check_integrity, nearest_folder, own_files, reading, real_path
from bot.hosting.database_lock import AlreadyRunningError, exclusive_lock
from bot.hosting.forgetting_again import keep_forgotten
from bot.hosting.losses import is_empty
from engine.store import UnusableDatabaseError
from engine.store.file import copying, write_ahead_log
from engine.store.file.backups import KEPT_DAYS, Backups, Reason, require_room
from engine.store.file.schema import check_version, migrate, migrations

_CHOOSE_ANOTHER = "Nothing was changed. Choose another backup."


def restore(backups: Backups, source: Path | None) -> list[str]:
    """Put a backup in place, or with none an empty database. Return what to tell the host."""
    database = real_path(backups.database)
    staged = Path(f"{database}.restoring")
    try:
        with exclusive_lock(backups.database):
            try:
                return _restore(backups, source, staged)
            finally:
                copying.remove(staged)
    except AlreadyRunningError:
        raise SetupError(
            f"The bot is running on {database}. Stop it, then restore. Nothing was changed."
        ) from None
    except (OSError, sqlite3.Error, UnusableDatabaseError) as error:
        raise SetupError(f"Cannot restore: {getattr(error, 'strerror', 0) or error}.") from None


def piped_copy(database: Path) -> Path:
    return nearest_folder(database) / f"{database.name}.piped"


def remove_leftovers(database: Path) -> None:
    """Delete what a restore that was killed has left, since it may hold people erased later."""
    for path in (piped_copy(database), Path(f"{real_path(database)}.restoring")):
        copying.remove(path)


def _restore(backups: Backups, source: Path | None, staged: Path) -> list[str]:
    database = real_path(backups.database)
    can_be_opened = not (is_empty(database) or write_ahead_log.is_of_another_file(database))
    owner = (database if database.exists() else database.parent).stat()
    new_folders = [] if backups.folder.exists() else [backups.folder]
    if source:
        _stage_copy(source, database, staged)
    else:
        _stage_empty(staged)
    if can_be_opened:
        _settle(database)
    notes = keep_forgotten(staged, backups, can_be_opened=can_be_opened)
    if kept := _set_aside(database, backups):
        notes.append(f"What was there is kept for {KEPT_DAYS} days as {kept}.")
    if sys.platform != "win32" and os.geteuid() == 0:  # or the bot's user could not open them
        new = [staged, Path(f"{database}.lock"), *([kept, *new_folders] if kept else [])]
        for path in (it for it in new if it.stat().st_uid == 0):
            os.chown(path, owner.st_uid, owner.st_gid)
    copying.move_into_place(staged, database)
    return notes


def _stage_copy(source: Path, database: Path, staged: Path) -> None:
    if real_path(source) in (*own_files(database), staged):
        raise SetupError(f"{source} is the live database. Name a backup, or a copy of it.")
    if is_empty(source) or write_ahead_log.is_of_another_file(source):
        raise SetupError(f"{source} is not a whole Hearts backup.\n{_CHOOSE_ANOTHER}")
    with reading(source, if_damaged=_CHOOSE_ANOTHER) as db:
        try:
            version = check_version(db, source, sys.maxsize)
        except UnusableDatabaseError:
            version = 0
        if not version:
            raise SetupError(f"{source} is not a Hearts backup.\n{_CHOOSE_ANOTHER}")
        check_version(db, source, len(migrations()))
        check_integrity(db)
        require_room(staged.parent, copying.size_of(db))
        copying.write_copy(db, staged)


def _stage_empty(staged: Path) -> None:
    copying.remove(staged)
    staged.touch(mode=0o600)
    with closing(sqlite3.connect(staged, isolation_level=None)) as db:
        migrate(db, staged, migrations())


def _settle(database: Path) -> None:
    """Fold in the -wal file, and refuse another program's database. A damaged one may go."""
    with suppress(sqlite3.Error), closing(copying.connect_to(database, "mode=rw")) as db:
        try:
            check_version(db, database, sys.maxsize)
        except UnusableDatabaseError as error:
            raise SetupError(str(error)) from None


def _set_aside(database: Path, backups: Backups) -> Path | None:
    """Move the files as they are. The database goes first, so that no bot starts on a part."""
    ends = [it for it in ("", "-wal", "-journal") if _size(Path(f"{database}{it}"))]
    kept = backups.new_path(Reason.REPLACED, time.time()) if ends else None
    if kept:
        if kept.parent.stat().st_dev != database.parent.stat().st_dev:
            require_room(kept.parent, sum(_size(Path(f"{database}{it}")) for it in ends))
        for end in ends:
            shutil.move(f"{database}{end}", f"{kept}{end}")
        kept.touch(mode=0o600)  # its date decides how long it is kept
    copying.remove(database)
    return kept


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
