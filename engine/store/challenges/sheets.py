"""Reading scores. A sheet holds no deal that its reader could still play."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.challenges.challenge import Challenge, Entrant
from engine.challenges.scoring import PAR, Field, Fields
from engine.computer.players.levels import Level


class Sheet(NamedTuple):
    challenge: Challenge
    reader_id: int
    fields: Fields
    entrants: dict[int, Entrant]  # by deals finished, until there are places
    par_levels: dict[int, Level]  # by deal

    def entrant(self, user_id: int) -> Entrant:
        """One who is being erased just now may have scores and no row."""
        return self.entrants.get(user_id) or Entrant(user_id)


def sheet(
    db: sqlite3.Connection, challenge: Challenge, reader_id: int, only: int | None = None
) -> Sheet:
    deals = [it for it in readable_deals(db, challenge, reader_id) if only in (None, it)]
    query = (
        "SELECT deal, par_level FROM challenge_deals WHERE challenge_id = ? AND par_level NOT NULL"
    )
    levels = {row["deal"]: Level(row["par_level"]) for row in db.execute(query, (challenge.id,))}
    return Sheet(
        challenge,
        reader_id,
        fields(db, challenge.id, deals),
        {it.user_id: it for it in entrants(db, challenge.id)},
        {deal: levels[deal] for deal in deals if deal in levels},
    )


def readable_deals(db: sqlite3.Connection, challenge: Challenge, reader_id: int) -> list[int]:
    begun = db.execute(
        "SELECT deal, stage IS 'playing' AS is_in_play FROM challenge_scores"
        " LEFT JOIN tables ON id = table_id WHERE challenge_id = ? AND user_id = ?",
        (challenge.id, reader_id),
    ).fetchall()
    every = range(1, challenge.deals + 1)
    if challenge.takes_plays:
        return sorted(row["deal"] for row in begun if not row["is_in_play"])
    # A daily deal that was begun may be finished after midnight.
    is_in_play = not challenge.is_public and any(row["is_in_play"] for row in begun)
    return [] if is_in_play else list(every)


def fields(db: sqlite3.Connection, challenge_id: int, deals: Iterable[int]) -> Fields:
    """Read scores whoever may see them, par's among them."""
    return {deal: _field(db, challenge_id, deal) for deal in deals}


def entrants(db: sqlite3.Connection, challenge_id: int) -> list[Entrant]:
    found = db.execute(
        "SELECT user_id, name, username, finished, place, share FROM challenge_entrants"
        " WHERE challenge_id = ? ORDER BY place IS NULL, place, finished DESC, user_id",
        (challenge_id,),
    ).fetchall()
    names = Counter(row["name"].casefold() for row in found)
    return [Entrant._make((*row, names[row["name"].casefold()] > 1)) for row in found]


def _field(db: sqlite3.Connection, challenge_id: int, deal: int) -> Field:
    found = db.execute(
        "SELECT user_id, score FROM challenge_scores"
        " WHERE challenge_id = :id AND deal = :deal AND score NOT NULL"
        " UNION ALL SELECT :par, par_score FROM challenge_deals"
        " WHERE challenge_id = :id AND deal = :deal AND par_score NOT NULL",
        {"id": challenge_id, "deal": deal, "par": PAR},
    )
    return dict(found.fetchall())
