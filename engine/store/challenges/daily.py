"""What the daily deal adds to a challenge: its day, streaks, sharing and the week."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from engine.challenges import scoring
from engine.challenges.challenge import Challenge, Entrant
from engine.challenges.scoring import Fields, Standing
from engine.rules import Layout
from engine.store.challenges import challenge_rows, entries, sheets
from engine.store.challenges.sheets import Sheet

LISTED = 10


class Day(NamedTuple):
    sheet: Sheet
    ranked: list[Standing]
    streaks: dict[int, int]  # days in a row up to this one, for the reader and those listed

    @property
    def own(self) -> Standing | None:
        return next((it for it in self.ranked if it.entrant == self.sheet.reader_id), None)


class Week(NamedTuple):
    monday: str
    fields: Fields
    entrants: dict[int, Entrant]
    hides_a_day: bool  # that its reader is still playing


def challenge_id(db: sqlite3.Connection, place_id: int, day: str) -> int | None:
    query = "SELECT id FROM challenges WHERE place_id = ? AND day = ?"
    row = db.execute(query, (place_id, day)).fetchone()
    return row["id"] if row else None


def open_day(db: sqlite3.Connection, fresh: Challenge, layout: Layout) -> int:
    """Return a day's challenge. The first request's cards become it, so nothing predicts them."""
    known = challenge_id(db, fresh.place.id, fresh.day or "")
    return known or challenge_rows.insert(db, fresh, [layout])


def standings(db: sqlite3.Connection, place_id: int, day: str, reader_id: int) -> Day | None:
    challenge = challenge_rows.load(db, challenge_id(db, place_id, day) or 0)
    return ranked(db, sheets.sheet(db, challenge, reader_id)) if challenge else None


def for_everyone(db: sqlite3.Connection, place_id: int, day: str) -> Day | None:
    """Return a day's standings, with no scores for as long as anyone could still play it."""
    found = standings(db, place_id, day, reader_id=0)
    if found and entries.tables_in_play(db, found.sheet.challenge.id):
        return Day(found.sheet._replace(fields={}), [], {})
    return found


def ranked(db: sqlite3.Connection, sheet: Sheet) -> Day:
    order = scoring.standings(sheet.fields)
    people = {sheet.reader_id, *(it.entrant for it in order[:LISTED])}
    return Day(sheet, order, {it: _streak(db, sheet.challenge, it) for it in people})


def week(db: sqlite3.Connection, place_id: int, day: str, reader_id: int) -> Week:
    """Gather the closed days of a day's week or, until it has any, of the week before."""
    monday = date.fromisoformat(day) - timedelta(days=date.fromisoformat(day).weekday())
    found = _week_from(db, place_id, monday, reader_id)
    if found.fields or found.hides_a_day:
        return found
    before = _week_from(db, place_id, monday - timedelta(days=7), reader_id)
    return before if before.fields else found


def set_shared(db: sqlite3.Connection, challenge_id: int, user_id: int, *, is_shared: bool) -> bool:
    """Note whether a result has been posted, and return whether that is a change."""
    changed = db.execute(
        "UPDATE challenge_entrants SET is_shared = ?"
        " WHERE challenge_id = ? AND user_id = ? AND is_shared != ?",
        (is_shared, challenge_id, user_id, is_shared),
    )
    return changed.rowcount > 0


def _week_from(db: sqlite3.Connection, place_id: int, monday: date, reader_id: int) -> Week:
    found = db.execute(
        "SELECT id FROM challenges WHERE place_id = ? AND day BETWEEN ? AND ?"
        " AND has_par AND phase != 'open' ORDER BY day",
        (place_id, monday.isoformat(), (monday + timedelta(days=6)).isoformat()),
    )
    days = filter(None, [challenge_rows.load(db, row["id"]) for row in found.fetchall()])
    seen = [sheets.sheet(db, it, reader_id) for it in days]
    played = [field for it in seen for field in it.fields.values() if field.keys() - {scoring.PAR}]
    entrants = {key: who for it in seen for key, who in it.entrants.items()}
    hides_a_day = not all(it.fields for it in seen)
    return Week(monday.isoformat(), dict(enumerate(played, start=1)), entrants, hides_a_day)


def _streak(db: sqlite3.Connection, challenge: Challenge, user_id: int) -> int:
    found = db.execute(
        "SELECT day, (SELECT finished FROM challenge_entrants WHERE challenge_id = id"
        " AND user_id = ?) AS finished FROM challenges WHERE place_id = ? AND day <= ?"
        " ORDER BY day DESC",
        (user_id, challenge.place.id, challenge.day),
    )
    last, streak = date.fromisoformat(challenge.day or ""), 0
    for row in found:
        if not row["finished"] or date.fromisoformat(row["day"]) != last - timedelta(days=streak):
            break
        streak += 1
    found.close()  # left open, it would keep the connection on old data
    return streak
