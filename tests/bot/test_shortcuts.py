from types import SimpleNamespace

import discord
import pytest

from bot.connection import shortcuts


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


async def test_a_long_window_is_waited_for_only_once_nothing_remains(client):
    client.http.max_ratelimit_timeout = 30
    shortcuts.wait_only_when_nothing_remains(client)
    for remaining in (2, 1, 0):
        async with client.http.get_ratelimit("threads") as bucket:
            told = {"Limit": 3, "Remaining": remaining, "Reset-After": 300}
            bucket.update(SimpleNamespace(headers={f"X-Ratelimit-{k}": v for k, v in told.items()}))
    with pytest.raises(discord.RateLimited):
        await client.http.get_ratelimit("threads").acquire()
