"""Which way each address goes. Nothing here makes a connection."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from discord.http import HTTPClient

from bot.connection.proxy import Proxies
from bot.errors import SetupError

API, GATEWAY = "https://discord.com/api/v10", "wss://gateway.discord.gg"
ONE, TWO = "http://one.test:3128", "http://two.test:3128"


@pytest.fixture
def proxies(home, monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return Proxies()

    return read


@pytest.mark.parametrize(
    ("variables", "for_api", "for_gateway"),
    [
        ({}, None, None),
        ({"HTTPS_PROXY": ONE}, ONE, ONE),
        ({"HTTPS_PROXY": '"one.test:3128/"'}, ONE, ONE),
        ({"HTTPS_PROXY": TWO, "https_proxy": ONE}, ONE, ONE),
        ({"HTTPS_PROXY": "", "all_proxy": ONE}, ONE, ONE),
        ({"HTTPS_PROXY": ONE, "ALL_PROXY": "socks5://two.test"}, ONE, ONE),
        ({"HTTP_PROXY": ONE}, None, None),
        ({"HTTPS_PROXY": ONE, "NO_PROXY": "*"}, None, None),
        ({"HTTPS_PROXY": ONE, "no_proxy": "other.test, Discord.com:443"}, None, ONE),
        ({"HTTPS_PROXY": ONE, "NO_PROXY": "*.discord.gg,cord.com"}, ONE, None),
    ],
)
def test_the_usual_variables_choose_the_way(proxies, variables, for_api, for_gateway):
    chosen = map(proxies(**variables).choose, (API, GATEWAY))
    assert [proxy and proxy.url for proxy in chosen] == [for_api, for_gateway]


def test_the_env_file_counts_and_the_environment_wins(proxies, home):
    (home / ".env").write_text(f"https_proxy={ONE}\n")
    assert proxies().choose(API).url == ONE
    assert proxies(HTTPS_PROXY=TWO).choose(API).url == TWO


@pytest.mark.parametrize("host", ["127.0.0.1", "127.8.8.8", "[::1]", "localhost"])
def test_this_machine_is_never_reached_through_a_proxy(proxies, host):
    assert proxies(ALL_PROXY="socks5://one.test").choose(f"http://{host}:8080") is None


def test_a_proxy_that_is_set_but_not_used_is_explained(proxies):
    assert proxies().describe(API) is None
    assert "goes by HTTPS_PROXY" in proxies(HTTP_PROXY=ONE).describe(API)
    assert "NO_PROXY covers it" in proxies(HTTPS_PROXY=ONE, NO_PROXY="discord.com").describe(API)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("socks5h://ada:secret@one.test:1080", "SOCKS"),
        ("ftp://ada:secret@one.test", "should be an address"),
        ("http://ada:secret/1@one.test:3128", "%2F"),
        ("http://ada:123#secret@one.test:3128", "%23"),
        ("http://ada:secret@", "should be an address"),
        ("http://ada%3A:secret@one.test", "should be an address"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_refused_without_quoting_it(proxies, value, words):
    with pytest.raises(SetupError, match=words) as caught:
        proxies(HTTPS_PROXY=value).choose(API)
    assert "secret" not in str(caught.value)


async def test_the_gateway_may_go_another_way_than_the_requests(proxies):
    http = HTTPClient(asyncio.get_running_loop())
    http._HTTPClient__session = session = AsyncMock()
    proxies(HTTPS_PROXY="http://ada:secret@one.test:3128", NO_PROXY="discord.gg").apply_to(http)
    await http.ws_connect(GATEWAY)
    options = session.ws_connect.call_args.kwargs
    assert (options["proxy"], options["proxy_auth"]) == (None, None)
    assert (http.proxy, http.proxy_auth.password) == (ONE, "secret")
