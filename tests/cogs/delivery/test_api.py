from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from discord.http import Route

from cogs.art.painter import Painter
from cogs.delivery.http.api import Api
from cogs.delivery.http.metrics import Metrics
from cogs.delivery.http.rate_limits import RateLimits
from cogs.delivery.http.token_http import DirectTokenHttp


@pytest.mark.filterwarnings("ignore:.*(BasicAuth|proxy_auth).*:DeprecationWarning")
async def test_an_interactions_token_goes_through_the_clients_proxy(monkeypatch):
    passwords = []

    async def serve(request):
        passwords.append(request.headers.get("Proxy-Authorization"))
        return web.Response(status=204)

    # One server is both the proxy and Discord. Only a request to a proxy carries its password.
    async with RawTestServer(serve) as server:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api/v10")))
        password = aiohttp.BasicAuth("host", "secret")
        http = SimpleNamespace(proxy=server.make_url(""), proxy_auth=password, user_agent="test")
        client = SimpleNamespace(http=http)
        api = Api(client, Metrics(), RateLimits(None), Painter(), DirectTokenHttp(client))
        await api.defer(1, "token", in_place=True)
        await api.close()
    assert passwords == [password.encode()]
