"""Numbered migrations, and the copy that guards them."""

import logging
import sqlite3
import time
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from engine.store.file.backups import Backups, Reason

log = logging.getLogger(__name__)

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


def migrate(
    connection: sqlite3.Connection,
    path: Path,
    scripts: Sequence[str],
    backups: Backups | None = None,
) -> None:
    """Bring a database up to date, one transaction a script, after putting a copy in `backups`."""
    check_sqlite()
    version = check_version(connection, path, len(scripts))
    is_upgrade = 0 < version < len(scripts)
    copy = _copy_first(connection, backups) if backups and is_upgrade else None
    connection.execute("PRAGMA secure_delete = ON")  # or a rebuilt table's old rows would stay
    for number, script in enumerate(scripts[version:], start=version + 1):
        if is_upgrade:
            log.info("Upgrading to schema %d of %d", number, len(scripts))
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}\n; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
        except sqlite3.Error:
            if copy and number == version + 1:  # nothing changed, and each start would add one
                copy.unlink()
            raise
        finally:
            connection.rollback()
    if is_upgrade:
        log.info("The database is up to date")


def _copy_first(connection: sqlite3.Connection, backups: Backups) -> Path:
    log.info("Upgrading the database, after copying it to %s", backups.folder)
    try:
        return backups.make(connection, Reason.UPGRADE, time.time())
    except (OSError, sqlite3.OperationalError) as error:
        raise UnusableDatabaseError(
            f"Cannot copy {backups.database} to {backups.folder} before upgrading it: "
            f"{getattr(error, 'strerror', None) or error}.\nNothing was changed. Free some space "
            "there, or set HEARTS_BACKUPS to a folder that has room and can be written."
        ) from None
