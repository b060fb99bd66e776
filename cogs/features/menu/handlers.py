"""`/hearts menu` and `/hearts help`. Each button does what a command does."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from cogs.delivery.messages.reply import Reply
from cogs.delivery.scheduling.outbox import digest
from cogs.features.account import handlers as account
from cogs.features.challenge import handlers as challenge
from cogs.features.daily import handlers as daily
from cogs.features.ending import handlers as ending
from cogs.features.history import handlers as history
from cogs.features.learn import handlers as learn
from cogs.features.lobby import calling, starting
from cogs.features.menu import keeping, screens
from cogs.features.play import handlers as play
from cogs.features.practice import handlers as practice
from cogs.features.standings import handlers as standings
from cogs.features.tournament import handlers as tournament
from cogs.handling.barring import admit, even_if_barred
from cogs.handling.routes import on
from cogs.handling.services import Services
from engine.store.club import menus
from engine.store.file import facts
from engine.store.standings.leaderboard import Request
from engine.tables import Refusal, StorageError, Venue
from engine.tables.errors import RefusalError
from engine.tournaments.tournament import USUAL_ROUNDS


async def post_menu(reply: Reply, services: Services) -> None:
    is_kept = reply.place.venue is Venue.SERVER
    listed = await keeping.on_now(services, reply.place) if is_kept else None
    message = screens.menu(services.languages.in_public(reply), reply.place.venue, listed)
    message_id = await reply.send(message, private=False)
    if is_kept:
        await _keep(reply, services, message_id, digest(message))


@even_if_barred
async def show_help(reply: Reply, services: Services) -> None:
    command_ids = json.loads(services.database.look_up(facts.get, facts.COMMAND_IDS) or "{}")
    await reply.send(screens.help_screen(reply.words, command_ids))


@on(screens.MENU)
@even_if_barred
async def use_menu(reply: Reply, services: Services, name: str) -> None:
    await do(reply, services, name)
    if reply.place.venue is Venue.SERVER and (message := reply.interaction.message):
        await _keep(reply, services, message.id, "")


@on(screens.MORE)
@even_if_barred  # since it asks again, for the handler that it leads to
async def do(reply: Reply, services: Services, name: str) -> None:
    if (handler := _HANDLERS.get(name)) is None:
        raise RefusalError(Refusal.UNKNOWN_BUTTON)
    admit(reply, services, handler)
    await handler(reply, services)


async def _keep(reply: Reply, services: Services, message_id: int, shown: str) -> None:
    menu = menus.Menu(message_id, reply.place.id, reply.channel_id, services.tables.clock(), shown)
    with suppress(StorageError):  # its next tap tries again
        await services.database.write(menus.note_use, menu)
        services.menu_uses(reply.place.id)


async def _play(reply: Reply, services: Services) -> None:
    """Offer the lobbies that the menu lists, if they are all in other channels."""
    listed = (await keeping.on_now(services, reply.place)).lobbies
    is_seated = await services.seating.find(reply.user_id, reply.channel_id)
    is_here = is_seated or await starting.lobbies_for(reply, services)
    elsewhere = [
        (table, message_id)
        for table, message_id in listed
        if table.place.channel_id != reply.channel_id
        and all(who.user_id != reply.user_id for who in table.occupants)
    ]
    if elsewhere and not is_here and reply.place.venue is Venue.SERVER:
        await reply.send(screens.elsewhere(reply.words, elsewhere))
    else:
        await starting.new_game(reply, services)


@even_if_barred
async def _more(reply: Reply, _: Services) -> None:
    await reply.send(screens.more(reply.words, reply.place.venue))


async def _statistics(reply: Reply, services: Services) -> None:
    user = reply.interaction.user
    if reply.values:
        state, data = reply.interaction._state, cast("dict[str, Any]", reply.interaction.data)
        chosen = data["resolved"]["users"][reply.values[0]]
        nick = data["resolved"].get("members", {}).get(reply.values[0], {}).get("nick")
        user = discord.User(state=state, data=chosen | ({"global_name": nick} if nick else {}))
    await standings.show_statistics(reply, services, user, is_private=True)


# Menus stay pinned for ever, so never rename one of these.
_HANDLERS: dict[str, Callable[[Reply, Services], Awaitable[None]]] = {
    "play": _play,
    "daily": daily.play,
    "challenge": challenge.choose_challenge,
    "learn": learn.learn,
    "standings": partial(standings.show_leaderboard, request=Request(), is_private=True),
    "games": play.games,
    "more": _more,
    "hear": lambda reply, services: calling.hear_of_games(reply, services, True),
    "stop": even_if_barred(lambda reply, services: calling.hear_of_games(reply, services, False)),
    "hand": play.hand,
    "leave": ending.leave,
    "end": ending.end,
    "practice": practice.practise,
    "history": lambda reply, services: history.show_history(reply, services, "open", 0),
    "stats": _statistics,
    "their-stats": _statistics,
    "champions": lambda reply, services: standings.show_hall(reply, services, "open", 0),
    "tournament": partial(tournament.open_sign_up, rounds=USUAL_ROUNDS, start_in=None, choices={}),
    "rules": learn.rules,
    "preferences": even_if_barred(partial(account.preferences, choices={})),
    "forget": account.ask_to_forget,
}
