"""HTTP through an interaction's token, which is most of a busy bot's work."""

import asyncio
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient, Route, json_or_text
from discord.webhook.async_ import async_context
from yarl import URL

TIMEOUT = aiohttp.ClientTimeout(total=10)
TOO_MANY_REQUESTS, _SERVER_ERROR = 429, 500
_JSON = {"Content-Type": "application/json"}


class EarlyError(discord.HTTPException):
    def __init__(self, response: aiohttp.ClientResponse, body: dict[str, Any] | str) -> None:
        super().__init__(response, body)
        self.body = body


async def fail_early(response: aiohttp.ClientResponse) -> None:
    """Raise the errors that discord.py would otherwise sleep on and retry.

    Its retries send what is by then out of date, outside the budget and too late for an answer.
    """
    if response.status == TOO_MANY_REQUESTS or response.status >= _SERVER_ERROR:
        raise EarlyError(response, await json_or_text(response))


class TokenHttp:
    """Has a session of its own, with the timeout that discord.py's lacks on token routes."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def request(self, route: Route, **body: Any) -> Any:
        http = self._client.http
        return await async_context.get().request(
            route, self._open(http), proxy=http.proxy, proxy_auth=http.proxy_auth, **body
        )

    async def send(self, route: Route, payload: dict[str, Any]) -> None:
        """Make a request whose reply is not needed."""
        await self.request(route, payload=payload)

    def _open(self, http: HTTPClient) -> aiohttp.ClientSession:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": http.user_agent},
                timeout=TIMEOUT,
                raise_for_status=fail_early,
            )
        return self._session


class DirectTokenHttp(TokenHttp):
    """Sends most requests past discord.py's adapter, which costs more than they do."""

    async def send(self, route: Route, payload: dict[str, Any]) -> None:
        http = self._client.http
        async with self._open(http).request(
            route.method,
            URL(route.url, encoded=True),
            data=discord.utils._to_json(payload).encode(),
            headers=_JSON,
            proxy=http.proxy,
            proxy_auth=http.proxy_auth,
        ) as response:
            if not response.ok:
                raise discord.HTTPException(response, await json_or_text(response))
            await response.read()  # or the connection could not be used again
        if response.headers.get("X-RateLimit-Remaining") == "0":
            await asyncio.sleep(float(response.headers.get("X-RateLimit-Reset-After", 0)))
