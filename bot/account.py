"""First contact with Discord: is the token good, and whose is it?"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from yarl import URL

from bot.errors import SetupError, UnreachableError
from bot.identifies import Allowance
from bot.settings import Settings
from bot.settings_help import WHERE_TO_GET_A_TOKEN

_T = TypeVar("_T")
RETRY_SECONDS = (0.1, 0.2, 0.5, 1, 2)
_PATIENCE_SECONDS = 20
_PASSING = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN. It may have been reset, or be the client secret or public key."
    f"\n{WHERE_TO_GET_A_TOKEN}"
)
CLICKS_GO_ELSEWHERE = (
    "The application has an Interactions Endpoint URL, so no click or command reaches the bot. "
    "Clear it under General Information in the Developer Portal."
)


@dataclass(frozen=True)
class Account:
    name: str
    application_id: int
    has_interactions_endpoint: bool
    gateway_url: str
    shards: int
    identifies: Allowance


async def look_up(settings: Settings) -> Account:
    """Ask Discord about the token, and point discord.py at the right servers."""
    if settings.api_url:
        Route.BASE = settings.api_url
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            account = await persist(lambda: _ask(settings.discord_token.get_secret_value()))
    except TimeoutError:
        raise _unreachable("no answer") from None
    except (KeyError, TypeError, ValueError):
        raise _unreachable("what answers there is not Discord's API") from None
    DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.gateway_url or account.gateway_url)
    return account


async def persist(attempt: Callable[[], Awaitable[_T]]) -> _T:
    """Try for a few seconds, since discord.py gives up on a 503 or a dropped connection."""
    pauses = iter(RETRY_SECONDS)
    while True:
        try:
            return await attempt()
        except discord.LoginFailure:
            raise SetupError(REFUSED_TOKEN) from None
        except _PASSING as error:
            if (pause := next(pauses, None)) is None:
                raise _unreachable(_reason(error)) from None
        await asyncio.sleep(pause)


async def _ask(token: str) -> Account:
    http = HTTPClient(asyncio.get_running_loop())
    try:
        user = await http.static_login(token)
        application = await http.application_info()
        gateway = await http.request(Route("GET", "/gateway/bot"))
    finally:
        await http.close()
    limit = gateway["session_start_limit"]
    return Account(
        name=user["username"],
        application_id=int(application["id"]),
        has_interactions_endpoint=bool(application.get("interactions_endpoint_url")),
        gateway_url=gateway["url"],
        shards=gateway["shards"],
        identifies=Allowance(limit["total"], limit["remaining"], limit["reset_after"] / 1000),
    )


def _reason(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}"
    if isinstance(error, aiohttp.ClientSSLError):
        return "its certificate cannot be verified"
    return "no connection"


def _unreachable(reason: str) -> UnreachableError:
    return UnreachableError(
        f"Cannot reach Discord at {URL(Route.BASE).host} ({reason}). "
        "Check the network, and HEARTS_API_URL if it is set, then try again."
    )
