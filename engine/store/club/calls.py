"""Who has asked to hear of games in a server, and how often they may be called."""

import random
import sqlite3
from collections.abc import Collection

from engine.store import allowances, servers
from engine.store.allowances import Allowance
from engine.store.club import bars
from engine.tables.errors import Refusal, RefusalError
from engine.window import Rate

MOST_CALLED = 60  # whose mentions fit in a message
MOST_IN_A_DAY = 4  # for one person, as well as one an hour
_IN_A_SERVER, _BY_ONE_PERSON = Rate(1, 600), Rate(1, 3600)
_TO_ONE_PERSON = (Rate(1, 3600), Rate(MOST_IN_A_DAY, 24 * 3600))


def set_listening(db: sqlite3.Connection, place_id: int, user_id: int, *, is_on: bool) -> None:
    servers.note_use(db, place_id)
    db.execute("DELETE FROM call_lists WHERE place_id = ? AND user_id = ?", (place_id, user_id))
    if is_on:
        db.execute("INSERT INTO call_lists VALUES (?, ?)", (place_id, user_id))


def claim(
    db: sqlite3.Connection, place_id: int, caller_id: int, spared: Collection[int], now: float
) -> list[int]:
    """Count a call and return whom it may ping, or refuse it."""
    own: list[Allowance] = [
        (("call in", place_id), _IN_A_SERVER),
        (("call by", place_id, caller_id), _BY_ONE_PERSON),
    ]
    if not allowances.claim(db, own, now):
        raise RefusalError(Refusal.CALLED_LATELY, until=allowances.free_at(db, own, now))
    listening = db.execute("SELECT user_id FROM call_lists WHERE place_id = ?", (place_id,))
    others = [row["user_id"] for row in listening if row["user_id"] not in spared]
    if not others:
        raise RefusalError(Refusal.NOBODY_LISTENS)
    called: list[int] = []
    for user_id in random.sample(others, len(others)):
        theirs: list[Allowance] = [(("call to", place_id, user_id), it) for it in _TO_ONE_PERSON]
        if not bars.ends_at(db, place_id, user_id, now) and allowances.claim(db, theirs, now):
            called.append(user_id)
        if len(called) == MOST_CALLED:
            break
    if not called:
        raise RefusalError(Refusal.NOBODY_TO_CALL)
    return sorted(called)
