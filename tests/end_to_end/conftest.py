import logging

import pytest
import simcord

from bot import Settings, build
from cogs.delivery.emojis import DRAWINGS
from engine.rules import Layout, cards
from tests.end_to_end import api_spec
from tests.end_to_end.club import Club


@pytest.fixture
def stacked(club):
    """Return a function that stacks the next deal."""
    return lambda *hands: club.stacked.append(Layout(tuple(map(cards, hands))))


@pytest.fixture
def pace():
    return 0


@pytest.fixture
def other_settings():
    return {}


@pytest.fixture
async def club(tmp_path, caplog, pace, other_settings):
    database = tmp_path / "hearts.db"
    settings = Settings(discord_token="x", database=database, pace=pace, **other_settings)
    client = build(settings)
    env = simcord.Env(client, shard_count=1, settle_timeout=6)
    for name in DRAWINGS:  # or each test would begin by uploading them
        env.backend.create_application_emoji(name)
    await env.start()
    club = Club(env, client, settings)
    yield club
    await club.client.close()
    await env.shutdown()
    env.raise_errors()
    errors = [it for it in caplog.get_records("call") if it.levelno >= logging.ERROR]
    assert not errors, [error.getMessage() for error in errors]
    if api_spec.SPEC.exists():  # without it, `test_api_spec.py` is skipped and says why
        assert api_spec.disagreements(env.http_requests) == []
