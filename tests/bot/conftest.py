import logging
import os
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.connection import account
from engine.store.file.schema import migrate, migrations
from tests.bot.front_door import TOKEN, FrontDoor


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working folder with no settings, and a process put back as it was afterwards."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.upper().startswith(("HEARTS_", "DISCORD_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SSL_CERT_FILE", "")  # so that what a test's .env exports is undone
    monkeypatch.delenv("SSL_CERT_FILE")
    for owner, name in (
        (Route, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (sys, "excepthook"),
        (threading, "excepthook"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(account, "RETRY_SECONDS", (0, 0))
    levels = {it: it.level for it in map(logging.getLogger, (None, "bot", "cogs", "engine"))}
    yield tmp_path
    logging.captureWarnings(False)
    for logger, level in levels.items():
        logger.setLevel(level)


@pytest.fixture
async def door(home, monkeypatch):
    """A stand-in for Discord, with the environment set to reach it."""
    async with FrontDoor() as door:
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("HEARTS_API_URL", door.api_url)
        monkeypatch.setenv("HEARTS_GATEWAY_URL", door.gateway_url)
        yield door


@pytest.fixture
def database(home):
    """The default database, as a stopped bot leaves it."""
    path = home / "hearts.db"
    with closing(sqlite3.connect(path)) as db:
        migrate(db, path, migrations())
        db.execute("PRAGMA journal_mode = WAL")
    return path
