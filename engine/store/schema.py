"""Numbered migrations, and the backups that guard them."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

log = logging.getLogger(__name__)

_PAGES_A_STEP = 25_000  # of a backup: 100 MB
_APPLICATION_ID = int.from_bytes(b"Hrts")
OLDEST_SQLITE = (3, 31)


class UnusableDatabaseError(Exception):
    """The file cannot serve as this version's database. The message tells the host what to do."""


def migrations() -> list[str]:
    """Return the scripts in order. Running the first n makes schema version n."""
    scripts = sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda it: it.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def check_sqlite() -> None:
    """Refuse an SQLite library that is too old for the store's statements."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableDatabaseError(
            f"Hearts needs SQLite {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or newer, and this Python "
            f"has {sqlite3.sqlite_version}. Upgrade the system's SQLite, install a Python that "
            "brings its own, or use Docker."
        )


def check_version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    """Return a database's schema version, refusing a newer one or another program's file."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise UnusableDatabaseError(
            f"{path} is from a newer version of Hearts (schema {version}; this one reads up to "
            f"{newest}). Upgrade Hearts, or restore a backup made by this version."
        )
    is_ours = connection.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not is_ours and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise UnusableDatabaseError(
            f"{path} belongs to another program. Point HEARTS_DATABASE at a file of its own."
        )
    return version


def migrate(connection: sqlite3.Connection, path: Path, scripts: Sequence[str]) -> None:
    """Bring a database up to date, one transaction a script, after backing it up."""
    check_sqlite()
    version = check_version(connection, path, len(scripts))
    is_upgrade = 0 < version < len(scripts)
    if is_upgrade:
        backup = path.with_name(f"{path.name}.schema-{version}.backup")
        log.info("Upgrading the database, after copying it to %s", backup)
        back_up(connection, backup, lambda share: log.info("Copied %.0f%%", 100 * share))
    for number, script in enumerate(scripts[version:], start=version + 1):
        if is_upgrade:
            log.info("Upgrading to schema %d of %d", number, len(scripts))
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}\n; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
        finally:
            connection.rollback()
    if is_upgrade:
        log.info("The database is up to date")


def back_up(
    source: sqlite3.Connection, destination: Path, report: Callable[[float], None] | None = None
) -> None:
    """Write a consistent copy as a single file, which appears only once it is whole.

    `report` is told the share copied. It needs a source that nothing else writes to, since a write
    between two steps would start the copy again.
    """
    partial = destination.with_name(f"{destination.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            if report:
                source.backup(
                    copy, pages=_PAGES_A_STEP, progress=lambda _, left, of: report(1 - left / of)
                )
            else:
                source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
