"""The usual proxy variables, which discord.py does not read.

No message repeats a variable's value, since it may hold a password.
"""

import copy
import ipaddress
import os
import urllib.request
from typing import NamedTuple

import aiohttp
from discord.http import HTTPClient, Route
from yarl import URL

from bot.errors import SetupError
from bot.settings import env_file

_FOR_TLS, _FOR_PLAIN, _FOR_ALL, _EXCEPTIONS = "HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"


class Proxy(NamedTuple):
    variable: str
    url: str  # without the credentials, so that no error can quote them
    auth: aiohttp.BasicAuth | None

    def __repr__(self) -> str:
        return f"the proxy {self.url} ({self.variable})"


class Proxies:
    """The variables as they are now, in the environment or else in `.env`."""

    def __init__(self) -> None:
        saved = env_file.read(env_file.ENV_FILE).values
        self._values = {
            name: _exported(name.lower()) or _exported(name) or saved.get(name, "")
            for name in (_FOR_TLS, _FOR_PLAIN, _FOR_ALL, _EXCEPTIONS)
        }

    def choose(self, address: str | URL) -> Proxy | None:
        """Return the proxy for an address, raising `SetupError` if it cannot be used."""
        url = URL(address)
        if self._why_direct(url):
            return None
        variable = _variable_for(url) if self._values[_variable_for(url)] else _FOR_ALL
        return _parse(variable, self._values[variable])

    def describe(self, address: str | URL) -> str | None:
        """Say how an address is reached, unless no proxy is set at all."""
        url = URL(address)
        if proxy := self.choose(url):
            return f"Connections to {url.host} go through {proxy}."
        if any(self._values[name] for name in (_FOR_TLS, _FOR_PLAIN, _FOR_ALL)):
            return f"Connections to {url.host} use no proxy, since {self._why_direct(url)}."
        return None

    def apply_to(self, http: HTTPClient) -> None:
        """Send a client's requests, and its gateway connections, each their own way."""

        async def ws_connect(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
            # discord.py has one proxy for both, but the gateway is another host, and so is the
            # one that a session resumes on. The copy shares the client's connections.
            gateway = copy.copy(http)
            _set_proxy(gateway, self.choose(url))
            return await HTTPClient.ws_connect(gateway, url, compress=compress)

        _set_proxy(http, self.choose(Route.BASE))
        http.ws_connect = ws_connect  # type: ignore[method-assign]

    def _why_direct(self, url: URL) -> str | None:
        if _is_loopback(url.host or ""):
            return "it is this machine"
        exceptions = {"no": self._values[_EXCEPTIONS].replace("*.", ".")}
        if urllib.request.proxy_bypass_environment(f"{url.host}:{url.port}", exceptions):  # type: ignore[attr-defined]
            return f"{_EXCEPTIONS} covers it"
        if not (self._values[_variable_for(url)] or self._values[_FOR_ALL]):
            return f"{url.scheme}:// goes by {_variable_for(url)}, which is not set"
        return None


def _exported(name: str) -> str:
    return env_file.tidy(os.environ.get(name, ""))


def _variable_for(url: URL) -> str:
    return _FOR_TLS if url.scheme in ("https", "wss") else _FOR_PLAIN


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _parse(variable: str, text: str) -> Proxy:
    if text.lower().startswith("socks") and "://" in text:
        raise SetupError(
            f"{variable} names a SOCKS proxy, and Hearts can use only an HTTP one.\n"
            f"Set {variable} to one, such as http://proxy.example:3128, or unset it."
        )
    try:
        url = URL(text if "://" in text else f"http://{text}")
        # A bare / ? or # in a password would make the user's name the host.
        is_bare = url.path == "/" and not url.query_string and not url.fragment
        if url.scheme not in ("http", "https") or not url.host or not is_bare or " " in url.host:
            raise ValueError("not an address")
        url.host.encode("idna")
        auth = aiohttp.BasicAuth.from_url(url, encoding="utf-8")
        if auth:
            auth.encode()  # raises a ValueError now rather than at the first request
        return Proxy(variable, str(url.origin()), auth)
    except ValueError:
        raise SetupError(
            f"{variable} should be an address like http://proxy.example:3128 or "
            "http://name:password@proxy.example:3128.\n"
            "In a name or a password, write / as %2F, ? as %3F, # as %23 and % as %25."
        ) from None


def _set_proxy(http: HTTPClient, proxy: Proxy | None) -> None:
    http.proxy, http.proxy_auth = (proxy.url, proxy.auth) if proxy else (None, None)
