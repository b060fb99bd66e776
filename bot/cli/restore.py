"""`hearts restore`: put a backup in the database's place."""

import argparse
import os
import shutil
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupError
from bot.hosting.database_file import refuse_old_sqlite
from bot.hosting.restoring import piped_copy, restore
from bot.output import print_line, print_notice
from bot.settings import DatabaseSettings
from bot.settings.loading import ignored_settings, load
from engine.store.file import copying
from engine.store.file.backups import Backups, Reason

_REASONS = {
    Reason.DAILY: "daily",
    Reason.UPGRADE: "before an upgrade",
    Reason.REPLACED: "replaced by a restore",
    Reason.RESCUED: "rescued",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("file", metavar="FILE", nargs="?", help="a backup, or - for standard input")
    which.add_argument("--empty", action="store_true", help="begin afresh, with no games or scores")
    parser.epilog = "With neither, it lists the bot's own backups. What it replaces is kept."


def run(arguments: argparse.Namespace) -> int:
    try:
        settings = load(DatabaseSettings)
        for line in ignored_settings():
            print(line, file=sys.stderr)
        refuse_old_sqlite()
        backups = Backups(settings.database, settings.backups)
        if arguments.file is None and not arguments.empty:
            _list(backups)
        else:
            print_notice("\n".join(_restore(backups, arguments.file)))
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    return 0


def _list(backups: Backups) -> None:
    copies = backups.copies()[::-1]
    print_line(
        f"The bot's backups of {backups.database.absolute()}, newest first:"
        if copies
        else f"The bot has no backup of {backups.database.absolute()} in {backups.folder}."
    )
    for made_at, path, reason in copies:
        date, size = datetime.fromtimestamp(made_at, UTC), path.stat().st_size / 2**20
        print_line(f"{date:%Y-%m-%d %H:%M} UTC {size:8.1f} MB  {_REASONS[reason]:22} {path}")
    print_line("To put one of these or one of your own in place, stop the bot and run:")
    print_line("    hearts restore FILE")


def _restore(backups: Backups, wanted: str | None) -> list[str]:
    database = backups.database.absolute()
    if wanted is None:
        return [f"{database} is now empty. Start the bot.", *restore(backups, None)]
    notes = _restore_piped(backups) if wanted == "-" else restore(backups, _find(backups, wanted))
    name = "the backup" if wanted == "-" else wanted
    return [f"Restored {name} to {database}. Start the bot.", *notes]


def _restore_piped(backups: Backups) -> list[str]:
    path = piped_copy(backups.database)
    try:
        path.touch(mode=0o600)
        with path.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        return restore(backups, path)
    except SetupError as error:
        raise SetupError(str(error).replace(str(path), "The input")) from None
    except OSError as error:
        raise SetupError(f"Cannot restore: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            copying.remove(path)


def _find(backups: Backups, wanted: str) -> Path:
    # Path's own methods raise on ~nobody, and in a forbidden folder.
    for path in (Path(os.path.expanduser(wanted)), backups.folder / wanted):  # noqa: PTH111
        if os.path.isfile(path):  # noqa: PTH113
            return path
    raise SetupError(f"There is no file at {wanted}. `hearts restore` lists the bot's backups.")
