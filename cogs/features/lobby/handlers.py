"""Sitting down, arranging a lobby, and the deal."""

from functools import partial

from cogs.delivery.messages.reply import Reply, Source
from cogs.features.lobby.screens import more_options
from cogs.handling import places
from cogs.handling.at_table import Visits
from cogs.ui import custom_id, notes
from cogs.ui.setup import selects
from engine.tables import RefusalError, Seating, Table, Tables, lobby, table_view
from engine.tables.errors import Refusal

_PRIVACY = {"private": True, "public": False}


class Lobby:
    def __init__(self, visits: Visits, tables: Tables, seating: Seating) -> None:
        self._visits = visits
        self._tables = tables
        self._seating = seating

    async def join(self, reply: Reply, table_id: int) -> None:
        if (await self._visits.table(reply, table_id)).holds(reply.user_id):
            await self._visits.look(reply, table_id)  # they are looking for their panel
        else:
            take_seat = partial(self._take_seat, reply)
            await self._visits.run_in_lobby(reply, table_id, take_seat, shows_panel=True)

    async def accept(self, reply: Reply, table_id: int) -> None:
        """Join from an invitation, which is public, or from a spectator's own screen."""
        table = await self._visits.table(reply, table_id)
        is_known = table.guest(reply.user_id) or table.seat_of(reply.user_id) is not None
        if reply.source is Source.PUBLIC and table.stage.is_open and not is_known:
            raise RefusalError(Refusal.NOT_INVITED)
        await self._visits.run(reply, table_id, partial(self._take_seat, reply))

    async def configure(self, reply: Reply, table_id: int, name: str) -> None:
        choose = self._visits.applying(partial(_choose, reply=reply, name=name))
        await self._visits.run_in_lobby(reply, table_id, choose, shows_panel=False)

    async def options(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        table.require_open()
        table.require_seat(reply.user_id)
        if table.game:
            raise RefusalError(Refusal.ALREADY_DEALT)
        await reply.send(more_options(reply.words, table_view(table)))

    async def set_option(self, reply: Reply, table_id: int, name: str) -> None:
        table = await self._tables.change(table_id, partial(_choose, reply=reply, name=name))
        await reply.update(more_options(reply.words, table_view(table)))

    async def choose_side(self, reply: Reply, table_id: int, side: int) -> None:
        """Choose a side, joining first if need be."""
        is_new = not (await self._visits.table(reply, table_id)).holds(reply.user_id)

        async def choose(table: Table) -> None:
            if is_new and table.game is None:
                await self._take_seat(reply, table)
            change = partial(lobby.choose_side, user_id=reply.user_id, side=side)
            await self._tables.change(table_id, change)

        await self._visits.run_in_lobby(reply, table_id, choose, shows_panel=is_new)

    async def deal(self, reply: Reply, table_id: int) -> None:
        deal = partial(lobby.deal, user_id=reply.user_id, seed=self._tables.new_seat_seed())
        act = self._visits.applying(deal)
        await self._visits.run_in_lobby(reply, table_id, act, shows_panel=True)

    async def _take_seat(self, reply: Reply, table: Table) -> str | None:
        joined = await self._seating.join(table.id, await self._visits.person(reply))
        return reply.words(notes.TOOK_OVER) if table.game and table.people < joined.people else None


def _choose(table: Table, now: float, reply: Reply, name: str) -> Table:
    if name == "remove":
        return lobby.remove(table, now, reply.user_id, custom_id.number(reply.values[0]))
    if name in _PRIVACY:
        return lobby.configure(table, now, reply.user_id, {"private": _PRIVACY[name]})
    choices = selects.read_choice(name, reply.values, table.setup)
    configured = lobby.configure(table, now, reply.user_id, choices)
    places.require_speed(reply, configured.setup, table.place.venue)
    return configured
