"""Say why Discord cannot be reached, and what the host can do."""

from http import HTTPStatus

import aiohttp
import discord
from yarl import URL

from bot.connection import certificates
from bot.connection.proxy import Proxies
from bot.errors import SetupError, UnreachableError

_HTTP_ERRORS = (discord.HTTPException, aiohttp.ClientResponseError)


def explain(cause: Exception, address: str | URL) -> SetupError:
    proxy = Proxies().choose(address)
    way = f"Discord at {URL(address).host}" + (f" through {proxy}" if proxy else "")
    if proxy and wants_password(cause):
        return SetupError(
            f"Cannot reach {way}: it wants a name and password that it accepts.\n"
            f"Write {proxy.variable} as http://name:password@proxy.example:3128."
        )
    if isinstance(cause, aiohttp.ClientConnectorCertificateError):
        detail = getattr(cause.certificate_error, "verify_message", "no reason given")
        return UnreachableError(
            f"Cannot reach {way} (its certificate cannot be verified: {detail}).\n"
            + certificates.remedy(cause.certificate_error)
        )
    suspects = "the proxy, the network" if proxy else "the network"
    return UnreachableError(
        f"Cannot reach {way} ({_reason(cause)}). "
        f"Check {suspects}, and HEARTS_API_URL if it is set, then try again."
    )


def wants_password(error: Exception) -> bool:
    return (
        isinstance(error, _HTTP_ERRORS) and error.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED
    )


def _reason(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy refuses with status {error.status}"
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return "no connection to the proxy"
    if isinstance(error, _HTTP_ERRORS):
        return f"status {error.status}"
    if isinstance(error, aiohttp.ClientSSLError):
        return "no secure connection can be agreed"
    if isinstance(error, TimeoutError):
        return "no answer"
    if isinstance(error, KeyError | TypeError | ValueError):
        return "what answers there is not Discord's API"
    return "no connection"
