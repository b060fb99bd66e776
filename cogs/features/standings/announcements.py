"""Tells a server's chosen channel of each new champion, once."""

from functools import partial

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.languages import Languages
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, digest
from cogs.features.standings.screens.hall import announcement
from engine.store import Database
from engine.store.standings import titles
from engine.store.standings.titles import Title


class Announcements:
    def __init__(self, api: Api, outbox: Outbox, languages: Languages, database: Database) -> None:
        self._api = api
        self._outbox = outbox
        self._languages = languages
        self._database = database

    async def send_those_due(self) -> None:
        for title in await self._database.read(titles.to_announce):
            job = Job(Priority.NEW_BOARD, title.announce_in, partial(self._send, title))
            self._outbox.want(("title", *title[:3]), job)

    async def _send(self, title: Title) -> None:
        if title not in await self._database.read(titles.to_announce):
            return
        message = announcement(self._languages.of_server(title.place_id), title)
        try:
            await self._api.post(title.announce_in or 0, message, digest(*title[:3]))
        except DeliveryError as error:
            if error.fault in (Fault.TRANSIENT, Fault.FORBIDDEN):
                raise  # it stays due
        await self._database.write(titles.note_announced, title)
