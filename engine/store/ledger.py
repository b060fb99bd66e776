"""Where the results of a kind of table go."""

import sqlite3

from engine.store.standings import results
from engine.tables import RatingChange, Table, outcome


class Ledger:
    """A `Kind` that is also one of these counts only where it says. Others go to the standings."""

    def enter(self, db: sqlite3.Connection, table: Table, /) -> None:
        """Note a new table, or refuse it."""

    def record(self, _db: sqlite3.Connection, _table: Table, /) -> tuple[RatingChange, ...]:
        """Write what follows from a game's end, in the transaction of its last move."""
        return ()

    def standing(self, _db: sqlite3.Connection, _table: Table, /) -> object:
        """Say how a finished game stands among others."""
        return None


class _Standings(Ledger):
    def record(self, db: sqlite3.Connection, table: Table) -> tuple[RatingChange, ...]:
        return results.record(db, table)

    def standing(self, db: sqlite3.Connection, table: Table) -> object:
        """Return any level that someone who played alone has earned."""
        if table.kind.is_between_people:
            return None
        return outcome.outgrown_level(
            table, results.wins_at_level(db, table, outcome.WINS_TO_MOVE_UP)
        )


def ledger_of(table: Table) -> Ledger:
    return table.kind if isinstance(table.kind, Ledger) else _Standings()
