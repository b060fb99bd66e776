"""Moves a server's role to its reigning champion, as long as that role grants nothing."""

import sqlite3
from contextlib import suppress
from functools import partial

import discord

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.scheduling.outbox import Job, Priority
from cogs.features.standings.screens import hall
from cogs.handling import acts
from cogs.handling.services import Services
from cogs.invite import invite_link
from cogs.ui.names import plain
from engine.store import owed_rows
from engine.store.club import champion_roles
from engine.store.club.champion_roles import ChampionRole
from engine.tables import Refusal, StorageError
from engine.tables.errors import RefusalError


def require_fit(role: discord.Role, giver: discord.Member) -> None:
    """Refuse a role that has any power, or that this member could not give by hand."""
    guild, who = role.guild, f"**{plain(role.name)}**"  # a mention would mean nothing in a DM
    if role.is_default() or role.managed:
        raise RefusalError(Refusal.ROLE_NOT_GIVEN_BY_HAND)
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    if not role.permissions <= guild.default_role.permissions or any(
        it.value for it in in_channels
    ):
        raise RefusalError(Refusal.ROLE_HAS_POWER, who=who)
    is_allowed = giver.guild_permissions.manage_roles
    if giver.id == guild.owner_id or (is_allowed and giver.top_role > role):
        return
    if giver != guild.me:
        raise RefusalError(Refusal.ROLE_ABOVE_MANAGER, who=who)
    if is_allowed:
        raise RefusalError(Refusal.ROLE_ABOVE_BOT, who=who)
    link = invite_link(guild._state.application_id or 0, manage_roles=True)
    raise RefusalError(Refusal.ROLE_NEEDS_PERMISSION, who=who, invite=link)


def obstacle(guild: discord.Guild, role_id: int) -> RefusalError | None:
    """Say what keeps the bot from giving a role now."""
    if (role := guild.get_role(role_id)) is None:
        return RefusalError(Refusal.ROLE_GONE)
    try:
        require_fit(role, guild.me)
    except RefusalError as refusal:
        return refusal
    return None


async def move_all(services: Services) -> None:
    with suppress(StorageError):  # it is looked at again within the hour
        for role in await services.database.read(champion_roles.to_move):
            _want_moved(services, role.place_id)


def _want_moved(services: Services, place_id: int) -> None:
    job = Job(Priority.REFRESH, None, partial(_take_a_step, services, place_id))
    services.outbox.want(("role", place_id), job)


async def _take_a_step(services: Services, place_id: int) -> None:
    role, guild = (
        services.database.look_up(champion_roles.get, place_id),
        services.api.server(place_id),
    )
    if guild is None or not (role.is_to_be_taken or role.is_to_be_given):
        return
    try:
        await (_take if role.is_to_be_taken else _give)(services, guild, role)
    except RefusalError as refusal:
        await _report(services, guild, role, refusal)
    else:
        _want_moved(services, place_id)


async def _take(services: Services, guild: discord.Guild, role: ChampionRole) -> None:
    refusal = obstacle(guild, role.given_id or 0)
    if refusal and refusal.reason not in (Refusal.ROLE_GONE, Refusal.ROLE_HAS_POWER):
        raise refusal
    await _set(services, guild.id, role.user_id or 0, role.given_id or 0, is_on=False)
    await services.database.write(champion_roles.note_taken, guild.id)


async def _give(services: Services, guild: discord.Guild, role: ChampionRole) -> None:
    if refusal := obstacle(guild, role.role_id or 0):
        raise refusal
    await _set(services, guild.id, role.champion_id or 0, role.role_id or 0, is_on=True)
    await services.database.write(champion_roles.note_given, role)


async def _set(
    services: Services, guild_id: int, user_id: int, role_id: int, *, is_on: bool
) -> None:
    try:
        await services.api.set_role(guild_id, user_id, role_id, is_on=is_on)
    except DeliveryError as error:
        if error.fault is Fault.TRANSIENT:
            raise
        if error.fault is not Fault.MESSAGE_GONE:  # as the member or the role is
            raise RefusalError(Refusal.ROLE_REFUSED) from None


async def _report(
    services: Services, guild: discord.Guild, role: ChampionRole, refusal: RefusalError
) -> None:
    if isinstance(refusal, StorageError):
        raise refusal
    word = partial(hall.role_is_stuck, server=guild.name, refusal=refusal)
    owed = acts.report(services, guild, role.moderator_id, word)

    def store(db: sqlite3.Connection) -> None:
        champion_roles.note_stuck(db, guild.id)
        if not role.is_reported:
            owed_rows.add(db, owed)

    await services.database.write(store)
    await services.owed.send_waiting()
