"""Rows to and from values, by the names of their columns."""

import sqlite3
from collections.abc import Mapping
from typing import Any, TypeVar

from engine.tables import Place, Venue
from engine.tables.seat import Removal, Role

_Record = TypeVar("_Record", bound=tuple[Any, ...])


def insert(
    db: sqlite3.Connection, table: str, row: Mapping[str, object], verb: str = "INSERT"
) -> int:
    """Return the new row's id, if its table numbers them."""
    query = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(query, tuple(row.values())).lastrowid or 0


def exists(db: sqlite3.Connection, table: str, row_id: int) -> bool:
    """Say whether a row is still there. An erased table lives on in memory for a moment."""
    return bool(db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (row_id,)).fetchall())


def read_as(record: type[_Record], row: sqlite3.Row | None, **converted: object) -> _Record:
    """Fill a named tuple from the columns that have its fields' names."""
    values = dict(row or {}) | converted
    return record(**{name: values[name] for name in record.__match_args__ if name in values})  # type: ignore[attr-defined]


def read_place(row: sqlite3.Row) -> Place:
    return Place(Venue(row["venue"]), row["place_id"], row["channel_id"])


def removal_columns(removal: Removal | None) -> dict[str, object]:
    return {"removed_as": removal and removal.role, "removed_by": removal and removal.by}


def read_removal(row: sqlite3.Row) -> Removal | None:
    return Removal(Role(row["removed_as"]), row["removed_by"]) if row["removed_as"] else None
