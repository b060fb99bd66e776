"""One person's click or command at one table: make the change, then show them where they stand."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from enum import Enum, auto
from functools import partial

from cogs.delivery import Courier, Reply, Source
from cogs.screens import alerts, custom_id
from engine.store import Database, people
from engine.tables import (
    Change,
    NoSuchTableError,
    Person,
    Presence,
    RefusalError,
    Seating,
    StorageError,
    Table,
    Tables,
    attendance,
    player_view,
)

# Changes the table, and may return a note for the panel.
Act = Callable[[Table], Awaitable[str | None]]


class Answer(Enum):
    """How a visit that succeeds is answered."""

    PANEL = auto()
    MOVE = auto()  # the panel, moved to the bottom if chat has buried it
    BOARD = auto()  # a clicked lobby is updated in place
    BOARD_AND_PANEL = auto()  # the same, and the visitor needs a panel in sight


_BOARD_ANSWERS = (Answer.BOARD, Answer.BOARD_AND_PANEL)
_NO_SEAT = "You have no seat in this channel."


class Visits:
    def __init__(
        self, tables: Tables, seating: Seating, courier: Courier, database: Database
    ) -> None:
        self._tables = tables
        self._seating = seating
        self._courier = courier
        self._database = database

    async def person(self, reply: Reply, table: Table | None = None) -> Person:
        """Describe whoever clicked. A DM has no nickname, so there they keep their table's."""
        user = reply.interaction.user
        seated = table.person(user.id) if table and reply.source is Source.DM else None
        preferences = await self._database.read(people.preferences, user.id)
        return Person(user.id, seated.name if seated else user.display_name, user.name, preferences)

    async def table(self, reply: Reply, table_id: int) -> Table:
        """Return a table's latest state, unless the button has strayed from another database."""
        table = await self._tables.get(table_id)
        is_elsewhere = reply.source is Source.PUBLIC and reply.channel_id != table.channel_id
        if is_elsewhere or reply.guild_id not in (0, table.guild_id):
            raise NoSuchTableError
        return table

    async def arrive(self, reply: Reply, table_id: int, stamp: str | None) -> None:
        """Check a table's button, and note what any tap shows: its maker's name and presence."""
        table = await self.table(reply, table_id)
        if stamp not in (None, custom_id.stamp(table)):
            raise NoSuchTableError
        number = table.seat_of(reply.user_id)
        if number is None or not table.stage.is_open:
            return
        with suppress(StorageError):  # what the button does will say so, on a panel
            await self._note_name(reply, table)
            if table.seats[number].presence is Presence.AWAY:
                await self.attend(reply, table)

    async def no_seat(self, reply: Reply) -> RefusalError:
        here = await self._seating.tables_in(reply.guild_id, reply.channel_id)
        if any(table.has_room for table in here):
            return RefusalError(f"{_NO_SEAT} Tap **Join** on a table, or type `/hearts start`.")
        return RefusalError(f"{_NO_SEAT} Type `/hearts start` to open a table.")

    async def look(self, reply: Reply, table_id: int, note: str | None = None) -> None:
        """Show someone their panel, taking their seat back from the computer if it has it."""

        async def check_in(table: Table) -> str | None:
            await self.attend(reply, table)
            return note

        await self.run(reply, table_id, check_in)

    async def attend(self, reply: Reply, table: Table) -> None:
        """Count a click as its maker being at the table."""
        table.require_seat(reply.user_id)
        if table.stage.is_open and not table.holds(reply.user_id):
            await self._seating.join(table.id, await self.person(reply, table))
        else:
            await self._tables.change(table.id, partial(attendance.check_in, user_id=reply.user_id))
            await self._note_name(reply, table)

    async def change(
        self, reply: Reply, table_id: int, change: Change, answer: Answer = Answer.PANEL
    ) -> None:
        async def apply(_: Table) -> None:
            await self._tables.change(table_id, change)

        await self.run(reply, table_id, apply, answer)

    async def run(
        self, reply: Reply, table_id: int, act: Act, answer: Answer = Answer.PANEL
    ) -> None:
        """Act and answer. A refusal comes back as a note on a current panel."""
        table = await self.table(reply, table_id)
        is_on_lobby = reply.source is Source.PUBLIC and answer in _BOARD_ANSWERS
        if is_on_lobby and reply.clicked_id and reply.clicked_id != table.board_id:
            await self._courier.boards.recognise(table, reply.clicked_id)
            table = await self._tables.get(table_id)
        updates_board = is_on_lobby and table.game is None and reply.clicked_id == table.board_id
        with ExitStack() as holds:
            holds.enter_context(self._courier.panels.holding(table, reply.user_id))
            if updates_board:
                holds.enter_context(self._courier.boards.holding(table))
            try:
                note = await act(table)
            except RefusalError as refusal:
                await self._refuse(reply, table_id, refusal)
                return
            if updates_board:
                await self._courier.boards.update(reply, table_id)
                is_in_sight = self._courier.panels.is_in_sight(table, reply.user_id)
                if answer is Answer.BOARD or is_in_sight:
                    return
            await self._show(reply, table_id, note)
            is_panel_move = answer is Answer.MOVE and reply.source is Source.PRIVATE
            if is_panel_move and not self._courier.panels.is_in_sight(table, reply.user_id):
                await self._courier.panels.open(reply, table_id, note)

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
        await self._show(reply, table_id, f"⚠️ {refusal}")

    async def _show(self, reply: Reply, table_id: int, note: str | None) -> None:
        match reply.source:
            case Source.PRIVATE:
                await self._courier.panels.adopt(reply, table_id, note)
            case Source.DM:
                await self._update_dm(reply, await self._tables.get(table_id), note)
            case _:
                await self._courier.panels.open(reply, table_id, note)

    async def _update_dm(self, reply: Reply, table: Table, note: str | None) -> None:
        clicked = reply.interaction.message
        screen = alerts.hand_dm if clicked and clicked.flags.components_v2 else alerts.turn_dm
        view = player_view(table, table.require_seat(reply.user_id))
        server = self._courier.server_name(table.guild_id)
        await reply.update(screen(view, self._courier.emojis.faces, server, [note] if note else []))
