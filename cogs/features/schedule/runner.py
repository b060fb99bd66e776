"""Runs what is scheduled. Each time is stored in one transaction with what it opens or posts."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from cogs.features.challenge import playing
from cogs.features.schedule import screens
from cogs.features.tournament import handlers as tournaments
from cogs.handling import acts, places
from cogs.handling.services import Services
from cogs.ui.message import Message
from cogs.words import Words
from engine.background import Background
from engine.challenges.challenge import DAY, USUAL_DEALS, Challenge, advance, setup_for
from engine.schedules import Event, Schedule, Trouble
from engine.store import owed_rows, servers, tournament_store
from engine.store.challenges import challenge_rows, daily
from engine.store.club import schedule_rows
from engine.store.standings.periods import day_of
from engine.tables import Refusal, StorageError, Venue
from engine.tables.errors import RefusalError
from engine.tables.place import Place

_LONGEST_WAIT = 300  # then a lost channel is noticed, and what had no room is tried again
_NO_ROOM = (Refusal.TOURNAMENT_HERE, Refusal.TOURNAMENT_LIMIT, Refusal.CHALLENGE_LIMIT)


class ScheduleRunner(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._background = Background()
        self._is_looking = self._is_wanted = False

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.look_soon()

    async def cog_unload(self) -> None:
        await self._background.close(1)

    def look_soon(self, _place_id: int = 0) -> None:
        self._background.spawn(self._look())

    async def _look(self) -> None:
        self._is_wanted = True
        if self._is_looking:
            return
        self._is_looking, wait = True, float(_LONGEST_WAIT)
        try:
            while self._is_wanted and not self._background.is_closed:
                self._is_wanted = False
                with suppress(StorageError):
                    wait = await self._tend_all()
        finally:
            self._is_looking = False
            self._background.schedule("look", wait, self._look)

    async def _tend_all(self) -> float:
        """Do what is due, and return the seconds until the next look."""
        services, began = self._services, self._services.tables.clock()
        stored = await services.database.read(schedule_rows.every)
        for schedule in stored:
            if (guild := services.api.server(schedule.place_id)) and not schedule.is_paused:
                with suppress(RefusalError):  # it has just been changed, or the disk is full
                    await self._tend(guild, schedule)
        times = (it.upcoming(began) - it.event.seconds_ahead for it in stored)
        soonest = min([began + _LONGEST_WAIT, *(it for it in times if it > began)])
        return max(soonest - services.tables.clock(), 0.01)

    async def _tend(self, guild: discord.Guild, schedule: Schedule) -> None:
        services, channel = self._services, guild.get_channel(schedule.channel_id)
        at = schedule.upcoming(now := services.tables.clock())
        if channel is None or not places.may_post(channel):
            trouble = Trouble.NO_ACCESS if channel else Trouble.CHANNEL_GONE
            await self._report(guild, schedule, trouble)
        elif at - schedule.event.seconds_ahead <= now:
            try:
                await self._run(channel, schedule, at)
            except RefusalError as refusal:
                if refusal.reason in _NO_ROOM:
                    await self._report(guild, schedule, Trouble.NO_ROOM)
        elif schedule.trouble not in (None, Trouble.NO_ROOM):
            await self._store(schedule, schedule._replace(trouble=None))

    async def _run(self, channel: discord.abc.GuildChannel, before: Schedule, at: float) -> None:
        services = self._services
        was_used = await services.database.read(schedule_rows.was_used, before)
        after = before.having_run(at, was_used=was_used)
        place = Place(Venue.SERVER, before.place_id, before.channel_id)
        if after.is_paused:
            await self._post(before, after, screens.paused(self._words(before), after), DAY)
        elif before.event is Event.DAILY:
            await self._post(
                before, after, await self._morning_post(before), Event.DAILY.seconds_late
            )
        elif before.event is Event.TOURNAMENT:
            allowed = channel.permissions_for(channel.guild.me)
            tournament = tournaments.planned(services, place, {}).changed(
                starts_at=at,
                is_scheduled=True,
                has_threads=tournaments.can_have_threads(channel.type, allowed),
            )
            opened = await self._store(
                before, after, lambda db: tournament_store.add(db, tournament).id
            )
            await services.tournaments.republish(opened)
        else:
            setup = setup_for(services.database.look_up(servers.defaults, place.id))
            challenge = Challenge(place, setup, USUAL_DEALS, services.tables.clock(), after.next_at)
            layouts = playing.new_layouts(services, challenge)
            opened = await self._store(
                before, after, lambda db: challenge_rows.insert(db, challenge, layouts)
            )
            await services.challenges.republish(opened)

    async def _morning_post(self, schedule: Schedule) -> Message:
        services = self._services
        midnight = services.tables.clock() // DAY * DAY
        yesterday = (schedule.place_id, day_of(midnight - DAY))
        if challenge_id := services.database.look_up(daily.challenge_id, *yesterday):
            await services.challenges.change(challenge_id, advance)
        earlier = await services.database.read(daily.for_everyone, *yesterday)
        return screens.morning_post(self._words(schedule), midnight, earlier)

    async def _post(
        self, before: Schedule, after: Schedule, message: Message, seconds: float
    ) -> None:
        owed = self._services.owed.draft(
            message, after.place_id, channel_id=after.channel_id, seconds=seconds
        )
        await self._store(before, after, partial(owed_rows.add, owed=owed))

    async def _report(self, guild: discord.Guild, before: Schedule, trouble: Trouble) -> None:
        if before.trouble is not trouble:
            after = before._replace(trouble=trouble)
            word = partial(screens.trouble, schedule=after, server=guild.name)
            owed = acts.report(self._services, guild, after.moderator_id, word)
            await self._store(before, after, partial(owed_rows.add, owed=owed))

    async def _store(
        self,
        before: Schedule,
        after: Schedule,
        add: Callable[[sqlite3.Connection], int] = lambda _: 0,
    ) -> int:
        """Change a schedule along with a row that it adds, and return that row's id."""

        def store(db: sqlite3.Connection) -> int:
            added = add(db)
            has_run = after.last_at not in (None, before.last_at)
            schedule_rows.swap(db, before, after._replace(last_id=added) if has_run else after)
            return added

        added = await self._services.database.write(store)
        await self._services.owed.send_waiting()
        self._services.schedule_changes(after.place_id)
        return added

    def _words(self, schedule: Schedule) -> Words:
        return self._services.languages.of_server(schedule.place_id)
