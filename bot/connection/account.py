"""Check the token with Discord, and find out whose it is."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from yarl import URL

from bot.connection import bans, unreachable
from bot.connection.identifies import Allowance
from bot.connection.proxy import Proxies, Proxy
from bot.errors import RefusedTokenError
from bot.settings import Settings
from bot.settings.loading import WHERE_TO_GET_A_TOKEN
from cogs.invite import invite_link, user_install_link

_T = TypeVar("_T")
RETRY_SECONDS = (0.1, 0.2, 0.5, 1, 2)
LONGEST_RATE_LIMIT_WAIT = 30  # that discord.py sleeps through; it allows no less
_TIMEOUT_SECONDS = 20
_TRANSIENT_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN. It may have been reset, or be the client secret or public key."
    f"\n{WHERE_TO_GET_A_TOKEN}"
)
HAS_ENDPOINT_URL = (
    "The application has an Interactions Endpoint URL, so no click or command reaches the bot. "
    "Clear it under General Information in the Developer Portal."
)
USER_INSTALL_IS_OFF = (
    "To allow games in DMs and group chats too, tick User Install under Installation in the "
    "Developer Portal, then restart the bot."
)


@dataclass(frozen=True)
class Account:
    name: str
    application_id: int
    has_interactions_endpoint: bool
    gateway_url: str
    shards: int
    identifies: Allowance
    allows_user_install: bool

    def how_to_install(self) -> list[str]:
        to_server = f"Add the bot to a server: {invite_link(self.application_id)}"
        if not self.allows_user_install:
            return [to_server, USER_INSTALL_IS_OFF]
        link = user_install_link(self.application_id)
        return [to_server, f"Add it to an account, to play in any DM or group chat: {link}"]


def api_url(settings: Settings) -> str:
    return settings.api_url or Route.BASE


async def look_up(settings: Settings) -> Account:
    """Ask Discord about the token, and point discord.py at the right servers."""
    account = await with_session(settings, _ask)
    DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.gateway_url or account.gateway_url)
    return account


async def with_session(settings: Settings, work: Callable[[HTTPClient, str], Awaitable[_T]]) -> _T:
    """Log in, and hand `work` the bot's name. It may be run again after a passing fault."""

    async def attempt() -> _T:
        http = HTTPClient(asyncio.get_running_loop(), max_ratelimit_timeout=LONGEST_RATE_LIMIT_WAIT)
        Proxies().apply_to(http)
        try:
            user = await http.static_login(settings.discord_token.get_secret_value())
            return await work(http, user["username"])
        finally:
            await http.close()

    Route.BASE = str(URL(api_url(settings))).rstrip("/")  # encoded here, and not for each request
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            return await with_retries(attempt)
    except (TimeoutError, KeyError, TypeError, ValueError) as error:
        raise unreachable.explain(error, Route.BASE) from None


async def try_gateway(address: URL, proxy: Proxy) -> None:
    """Open a connection and close it. That does not count against the daily identifies."""
    try:
        async with (
            asyncio.timeout(_TIMEOUT_SECONDS),
            aiohttp.ClientSession() as session,
            session.ws_connect(address, proxy=proxy.url, proxy_auth=proxy.auth),
        ):
            pass
    except _TRANSIENT_ERRORS as error:
        raise unreachable.explain(error, address) from None


async def with_retries(attempt: Callable[[], Awaitable[_T]]) -> _T:
    """Try for a few seconds, since discord.py gives up on a 503 or a dropped connection."""
    pauses = iter(RETRY_SECONDS)
    while True:
        try:
            return await attempt()
        except discord.LoginFailure:
            raise RefusedTokenError(REFUSED_TOKEN) from None
        except _TRANSIENT_ERRORS as error:
            bans.raise_if_banned(error)
            # Repeating a wrong password could get its account locked.
            if (pause := next(pauses, None)) is None or unreachable.wants_password(error):
                raise unreachable.explain(error, Route.BASE) from None
        await asyncio.sleep(pause)


async def _ask(http: HTTPClient, name: str) -> Account:
    application = await http.application_info()
    gateway = await http.request(Route("GET", "/gateway/bot"))
    limit = gateway["session_start_limit"]
    return Account(
        name=name,
        application_id=int(application["id"]),
        has_interactions_endpoint=bool(application.get("interactions_endpoint_url")),
        gateway_url=gateway["url"],
        shards=gateway["shards"],
        identifies=Allowance(limit["total"], limit["remaining"], limit["reset_after"] / 1000),
        allows_user_install="1" in (application.get("integration_types_config") or {}),
    )
