"""Keeps menus showing what is on. One is never posted anew, since that would lose its pin."""

from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.scheduling.outbox import Job, Priority, digest
from cogs.features.menu import screens
from cogs.handling.services import Services
from cogs.ui.message import Message
from engine.challenges.challenge import Challenge
from engine.store.challenges import challenge_rows
from engine.store.club import menus, schedule_rows
from engine.store.club.menus import Menu
from engine.store.posts import Subject
from engine.tables import Stage, StorageError, Table, Venue, table_view
from engine.tables.place import Place
from engine.tournaments.tournament import Phase, Tournament

_MOST_KEPT = 5  # in a server. The others show nothing that could go stale, until they are tapped
_RETRY_SECONDS = 900  # after Discord refuses an edit, as it may of an old message


class Menus(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._servers: set[int] = set()  # that have one
        self._waiting: set[int] = set()  # servers whose changes are being gathered
        self._lobbies: set[int] = set()  # that a menu may list
        self._refused: set[int] = set()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        with suppress(StorageError):  # each is taken up again at its next tap
            for place_id in await self._services.database.read(menus.servers_with_one):
                self.menu_used(place_id)

    def menu_used(self, place_id: int) -> None:
        self._servers.add(place_id)
        self.refresh(place_id)

    def table_changed(self, table: Table) -> None:
        if table.stage is Stage.LOBBY or table.id in self._lobbies:
            self._lobbies.discard(table.id)
            self.refresh(table.place.id)

    def subject_changed(self, subject: Tournament | Challenge) -> None:
        self.refresh(subject.place.id)

    def refresh(self, place_id: int) -> None:
        if place_id in self._servers and place_id not in self._waiting:
            self._waiting.add(place_id)
            seconds, look = self._services.limits.menu_seconds, partial(self._look, place_id)
            self._services.background.schedule(("menus", place_id), seconds, look)

    async def _look(self, place_id: int) -> None:
        services = self._services
        self._waiting.discard(place_id)
        if services.api.server(place_id) is None:  # until the gateway has told of it
            return
        with suppress(StorageError):
            if not (found := await services.database.read(menus.of_server, place_id)):
                self._servers.discard(place_id)
            for number, menu in enumerate(found):
                await self._compare(menu, is_kept=number < _MOST_KEPT)

    async def _compare(self, menu: Menu, *, is_kept: bool) -> None:
        services, key = self._services, ("menu", menu.message_id)
        place = Place(Venue.SERVER, menu.place_id, menu.channel_id)
        listed = await on_now(services, place) if is_kept else None
        if listed:
            self._lobbies.update(table.id for table, _ in listed.lobbies)
            self._look_after_event(menu, listed)
        message = screens.menu(services.languages.of_server(place.id), Venue.SERVER, listed)
        if digest(message) == menu.shown:
            services.outbox.drop(key)
            if not is_kept:
                await services.database.write(menus.delete, menu.message_id)
        elif menu.message_id not in self._refused:
            edit = partial(self._edit, menu, message)
            services.outbox.want(key, Job(Priority.MENU, menu.channel_id, edit))

    def _look_after_event(self, menu: Menu, listed: screens.OnNow) -> None:
        """An event that could not run changes nothing else, and must not stay listed."""
        if listed.next_event:
            seconds = listed.next_event[0] - self._services.tables.clock() + 60
            look = partial(self._look, menu.place_id)
            self._services.background.schedule(("menu event", menu.message_id), seconds, look)

    async def _edit(self, menu: Menu, message: Message) -> None:
        services = self._services
        try:
            await services.api.edit(menu.channel_id, menu.message_id, message)
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            if error.fault in (Fault.MESSAGE_GONE, Fault.PLACE_GONE):
                await services.database.write(menus.delete, menu.message_id)
            else:
                self._refused.add(menu.message_id)
                retry = partial(self._retry, menu)
                services.background.schedule(("menu retry", menu.message_id), _RETRY_SECONDS, retry)
        else:
            await services.database.write(menus.note_shown, menu.message_id, digest(message))
            self.refresh(menu.place_id)  # in case it changed back meanwhile

    async def _retry(self, menu: Menu) -> None:
        self._refused.discard(menu.message_id)
        self.refresh(menu.place_id)


async def on_now(services: Services, place: Place) -> screens.OnNow:
    """Gather what is on in a channel, and in those that the whole server can see."""
    guild, now = services.api.server(place.id), services.tables.clock()

    def is_in_sight(channel_id: int) -> bool:
        channel = guild and guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else channel.parent
        is_open = channel and channel.permissions_for(channel.guild.default_role).view_channel
        return channel_id == place.channel_id or bool(is_open)

    def posted(subject: Subject) -> int | None:
        return services.posts.of(subject).message_id

    lobbies = await services.seating.lobbies(place.id, is_in_sight)
    challenges = await services.database.read(challenge_rows.posted_in, place.id, None)
    schedules = services.database.look_up(schedule_rows.of_server, place.id).values()
    events = [
        (max(it.next_at, it.first_after(now)), it)
        for it in schedules
        if it.event.is_weekly and not (it.is_paused or it.trouble) and is_in_sight(it.channel_id)
    ]
    return screens.OnNow(
        [(table_view(it), posted(it)) for it in lobbies if it.has_room],
        [
            (it, posted(it))
            for it in sorted(challenges, key=lambda it: it.closes_at)
            if it.takes_plays and not it.is_duel and is_in_sight(it.channel_id)
        ],
        [
            (it, posted(it))
            for it in services.tournaments.live
            if it.place.id == place.id and it.phase is Phase.SIGN_UP and is_in_sight(it.channel_id)
        ],
        min(events, key=lambda it: it[0], default=None),
    )
