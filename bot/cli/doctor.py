"""`hearts doctor`: check the settings, the database, its backups, the token and the search."""

import argparse
import asyncio
import os
import shutil
import sqlite3
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from discord.gateway import DiscordWebSocket

from bot.connection import account, bans, identifies
from bot.connection.proxy import Proxies
from bot.errors import SetupError
from bot.hosting import database_file, logs, losses
from bot.hosting.daily_backups import FAILURE_FACT
from bot.output import print_line
from bot.settings import DatabaseSettings, Settings
from bot.settings.loading import ignored_settings, load
from engine.computer.search.trouble import WHAT_IS_LOST
from engine.computer.search.warm_up import check_search
from engine.store.file import facts
from engine.store.file.backups import Backups
from engine.store.file.schema import check_version, migrations

_T = TypeVar("_T")
Verdict = Literal["ok", "warning", "PROBLEM"]
_OVERDUE_HOURS = 26
_NO_SPACE_MB = 1


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Safe while the bot runs. Exits with 2 if it finds a problem."


def run(_: argparse.Namespace) -> int:
    status = 0
    for verdict, text in _examine():
        print_line(f"{verdict:9}{textwrap.indent(text, ' ' * 9).lstrip()}")
        if verdict == "PROBLEM":
            status = SetupError.exit_status
    return status


def _examine() -> Iterator[Finding]:
    settings = None
    try:
        settings = load(Settings)
    except SetupError as error:
        yield Finding("PROBLEM", str(error))
    else:
        logs.configure(settings)
        yield Finding("ok", "The settings are valid.")
        yield from (Finding("warning", line) for line in ignored_settings())
    try:
        stored = load(DatabaseSettings)
    except SetupError:
        return  # reported with the other settings
    backups = Backups(stored.database, stored.backups)
    yield from _until_problem(_examine_database(backups))
    yield from _until_problem(_examine_backups(backups))
    if settings:
        yield from _until_problem(_examine_token(settings))
        yield _examine_search()  # last, since the first compile is slow


def _until_problem(findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except SetupError as error:
        yield Finding("PROBLEM", str(error))


def _examine_database(backups: Backups) -> Iterator[Finding]:
    path = backups.database
    database_file.refuse_old_sqlite()
    yield Finding("ok", f"SQLite {sqlite3.sqlite_version} is new enough.")
    database_file.check_place(path)
    losses.refuse_lost(backups)
    if path.exists():
        newest = len(migrations())
        with database_file.reading(path) as db:
            version = check_version(db, path, newest)
            database_file.check_integrity(db)
        yield Finding(
            "ok", f"The database {path.absolute()} is intact and writable, at schema {version}."
        )
        if 0 < version < newest:
            yield Finding("ok", f"The next start backs it up and upgrades it to schema {newest}.")
    else:
        yield Finding("ok", f"There is no database yet. The first start makes {path.absolute()}.")
    free_mb = shutil.disk_usage(database_file.nearest_folder(path)).free // 2**20
    if free_mb < database_file.LOW_SPACE_MB:
        yield Finding(
            "PROBLEM" if free_mb < _NO_SPACE_MB else "warning",
            f"Its disk has {free_mb} MB free. Moves are refused while the disk is full.",
        )


def _examine_backups(backups: Backups) -> Iterator[Finding]:
    folder, newest = backups.folder, backups.newest_checked()
    nearest = database_file.nearest_folder(folder / "a backup")
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise SetupError(
            f"No backup can be written to {folder}.\n"
            "Set HEARTS_BACKUPS to a folder that this user can write to."
        )
    if failure := _noted(backups.database, lambda db: facts.get(db, FAILURE_FACT)):
        yield Finding("PROBLEM", f"The bot's latest backup failed: {failure}.")
    if newest is None:
        yield Finding("ok", f"There is no backup yet. A running bot makes one a day, in {folder}.")
    else:
        hours = (time.time() - newest.made_at) / 3600
        verdict: Verdict = "ok" if hours < _OVERDUE_HOURS else "warning"
        yield Finding(verdict, f"The newest backup is {hours:.0f} h old: {newest.path}")


def _noted(database: Path, query: Callable[[sqlite3.Connection], _T]) -> _T | None:
    """Read one of the bot's notes. A database that cannot be read is reported elsewhere."""
    with suppress(SetupError, OSError):
        losses.refuse_lost(Backups(database))
        with database_file.reading(database) as db:
            return query(db)
    return None


def _examine_token(settings: Settings) -> Iterator[Finding]:
    if seconds := _noted(settings.database, bans.seconds_left):
        raise bans.BannedError(seconds)
    proxies = Proxies()
    if way := proxies.describe(account.api_url(settings)):
        yield Finding("ok", way)
    found = asyncio.run(account.look_up(settings))
    yield Finding("ok", f"Discord accepts the token, which belongs to {found.name}.")
    if found.has_interactions_endpoint:
        yield Finding("PROBLEM", account.HAS_ENDPOINT_URL)
    if seconds := identifies.seconds_to_wait(found.identifies, found.shards, counted_here=0):
        yield Finding(
            "warning",
            f"Only {found.identifies.remaining} of today's {found.identifies.total} identifies are "
            f"left, so the next start waits {seconds:.0f} s. Look in the log for a crash loop.",
        )
    yield from (Finding("ok", line) for line in found.how_to_install())
    gateway = DiscordWebSocket.DEFAULT_GATEWAY
    if proxy := proxies.choose(gateway):  # which may allow one of Discord's hosts and not the other
        asyncio.run(account.try_gateway(gateway, proxy))
    if way := proxies.describe(gateway):
        yield Finding("ok", way)


def _examine_search() -> Finding:
    if trouble := check_search():
        return Finding("warning", f"The search cannot run, because {trouble}.\n{WHAT_IS_LOST}")
    return Finding("ok", "The search behind hard computers, hints and reviews works.")
