"""One person's way through a challenge: a table for each deal, and one try."""

import hashlib
import sqlite3
from typing import NamedTuple

from engine.challenges.challenge import MOST_ENTRANTS, Challenge
from engine.challenges.scoring import deal_score
from engine.computer.players.par import SEAT
from engine.rules import Layout
from engine.store import rows
from engine.store.challenges import challenge_rows, sheets
from engine.store.challenges.sheets import Sheet
from engine.store.standings import results
from engine.store.standings.periods import day_of
from engine.tables import Refusal, Table
from engine.tables.errors import NoSuchChallengeError, RefusalError
from engine.tables.place import Place


class Begun(NamedTuple):
    deal: int = 0
    table_id: int | None = None


def latest(db: sqlite3.Connection, challenge_id: int, user_id: int) -> Begun:
    row = db.execute(
        "SELECT deal, table_id FROM challenge_scores WHERE user_id = ? AND challenge_id = ?"
        " ORDER BY deal DESC LIMIT 1",
        (user_id, challenge_id),
    ).fetchone()
    return rows.read_as(Begun, row)


def table_id(db: sqlite3.Connection, challenge_id: int, deal: int, user_id: int) -> int | None:
    row = db.execute(
        "SELECT table_id FROM challenge_scores WHERE challenge_id = ? AND deal = ? AND user_id = ?",
        (challenge_id, deal, user_id),
    ).fetchone()
    return row["table_id"] if row else None


def tables_in_play(db: sqlite3.Connection, challenge_id: int) -> list[int]:
    found = db.execute(
        "SELECT id FROM challenge_scores JOIN tables ON id = table_id"
        " WHERE challenge_id = ? AND score IS NULL AND stage = 'playing'",
        (challenge_id,),
    )
    return [row["id"] for row in found]


def deals_finished(db: sqlite3.Connection, challenge_id: int, user_id: int) -> int | None:
    """None for someone who is not an entrant."""
    query = "SELECT finished FROM challenge_entrants WHERE challenge_id = ? AND user_id = ?"
    row = db.execute(query, (challenge_id, user_id)).fetchone()
    return row["finished"] if row else None


def is_shut_out(db: sqlite3.Connection, challenge: Challenge, user_id: int) -> bool:
    """Say whether someone has had their one try, and been erased or taken out since."""
    if latest(db, challenge.id, user_id).deal:
        return is_removed(db, challenge.id, user_id)
    mark = _mark(challenge, user_id, challenge_rows.dealt_game(db, challenge, 1).deal.layout)
    query = "SELECT 1 FROM challenge_marks WHERE day = ? AND mark = ?"
    return bool(db.execute(query, mark).fetchall())


def open_to(
    db: sqlite3.Connection, user_id: int, place: Place
) -> list[tuple[Challenge, int | None]]:
    """List the open ones that someone is in or could enter here, with the deals they finished."""
    found = db.execute(
        "SELECT id, finished FROM challenges INDEXED BY challenges_under_way"
        " LEFT JOIN challenge_entrants ON challenge_id = id AND user_id = ?"
        " WHERE phase IN ('open', 'closed') AND phase = 'open' AND day IS NULL"
        " AND (finished NOT NULL OR channel_id = ? AND NOT is_duel) ORDER BY closes_at",
        (user_id, place.channel_id),
    )
    loaded = [(challenge_rows.load(db, row["id"]), row["finished"]) for row in found.fetchall()]
    return [(it, done) for it, done in loaded if it and not is_shut_out(db, it, user_id)]


def begin(db: sqlite3.Connection, table: Table) -> None:
    """Note a new table for a deal, or refuse it."""
    person, challenge = table.seats[SEAT].person, _challenge_of(db, table)
    if challenge is None or person is None:
        raise NoSuchChallengeError
    if challenge.is_public:
        challenge.require_taking_plays()
    is_entrant = deals_finished(db, challenge.id, person.id) is not None
    if is_removed(db, challenge.id, person.id):
        raise RefusalError(Refusal.REMOVED_FROM_CHALLENGE)
    if table.first_deal == 1:
        mark = _mark(challenge, person.id, table.require_game().deal.layout)
        if not db.execute("INSERT OR IGNORE INTO challenge_marks VALUES (?, ?)", mark).rowcount:
            raise RefusalError(
                Refusal.CHALLENGE_TRIED if challenge.is_public else Refusal.DAILY_PLAYED
            )
    elif not is_entrant:  # they were erased a moment ago
        raise RefusalError(Refusal.CHALLENGE_TRIED)
    if challenge.is_duel and not is_entrant:
        raise RefusalError(Refusal.NOT_IN_DUEL)
    if challenge.is_public and not is_entrant and challenge.entrants >= MOST_ENTRANTS:
        raise RefusalError(Refusal.CHALLENGE_FULL, limit=MOST_ENTRANTS)
    db.execute(
        "INSERT INTO challenge_entrants (challenge_id, user_id, name, username) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (challenge_id, user_id)"
        " DO UPDATE SET name = excluded.name, username = excluded.username",
        (challenge.id, person.id, person.name, person.username),
    )
    db.execute(
        "INSERT INTO challenge_scores (challenge_id, deal, user_id, table_id) VALUES (?, ?, ?, ?)",
        (challenge.id, table.first_deal, person.id, table.id),
    )


def finish(db: sqlite3.Connection, table: Table) -> None:
    """Count a deal's score, unless the challenge has closed on it."""
    person, challenge = table.seats[SEAT].person, _challenge_of(db, table)
    if challenge is None or person is None or (challenge.is_public and not challenge.takes_plays):
        return
    game, who = table.require_game(), (challenge.id, person.id)
    results.note_members(db, table)
    db.execute(
        "UPDATE challenge_scores SET score = ? WHERE challenge_id = ? AND user_id = ? AND deal = ?",
        (deal_score(game) if challenge.has_par else game.totals[SEAT], *who, table.first_deal),
    )
    db.execute(
        "UPDATE challenge_entrants SET finished = finished + 1, name = ?"
        " WHERE challenge_id = ? AND user_id = ?",
        (person.name, *who),
    )


def take_out(db: sqlite3.Connection, place_id: int, user_id: int, by: int) -> list[int]:
    """Take from someone their deals left and their say in open challenges, and list those."""
    found = db.execute(
        "SELECT id, opener_id IS :who AS is_opener, finished < deals AND NOT is_removed AS has_more"
        " FROM challenges INDEXED BY challenges_under_way"
        " LEFT JOIN challenge_entrants ON challenge_id = id AND user_id = :who"
        " WHERE phase IN ('open', 'closed') AND phase = 'open' AND place_id = :place"
        " AND day IS NULL AND (is_opener OR has_more)",
        {"place": place_id, "who": user_id},
    ).fetchall()
    theirs = "challenge_id = :id AND user_id = :who"
    for statement in (
        "UPDATE challenges SET opener_id = nullif(opener_id, :who) WHERE id = :id",
        f"UPDATE challenge_entrants SET is_removed = 1, removed_by = :by WHERE {theirs}"
        " AND :has_more",
        # Someone who was only invited to a duel has nothing to keep.
        f"DELETE FROM challenge_entrants WHERE {theirs}"
        f" AND NOT EXISTS (SELECT 1 FROM challenge_scores WHERE {theirs})",
    ):
        db.executemany(statement, [dict(it, who=user_id, by=by) for it in found])
    return [it["id"] for it in found]


def sheet_of(db: sqlite3.Connection, table: Table) -> Sheet | None:
    """Return the scores of a finished table's deal, for its player."""
    person, challenge = table.seats[SEAT].person, _challenge_of(db, table)
    return (
        sheets.sheet(db, challenge, person.id, table.first_deal) if challenge and person else None
    )


def is_removed(db: sqlite3.Connection, challenge_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM challenge_entrants WHERE challenge_id = ? AND user_id = ? AND is_removed"
    return bool(db.execute(query, (challenge_id, user_id)).fetchall())


def _challenge_of(db: sqlite3.Connection, table: Table) -> Challenge | None:
    return challenge_rows.load(db, table.challenge_deal.id) if table.challenge_deal else None


def _mark(challenge: Challenge, user_id: int, layout: Layout) -> tuple[str, bytes]:
    """Return its last day, and a hash that names nobody and so can outlast being forgotten."""
    key = (challenge.place.id, challenge.day or challenge.id, user_id)
    mark = hashlib.sha256(repr((key, layout)).encode()).digest()
    return challenge.day or day_of(challenge.closes_at), mark
