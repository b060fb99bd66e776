from types import SimpleNamespace

import discord
import pytest

from bot import shortcuts


@pytest.fixture
async def client():
    async with discord.Client(intents=discord.Intents.none()) as client:
        yield client


async def test_idle_buckets_are_dropped_once_a_minute_and_no_sooner(client, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(shortcuts, "time", clock)
    shortcuts.sweep_rate_limits_rarely(client)
    now = 0
    for number in range(300):
        client.http.get_ratelimit(f"idle {number}")._last_request -= 600
    now = 59
    client.http.get_ratelimit("early")
    assert len(client.http._buckets) == 301
    now = 61
    client.http.get_ratelimit("due")
    assert set(client.http._buckets) == {"early", "due"}
