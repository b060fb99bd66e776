"""Who cannot learn from a panel that it is their turn, and so needs a nudge at once."""

from collections.abc import Callable

from cogs.handling.services import Services
from engine.recent import Recent
from engine.tables import Table, agenda
from engine.tables.running.registry import MOST_IN_MEMORY


class UnseenTurns:
    def __init__(self, services: Services, is_serving: Callable[[int], bool]) -> None:
        self._services, self._is_serving = services, is_serving
        # By table and seat, for people with no clock: the turn that their panel was left showing.
        self._left_showing: Recent[tuple[int, int], int | None] = Recent(MOST_IN_MEMORY)
        self._undecided: dict[int, set[int]] = {}  # tables, by whose answer they wait for

    def observe(self, table: Table) -> None:
        """Assume that a turn which began before a table was loaded has reached its panel."""
        for number, seat in enumerate(table.seats):
            key = table.id, number
            if seat.person and not agenda.is_clocked(table, number):
                turn = table.turn if number in agenda.awaited(table) else None
                self._left_showing[key] = self._left_showing.get(key, turn)

    def is_unseen(self, table: Table, number: int, user_id: int) -> bool:
        """Say whether someone whose turn it is has no other way to know."""
        if self._services.panels.is_live(table.id, user_id):
            return False
        if self._is_serving(user_id):  # the answer may be a panel, so ask again after it
            self._undecided.setdefault(user_id, set()).add(table.id)
            return False
        if agenda.is_clocked(table, number):
            return True
        # With no clock there is no hurry, so an old panel that shows this turn is enough.
        return self._left_showing.get((table.id, number), table.turn) != table.turn

    def panel_lost(self, table: Table, user_id: int, offered_turn: int | None) -> None:
        number = table.seat_of(user_id)
        if number is not None and offered_turn and not agenda.is_clocked(table, number):
            self._left_showing[table.id, number] = offered_turn

    def take_undecided(self, user_id: int) -> set[int]:
        return self._undecided.pop(user_id, set())
