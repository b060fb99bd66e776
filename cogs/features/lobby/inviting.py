"""Choosing who plays: invitations, and locking a table."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.messages.reply import Reply
from cogs.features.lobby import screens
from cogs.handling import at_table, barring, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.markup import mention
from cogs.ui.names import known_as
from engine.store import allowances
from engine.store.allowances import Allowance
from engine.store.posts import Invitation
from engine.tables import Refusal, StorageError, Table, Venue, guests, lobby, table_view
from engine.tables.errors import RefusalError
from engine.tables.seat import Guest
from engine.window import Rate

_BY_ONE_PERSON, _TO_ONE_PERSON, _BETWEEN_TWO = Rate(20, 3600), Rate(6, 3600), Rate(1, 600)


@on(screens.INVITE)
async def invite(reply: Reply, services: Services, table: Table) -> None:
    newly_invited: list[Guest] = []

    async def hold_seats(before: Table) -> None:
        hold = partial(lobby.invite, user_id=reply.user_id, people=chosen_guests(reply, services))
        after = await services.tables.change(table.id, hold)
        newly_invited.extend(it for it in after.expected if it not in before.expected)

    await at_table.run_in_lobby(reply, services, table.id, hold_seats)
    await ping(reply, services, table.id, newly_invited)


async def ping(reply: Reply, services: Services, table_id: int, invited: Sequence[Guest]) -> None:
    """Follow an answer with one ping for those who take it, and say who was spared."""
    pinged = [it for it in invited if await may_ping(services, reply.user_id, it.id)]
    table, user = await services.tables.get(table_id), reply.interaction.user
    with suppress(DeliveryError):  # the lobby names them anyway
        if pinged:
            say = services.languages.of_place(table)
            name = known_as(say, user.display_name, user.name)
            message = screens.invitation(say, table_view(table), name, [it.id for it in pinged])
            posted = Invitation(
                await reply.send(message, private=False), tuple(it.number for it in pinged)
            )
            await services.posts.update(
                table, invitations=(*services.posts.of(table).invitations, posted)
            )
        spared = [mention(guest.id) for guest in invited if guest not in pinged]
        if spared and not table.is_rematch:
            await reply.say(
                "A seat is held for {names}, but I sent no ping: they have invitations switched "
                "off, or there "
                "have been many lately.",
                names=reply.words.listing(spared),
            )


@on(screens.LOCK)
async def lock(reply: Reply, services: Services, table: Table, is_private: bool) -> None:
    change = partial(guests.set_private, user_id=reply.user_id, is_private=is_private)
    await services.tables.change(table.id, change)
    if is_private:
        await reply.say("🔒 The table is locked: only those invited can join.")
    else:
        await reply.say("🔓 The table is open: anyone here can take a computer's seat.")


async def may_ping(services: Services, inviter_id: int, guest_id: int) -> bool:
    if not services.preferences(guest_id).invitations:
        return False
    limits: list[Allowance] = [
        (("invitation by", inviter_id), _BY_ONE_PERSON),
        (("invitation to", guest_id), _TO_ONE_PERSON),
        (("invitation", inviter_id, guest_id), _BETWEEN_TWO),
    ]
    with suppress(StorageError):
        return await services.database.write(allowances.claim, limits, services.tables.clock())
    return False


def chosen_guests(reply: Reply, services: Services) -> list[Guest]:
    """Return the people named in a command or a select, or refuse one who could not come."""
    resolved = cast("dict[str, Any]", reply.interaction.data).get("resolved", {})
    chosen = []
    for key, user in resolved.get("users", {}).items():
        member = resolved.get("members", {}).get(key)
        if user.get("bot"):
            raise RefusalError(Refusal.INVITED_A_BOT)
        places.require_company(reply, Refusal.NO_GUESTS_IN_DM)
        if reply.place.venue.is_server and not (
            member and _can_see(reply, member | {"user": user})
        ):
            raise RefusalError(Refusal.CANNOT_SEE, who=mention(int(key)))
        if barring.barred_until(reply, services, int(key)):
            raise RefusalError(Refusal.GUEST_BARRED, who=mention(int(key)))
        name = (member or {}).get("nick") or user.get("global_name") or user["username"]
        chosen.append(Guest(int(key), name, user["username"]))
    return chosen


def _can_see(reply: Reply, data: Any) -> bool:
    if "permissions" in data:
        return discord.Permissions(int(data["permissions"])).view_channel
    guild = reply.interaction.guild
    channel = guild.get_channel_or_thread(reply.channel_id) if guild else None
    if guild is None or channel is None:
        return reply.place.venue is not Venue.SERVER  # where there is no way to tell
    member = discord.Member(data=data, guild=guild, state=guild._state)
    return channel.permissions_for(member).view_channel
