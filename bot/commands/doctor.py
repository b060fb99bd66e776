"""`hearts doctor`: check the settings, the database and the token, changing nothing."""

import argparse
import asyncio
import io
import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from bot import account, database_file, identifies, logs
from bot.errors import SetupError
from bot.invite import invite_link
from bot.settings import DatabaseSettings, Settings
from bot.settings_help import doubts, load
from engine.store.schema import check_version, migrations

_LOW_SPACE_MB, _NO_SPACE_MB = 100, 1


class Finding(NamedTuple):
    verdict: Literal["ok", "warning", "PROBLEM"]
    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Safe while the bot runs. Exits with 2 if it finds a problem."


def run(_: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a bot's name may be in any script
    status = 0
    for verdict, text in _examine():
        print(f"{verdict:9}{textwrap.indent(text, ' ' * 9).lstrip()}", flush=True)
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
        yield from (Finding("warning", doubt) for doubt in doubts())
    try:
        database = load(DatabaseSettings).database
    except SetupError:
        return  # reported with the other settings
    yield from _until_trouble(_examine_database(database))
    if settings:
        yield from _until_trouble(_examine_token(settings))


def _until_trouble(findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except SetupError as error:
        yield Finding("PROBLEM", str(error))


def _examine_database(path: Path) -> Iterator[Finding]:
    database_file.check_place(path)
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
    if free_mb < _LOW_SPACE_MB:
        yield Finding(
            "PROBLEM" if free_mb < _NO_SPACE_MB else "warning",
            f"Its disk has {free_mb} MB free. Moves are refused while the disk is full.",
        )


def _examine_token(settings: Settings) -> Iterator[Finding]:
    found = asyncio.run(account.look_up(settings))
    yield Finding("ok", f"Discord accepts the token, which belongs to {found.name}.")
    if found.has_interactions_endpoint:
        yield Finding("PROBLEM", account.CLICKS_GO_ELSEWHERE)
    if seconds := identifies.seconds_to_wait(found.identifies, found.shards, counted_here=0):
        yield Finding(
            "warning",
            f"Only {found.identifies.remaining} of today's {found.identifies.total} identifies are "
            f"left, so the next start waits {seconds:.0f} s. Look in the log for a crash loop.",
        )
    yield Finding("ok", f"Add the bot to a server: {invite_link(found.application_id)}")
