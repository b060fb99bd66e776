"""Choosing who plays: invitations, and locking a table."""

import asyncio
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from cogs.delivery.http.faults import DeliveryError
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply
from cogs.features.lobby.screens import invitation
from cogs.handling import places
from cogs.handling.at_table import Visits
from cogs.ui import notes
from cogs.ui.markup import mention
from cogs.ui.names import known_as
from engine.recent import Recent
from engine.store import Database, people
from engine.tables import RefusalError, Table, Tables, guests, lobby, table_view
from engine.tables.errors import Refusal
from engine.tables.place import Venue
from engine.tables.seat import Guest
from engine.window import Window

# Each is a number of pings and its seconds.
_BY_ONE_PERSON, _TO_ONE_PERSON, _BETWEEN_TWO = (20, 3600), (6, 3600), (1, 600)


class Inviting:
    def __init__(
        self, visits: Visits, tables: Tables, database: Database, languages: Languages
    ) -> None:
        self._visits = visits
        self._tables = tables
        self._database = database
        self._languages = languages
        self._pings: Recent[Hashable, Window] = Recent(20_000)

    async def invite(self, reply: Reply, table_id: int) -> None:
        newly_invited: list[Guest] = []

        async def hold_seats(table: Table) -> None:
            invite = partial(lobby.invite, user_id=reply.user_id, people=chosen_guests(reply))
            after = await self._tables.change(table_id, invite)
            newly_invited.extend(it for it in after.expected if it not in table.expected)

        await self._visits.run_in_lobby(reply, table_id, hold_seats, shows_panel=False)
        await self.ping(reply, table_id, newly_invited)

    async def ping(self, reply: Reply, table_id: int, invited: Sequence[Guest]) -> None:
        """Follow an answer with one ping for those who take it, and say who was spared."""
        pinged = [it.id for it in invited if await self._may_ping(reply.user_id, it.id)]
        table, say, user = await self._tables.get(table_id), reply.words, reply.interaction.user
        with suppress(DeliveryError):  # the lobby names them anyway
            if pinged:
                aloud = self._languages.of_place(table)
                name = known_as(aloud, user.display_name, user.name)
                message = invitation(aloud, table_view(table), name, pinged)
                message_id = await reply.send(message, private=False)
                note = partial(guests.note_invitation, message_id=message_id, named=pinged)
                await self._tables.change(table_id, note)
            spared = [mention(guest.id) for guest in invited if guest.id not in pinged]
            if spared and not table.is_rematch:
                await reply.say(say(notes.NOT_PINGED, names=say.listing(spared)))

    async def lock(self, reply: Reply, table_id: int, is_private: int) -> None:
        change = partial(guests.set_private, user_id=reply.user_id, is_private=bool(is_private))
        await self._tables.change(table_id, change)
        await reply.say(reply.words(notes.LOCKED if is_private else notes.UNLOCKED))

    async def _may_ping(self, inviter_id: int, guest_id: int) -> bool:
        if not (self._database.look_up(people.preferences, guest_id)).invitations:
            return False
        limits = {
            (inviter_id, None): _BY_ONE_PERSON,
            (None, guest_id): _TO_ONE_PERSON,
            (inviter_id, guest_id): _BETWEEN_TWO,
        }
        windows = [self._pings.setdefault(key, Window(*limit)) for key, limit in limits.items()]
        now = asyncio.get_running_loop().time()
        return not any(it.wait(now) for it in windows) and all(it.admit(now) for it in windows)


def chosen_guests(reply: Reply) -> list[Guest]:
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
