import asyncio
from types import SimpleNamespace

import pytest
from discord.http import Route

from cogs.delivery.http.rate_limits import RateLimits, Scope, read_limit

VIA = {"Via": "1.1 google"}
POST = Route("POST", "/channels/{channel_id}/messages", channel_id=1)


def answer(token):
    return Route("POST", "/interactions/1/{webhook_token}/callback", webhook_token=token)


@pytest.fixture
async def host(monkeypatch):
    """Rate limits on a clock that moves only when told to, and what has stopped turn clocks."""
    host = SimpleNamespace(now=0, stops=set())
    host.limits = RateLimits(SimpleNamespace(begin=host.stops.add, end=host.stops.remove))

    async def wait(seconds):
        host.now += seconds
        for _ in range(2):
            await asyncio.sleep(0)

    host.wait = wait
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "time", lambda: host.now)
        yield host
        host.limits.close()


@pytest.mark.parametrize(
    ("route", "headers", "body", "expected"),
    [
        (POST, VIA | {"Retry-After": "2"}, {"retry_after": 1.5}, (Scope.ROUTE, 1.5)),
        (POST, VIA, {"retry_after": 9, "global": True}, (Scope.BOT_TOKEN, 9)),
        (POST, VIA | {"X-RateLimit-Global": "true"}, {"retry_after": 9}, (Scope.BOT_TOKEN, 9)),
        (answer("a"), VIA, {"retry_after": 9, "global": True}, (Scope.EVERYTHING, 9)),
        (POST, {"Retry-After": "3600"}, "error code: 1015", (Scope.EVERYTHING, 3600)),
        (POST, {"Retry-After": "3600"}, {"message": "Blocked"}, (Scope.EVERYTHING, 3600)),
        (POST, {"Retry-After": "soon"}, "", (Scope.EVERYTHING, 60)),
        (POST, {}, "", (Scope.EVERYTHING, 60)),
    ],
)
def test_a_429_says_what_waits_and_for_how_long(route, headers, body, expected):
    assert read_limit(route, headers, body) == expected


async def test_clocks_stop_until_the_longest_bot_wide_wait_is_over(host):
    for seconds in (100, 10):
        host.limits.impose(POST, Scope.EVERYTHING, seconds)
    await host.wait(99)
    assert host.stops
    assert host.limits.wait(answer("a")) >= 1
    await host.wait(1)
    assert not host.stops
    assert host.limits.wait(answer("a")) == 0


async def test_clocks_run_through_a_brief_wait_and_through_a_channels(host):
    host.limits.impose(POST, Scope.BOT_TOKEN, 0.5)
    host.limits.impose(POST, Scope.ROUTE, 3600)
    assert not host.stops


async def test_a_refused_answer_stops_clocks_until_another_click_is_answered(host):
    host.limits.impose(answer("a"), Scope.ROUTE, 3600)
    host.limits.note_success(POST)
    assert host.stops
    assert host.limits.wait(answer("b")) == 0
    host.limits.note_success(answer("b"))
    assert not host.stops
