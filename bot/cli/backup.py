"""`hearts backup`: write a consistent copy of the database."""

import argparse
import os
import sqlite3
import sys
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupError
from bot.hosting import losses
from bot.hosting.database_file import check_integrity, own_files, reading, real_path
from bot.output import print_notice
from bot.settings import DatabaseSettings
from bot.settings.loading import ignored_settings, load
from engine.store.file import copying
from engine.store.file.backups import Backups, require_room, room_for_games
from engine.store.file.schema import check_version


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "destination",
        metavar="DEST",
        help="a file, or a folder to put a dated file in; only an earlier backup is ever replaced",
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        settings = load(DatabaseSettings)
        for line in ignored_settings():
            print(line, file=sys.stderr)
        print_notice(_back_up(Backups(settings.database, settings.backups), arguments.destination))
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    return 0


def _back_up(backups: Backups, wanted: str) -> str:
    database = backups.database
    try:
        losses.refuse_lost(backups)
        is_missing = losses.is_empty(database)
    except OSError as error:
        raise SetupError(f"Cannot read the database {database}: {error.strerror}.") from None
    if is_missing:
        raise SetupError(
            f"There is no database at {database.absolute()}.\n"
            "Run this in the bot's folder, or set HEARTS_DATABASE as the bot has it."
        )
    with reading(database) as source:
        check_version(source, database, newest=sys.maxsize)  # a newer one copies just as well
        check_integrity(source)  # or a damaged copy might replace the last good one
        try:
            destination = _file_for(database, wanted)
            replaces = _check_destination(database, destination)
            if replaces and not copying.was_ever_used(source):
                _refuse_if_used(destination)
            _write(source, destination, database)
        except (OSError, sqlite3.Error) as error:
            raise SetupError(
                f"Cannot write a backup to {wanted}: {getattr(error, 'strerror', 0) or error}."
            ) from None
    ending = ", replacing an earlier backup" if replaces else ""
    return f"Backed up {database} to {destination}{ending}."


def _write(source: sqlite3.Connection, destination: Path, database: Path) -> None:
    folder, partial = destination.parent, Path(f"{destination}.partial")
    folder.mkdir(parents=True, exist_ok=True)
    require_room(folder, copying.size_of(source) + room_for_games(folder, database))
    copying.write_copy(source, partial)
    copying.move_into_place(partial, destination)


def _refuse_if_used(backup: Path) -> None:
    with reading(backup) as db:
        if copying.was_ever_used(db):
            raise SetupError(
                f"The database holds nothing, and {backup} does, so it was not replaced.\n"
                f"To get its games back, stop the bot and run `hearts restore {backup}`. "
                "Otherwise choose another name."
            )


def _file_for(database: Path, wanted: str) -> Path:
    path = real_path(Path(os.path.expanduser(wanted)))  # noqa: PTH111 (Path's raises on ~nobody)
    if path.is_dir() or wanted.endswith(("/", os.sep)):
        return path / f"{database.stem}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    return path


def _check_destination(database: Path, destination: Path) -> bool:
    """Refuse to write over anything but a backup, and say whether one is there."""
    scratch = Path(f"{destination}.partial")
    is_taken = destination.exists()
    if {destination, scratch} & set(own_files(database)) or (
        is_taken and destination.samefile(database)
    ):
        raise SetupError(f"{destination} belongs to the live database. Choose another name.")
    if not is_taken or (destination.is_file() and destination.stat().st_size == 0):
        return False
    if not _is_backup(destination):
        raise SetupError(
            f"{destination} already exists and is not a Hearts backup. Choose another name."
        )
    return True


def _is_backup(path: Path) -> bool:
    """Tell a backup from another bot's live database by its journal, which is never WAL."""
    if not path.is_file():
        return False
    try:
        with reading(path) as db:
            version = check_version(db, path, newest=sys.maxsize)
            return version > 0 and db.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
    except SetupError:
        return False
