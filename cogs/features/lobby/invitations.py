"""Keeps an invitation to the people for whom a seat is still held, and deletes one with none."""

from dataclasses import replace
from functools import partial

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.senders import Posters
from cogs.delivery.scheduling.outbox import Outbox, Priority
from cogs.features.lobby.screens import invitation as invitation_screen
from engine.tables import Stage, Table, Tables, table_view
from engine.tables.table import Invitation


class Invitations:
    def __init__(
        self, posters: Posters, outbox: Outbox, languages: Languages, tables: Tables
    ) -> None:
        self._posters = posters
        self._outbox = outbox
        self._languages = languages
        self._tables = tables

    def refresh(self, table: Table) -> None:
        for it in table.invitations if table.stage is not Stage.GONE else ():
            poster = self._posters.at(table)
            if len(table.named_by(it)) != it.people and poster.can_discard(table, it.message_id):
                send = partial(self._put_right, table.id, it.message_id)
                job = poster.job(table, Priority.BOARD_REFRESH, send)
                self._outbox.want(("invitation", it.message_id), job)

    async def _put_right(self, table_id: int, message_id: int) -> None:
        table = await self._tables.get(table_id)
        old = next((it for it in table.invitations if it.message_id == message_id), None)
        if old is None or len(named := table.named_by(old)) == old.people:
            return
        if not (named and await self._edit(table, message_id, named)):
            named = []
            await self._posters.at(table).discard(table, message_id)
        now_shown = Invitation(message_id, len(named))
        self.refresh(await self._tables.remember(table_id, partial(_showing, now_shown)))

    async def _edit(self, table: Table, message_id: int, named: list[int]) -> bool:
        message = invitation_screen(self._languages.of_place(table), table_view(table), None, named)
        try:
            await self._posters.at(table).edit(table, message_id, message)
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            return False
        return True


def _showing(shown: Invitation, table: Table) -> Table:
    others = [it for it in table.invitations if it.message_id != shown.message_id]
    return replace(table, invitations=(*others, shown) if shown.people else tuple(others))
