"""Set what Discord lets a bot set for its own application, and say what is left for the portal."""

import base64
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord
from discord.http import HTTPClient, Route

from bot.connection.account import HAS_ENDPOINT_URL, USER_INSTALL_IS_OFF
from cogs.art.pictures import application_icon
from cogs.invite import PERMISSIONS

Json = dict[str, Any]

DESCRIPTION = (
    "Hearts for two to six players, people or computers. Type /hearts start to open a table, "
    "or /hearts learn if you have never played."
)
_SERVERS, _USERS = "0", "1"
_CONTEXTS, _LINK = "integration_types_config", "oauth2_install_params"
_NAMES = {
    _CONTEXTS: "the install contexts",
    "install_params": "the permissions",
    "description": "a description",
    "icon": "an icon",
}


class Prepared(NamedTuple):
    done: list[str]  # as read back
    left: list[str]


async def read(http: HTTPClient, _name: str = "") -> Json:
    found: Json = await http.request(Route("GET", "/applications/@me"))
    return found


async def prepare(before: Json, http: HTTPClient, _name: str) -> Prepared:
    # One request for each, so that Discord's refusal of one does not undo the others.
    for change in (changes := list(_changes(before))):
        try:
            await http.request(Route("PATCH", "/applications/@me"), json=change)
        except discord.HTTPException as error:
            if error.status not in (400, 403):
                raise
    after = await read(http) if changes else before
    done = [name for field, name in _NAMES.items() if after.get(field) != before.get(field)]
    return Prepared(done, list(_left_for_the_portal(after)))


def _changes(application: Json) -> Iterator[Json]:
    if not _has_been_set_up(application):
        yield _installing(application)
    if not application.get("description"):
        yield {"description": DESCRIPTION}
    if not application.get("icon"):
        yield {"icon": "data:image/png;base64," + base64.b64encode(application_icon()).decode()}


def _has_been_set_up(application: Json) -> bool:
    """If it has, then whatever its install settings are now, its host chose them."""
    is_described = bool(application.get("description") or application.get("icon"))
    return (
        "bot" in _server_link(application).get("scopes", ())
        or application.get("description") == DESCRIPTION
        or (is_described and not (_may_have_link(application) and _server_link(application)))
    )


def _installing(application: Json) -> Json:
    if not _may_have_link(application):
        return {_CONTEXTS: {_SERVERS: {}, _USERS: {}} | (application.get(_CONTEXTS) or {})}
    to_server = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value)}
    to_user = {"scopes": ["applications.commands"], "permissions": "0"}
    contexts = {_SERVERS: {_LINK: to_server}, _USERS: {_LINK: to_user}}
    return {"install_params": to_server, _CONTEXTS: contexts}


def _may_have_link(application: Json) -> bool:
    """Discord gives no install link to a private bot, or to one with an address of its own."""
    return application.get("bot_public", True) and not application.get("custom_install_url")


def _server_link(application: Json) -> Json:
    for_servers = (application.get(_CONTEXTS) or {}).get(_SERVERS) or {}
    return for_servers.get(_LINK) or application.get("install_params") or {}


def _left_for_the_portal(application: Json) -> Iterator[str]:
    contexts, link = application.get(_CONTEXTS), _server_link(application)
    if application.get("interactions_endpoint_url"):
        yield HAS_ENDPOINT_URL
    if application.get("bot_require_code_grant"):
        yield "Under Bot, turn Requires OAuth2 Code Grant off, or the link cannot add the bot."
    if contexts and _SERVERS not in contexts:
        yield "Under Installation, tick Guild Install, or the bot cannot be added to a server."
    if _USERS not in (contexts or {}):
        yield USER_INSTALL_IS_OFF
    asked = discord.Permissions(int(link.get("permissions", 0)))
    if link and not ("bot" in link["scopes"] and (asked.administrator or asked >= PERMISSIONS)):
        yield "The link under Installation lacks the bot or a permission. Use the one below."
    if not application.get("privacy_policy_url"):
        yield "Under General Information, link to a privacy policy. docs/privacy.md is one."
    if application.get("bot_public"):
        yield (
            "Anyone can add this bot to their server. If only you should, set Install Link to None "
            "under Installation, then turn Public Bot off under Bot."
        )
