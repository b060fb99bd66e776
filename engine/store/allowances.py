"""Limits that outlast a restart. Their keys are hashed, so they outlast being forgotten too."""

import hashlib
import sqlite3
from collections.abc import Iterable

from engine.window import Rate

Allowance = tuple[object, Rate]  # whose, and how much


def free_at(db: sqlite3.Connection, allowances: Iterable[Allowance], now: float) -> float:
    """Return when each of these has a use left, which may be now."""
    query = "SELECT ends_at FROM allowances WHERE key = ? ORDER BY ends_at DESC LIMIT 1 OFFSET ?"
    found = (db.execute(query, (_key(it), int(it[1].slots) - 1)).fetchone() for it in allowances)
    return max([now, *(row["ends_at"] for row in found if row)])


def claim(db: sqlite3.Connection, allowances: list[Allowance], now: float) -> bool:
    """Use each of these once, unless one of them is used up."""
    if free_at(db, allowances, now) > now:
        return False
    used = [(_key(it), now + it[1].seconds) for it in allowances]
    db.executemany("INSERT INTO allowances VALUES (?, ?)", used)
    return True


def _key(allowance: Allowance) -> bytes:
    return hashlib.blake2s(repr(allowance).encode(), digest_size=12).digest()
