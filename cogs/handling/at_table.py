"""One person's click or command at one table: make the change, then show them where they stand."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.public import Boards
from cogs.delivery.messages.reply import Reply, Source
from cogs.delivery.messages.tokens import Tokens
from cogs.features.news.alerts import Alerts
from cogs.ui import custom_id, notes, refusals
from engine.store import Database, people
from engine.tables import (
    Change,
    NoSuchTableError,
    Person,
    Presence,
    RefusalError,
    Seating,
    Stage,
    StorageError,
    Table,
    Tables,
    attendance,
)
from engine.tables.errors import Refusal
from engine.tables.place import Venue
from engine.tables.running.chores import Chores

# Changes the table, and may return a note for the panel.
Act = Callable[[Table], Awaitable[str | None]]


class Visits:
    def __init__(
        self,
        tables: Tables,
        seating: Seating,
        chores: Chores,
        database: Database,
        panels: Panels,
        boards: Boards,
        alerts: Alerts,
        tokens: Tokens,
    ) -> None:
        self._tables = tables
        self._seating = seating
        self._chores = chores
        self._database = database
        self._panels = panels
        self._boards = boards
        self._alerts = alerts
        self._tokens = tokens

    async def run(self, reply: Reply, table_id: int, act: Act) -> bool:
        """Act, answer with a panel, and say whether it worked. A refusal is a note on the panel."""
        table = await self.table(reply, table_id)
        with self._panels.holding(table, reply.user_id):
            try:
                note = await act(table)
            except RefusalError as refusal:
                await self._refuse(reply, table_id, refusal)
                return False
            await self._hurry(table_id)
            await self._show(reply, table_id, note)
            return True

    async def run_in_lobby(
        self, reply: Reply, table_id: int, act: Act, *, shows_panel: bool
    ) -> None:
        """Answer a click on a lobby by updating it. From anywhere else, this is `run`."""
        table = await self._boards.recognise(reply, await self.table(reply, table_id))
        if table.game or reply.source is not Source.PUBLIC or reply.clicked_id != table.board_id:
            await self.run(reply, table_id, act)
            return
        with self._panels.holding(table, reply.user_id), self._boards.holding(table):
            try:
                await act(table)
            except RefusalError as refusal:
                await self._refuse(reply, table_id, refusal)
                return
            await self._boards.update(reply, table_id)
        if shows_panel:
            await self._hurry(table_id)
            await self.bring_panel(reply, table_id)

    def applying(self, change: Change) -> Act:
        async def apply(table: Table) -> None:
            await self._tables.change(table.id, change)

        return apply

    async def move(self, reply: Reply, table_id: int, change: Change) -> None:
        """Pass or play. A panel that chat has buried is then replaced by one at the bottom."""
        if (
            await self.run(reply, table_id, self.applying(change))
            and reply.source is Source.PRIVATE
        ):
            await self.bring_panel(reply, table_id)

    async def bring_panel(self, reply: Reply, table_id: int) -> None:
        """Follow an answer with a new panel, unless one is in sight."""
        await self._boards.wait_for_post(table_id)
        table = await self._tables.get(table_id)
        if table.stage.is_open and not self._panels.is_in_sight(table, reply.user_id):
            await self.open_panel(reply, table_id)

    async def open_panel(self, reply: Reply, table_id: int) -> None:
        """Send a new panel, whatever was clicked. A newcomer's first lobby offers the lesson."""
        is_new = (await self._tables.get(table_id)).stage is Stage.LOBBY and self._database.look_up(
            people.is_newcomer, reply.user_id
        )
        with self._panels.holding(await self._tables.get(table_id), reply.user_id):
            await self._panels.open(
                reply, table_id, reply.words(notes.NEWCOMER) if is_new else None
            )

    async def look(self, reply: Reply, table_id: int, note: str | None = None) -> None:
        """Show someone their panel, taking their seat back from the computer if it has it."""

        async def check_in(table: Table) -> str | None:
            await self.check_in(reply, table)
            return note

        await self.run(reply, table_id, check_in)

    async def table(self, reply: Reply, table_id: int) -> Table:
        """Return a table's latest state, unless the button has strayed from another database."""
        table, place = await self._tables.get(table_id), reply.place
        reply.is_at_its_table = place.channel_id == table.channel_id
        is_other_place = place.venue is not Venue.BOT_DM and place.id != table.place.id
        if is_other_place or (reply.source is Source.PUBLIC and not reply.is_at_its_table):
            raise NoSuchTableError
        await self._tokens.expect(reply, table)
        return table

    async def arrive(self, reply: Reply, table_id: int, stamp: str | None) -> None:
        """Check a table's button, and note what any tap shows: its maker's name and presence."""
        table = await self.table(reply, table_id)
        if stamp not in (None, custom_id.stamp(table)):
            raise NoSuchTableError
        number = table.seat_of(reply.user_id)
        is_away = number is not None and table.seats[number].presence is Presence.AWAY
        with suppress(StorageError):  # what the button does will say so, on a panel
            await (self.check_in(reply, table) if is_away else self._note_name(reply, table))

    async def check_in(self, reply: Reply, table: Table) -> None:
        """Count a click as its maker being at the table."""
        table.require_seat(reply.user_id)
        if table.stage.is_open and not table.holds(reply.user_id):
            await self._seating.join(table.id, await self.person(reply, table))
        else:
            await self._tables.change(table.id, partial(attendance.check_in, user_id=reply.user_id))
            await self._note_name(reply, table)

    async def person(self, reply: Reply, table: Table | None = None) -> Person:
        """Describe whoever clicked. A DM has no nickname, so there they keep their table's."""
        user = reply.interaction.user
        seated = table.person(user.id) if table and reply.source is Source.DM else None
        preferences = self._database.look_up(people.preferences, user.id)
        return Person(user.id, seated.name if seated else user.display_name, user.name, preferences)

    async def no_seat(self, reply: Reply) -> RefusalError:
        here = await self._seating.tables_in(reply.place)
        has_room = any(table.has_room for table in here)
        return RefusalError(Refusal.NO_SEAT_BUT_ROOM if has_room else Refusal.NO_SEAT)

    async def _hurry(self, table_id: int) -> None:
        """Let instant computers move first, so that the answer is the player's next turn."""
        with suppress(StorageError):  # the player's own move stands, and the timers try again
            await self._chores.play_instant_moves(table_id)

    async def _note_name(self, reply: Reply, table: Table) -> None:
        user, seated = reply.interaction.user, table.person(reply.user_id)
        if seated is None or reply.source is Source.DM or not table.stage.is_open:
            return
        if (seated.name, seated.username) != (user.display_name, user.name):
            rename = partial(
                attendance.rename, user_id=user.id, name=user.display_name, username=user.name
            )
            await self._tables.change(table.id, rename)

    async def _refuse(self, reply: Reply, table_id: int, refusal: RefusalError) -> None:
        if (await self._tables.get(table_id)).seat_of(reply.user_id) is None:
            raise refusal
        await self._show(reply, table_id, refusals.warning(reply.words, refusal))

    async def _show(self, reply: Reply, table_id: int, note: str | None) -> None:
        match reply.source:
            case Source.PRIVATE:
                await self._panels.adopt(reply, table_id, note)
            case Source.DM:
                await self._alerts.update_dm(reply, await self._tables.get(table_id), note)
            case _:
                await self._panels.open(reply, table_id, note)
