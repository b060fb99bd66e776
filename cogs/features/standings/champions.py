"""Decides each month's champions as it ends, and has every new champion announced and marked."""

from contextlib import suppress
from functools import partial

from discord.ext import commands

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.scheduling.outbox import Job, Priority, digest
from cogs.features.standings import champion_role
from cogs.features.standings.screens.hall import announcement
from cogs.handling.services import Services
from engine.background import Background
from engine.store.standings import titles
from engine.store.standings.periods import Period, month_span
from engine.store.standings.titles import Title
from engine.tables import StorageError
from engine.tournaments.tournament import Tournament

_LONGEST_WAIT = 3600  # then whatever a refusal or a full disk held up is tried again


class Champions(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._background = Background()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._background.spawn(self._decide_and_announce())

    async def cog_unload(self) -> None:
        await self._background.close(1)

    def tournament_changed(self, tournament: Tournament) -> None:
        if tournament.champion is not None:
            self._background.spawn(self._decide_and_announce())

    async def _decide_and_announce(self) -> None:
        now = self._services.tables.clock()
        wait = min(month_span(Period.MONTH.key(now))[1] + 1 - now, _LONGEST_WAIT)
        self._background.schedule("look", wait, self._decide_and_announce)
        read, write = self._services.database.read, self._services.database.write
        with suppress(StorageError):
            if (months := await read(titles.undecided_months, now)) is not None:
                for place_id, month in months:
                    if title := await read(titles.best_of_month, place_id, month):
                        await write(titles.award, title)
                await write(titles.note_decided, now)
            for title in await read(titles.to_announce):
                job = Job(Priority.NEW_BOARD, title.announce_in, partial(self._announce, title))
                self._services.outbox.want(("title", *title[:3]), job)
        await champion_role.move_all(self._services)

    async def _announce(self, title: Title) -> None:
        services = self._services
        if title not in await services.database.read(titles.to_announce):
            return
        message = announcement(services.languages.of_server(title.place_id), title)
        try:
            await services.api.post(title.announce_in or 0, message, digest(*title[:3]))
        except DeliveryError as error:
            if error.fault in (Fault.TRANSIENT, Fault.FORBIDDEN):
                raise  # it stays due
        await services.database.write(titles.note_announced, title)
