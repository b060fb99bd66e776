"""Who cannot learn from a panel that it is their turn, and so needs a nudge at once."""

from collections.abc import Callable
from contextlib import suppress

from cogs.delivery.messages.panels import Panels
from engine.background import Background
from engine.recent import Recent
from engine.tables import NoSuchTableError, StorageError, Table, Tables, agenda
from engine.tables.running.registry import MOST_IN_MEMORY


class UnseenTurns:
    def __init__(
        self,
        panels: Panels,
        is_serving: Callable[[int], bool],
        tables: Tables,
        background: Background,
    ) -> None:
        self._panels = panels
        self._is_serving = is_serving
        self._tables = tables
        self._background = background
        # By table and seat, for people with no clock: the turn that their panel was left showing.
        self._left_showing: Recent[tuple[int, int], int | None] = Recent(MOST_IN_MEMORY)
        self._undecided: dict[int, set[int]] = {}  # tables, by whose answer they wait for
        self.on_change: Callable[[Table], None] = lambda _: None
        panels.on_loss = self._panel_lost

    def observe(self, table: Table) -> None:
        """Assume that a turn which began before a table was loaded has reached its panel."""
        for number, seat in enumerate(table.seats):
            key = table.id, number
            if seat.person and not agenda.is_clocked(table, number):
                turn = table.turn if number in agenda.awaited(table) else None
                self._left_showing[key] = self._left_showing.get(key, turn)

    def is_unseen(self, table: Table, number: int, user_id: int) -> bool:
        """Say whether someone whose turn it is has no other way to know."""
        if self._panels.is_live(table.id, user_id):
            return False
        if self._is_serving(user_id):  # the answer may be a panel, so ask again after it
            self._undecided.setdefault(user_id, set()).add(table.id)
            return False
        if agenda.is_clocked(table, number):
            return True
        # With no clock there is no hurry, so an old panel that shows this turn is enough.
        return self._left_showing.get((table.id, number), table.turn) != table.turn

    def _panel_lost(self, table: Table, user_id: int, offered_turn: int | None) -> None:
        number = table.seat_of(user_id)
        if number is not None and offered_turn and not agenda.is_clocked(table, number):
            self._left_showing[table.id, number] = offered_turn
        self.on_change(table)

    def served(self, user_id: int) -> None:
        for table_id in self._undecided.pop(user_id, ()):
            self._background.spawn(self._reconsider(table_id))

    async def _reconsider(self, table_id: int) -> None:
        with suppress(NoSuchTableError, StorageError):
            self.on_change(await self._tables.get(table_id))
