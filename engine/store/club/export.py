"""A server's standings and results as CSV, read apart from the games' own queries."""

import csv
import io
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from engine.store.file.copying import connect_to
from engine.store.standings.periods import Period, span
from engine.tables.errors import StorageError
from engine.tables.ratings import STARTING_RATING

_ROWS_AT_A_TIME, _REST_SECONDS = 200, 0.002  # or this thread would keep the event loop waiting
_SHORTEST_ROW = 50  # bytes
# A spreadsheet would round a bare id to fifteen digits.
_ID = "CASE WHEN user_id > 0 THEN 'id:' || user_id END AS discord_id"
_STANDINGS = f"""
    SELECT name, {_ID}, CASE WHEN with_people THEN 'people' ELSE 'computers' END AS against,
        games, wins, moons, queens, standard_deals, standard_points, own.rated_games,
        CASE WHEN own.rated_games AND period = 'all'
            THEN CAST(round({STARTING_RATING} + rating_gain) AS INTEGER) END AS rating,
        CAST(round(rating_gain) AS INTEGER) AS rating_gained,
        (SELECT count(*) FROM titles WHERE user_id = own.user_id AND place_id = :place
            AND won_at > :start AND won_at <= :end) AS titles
    FROM standings AS own CROSS JOIN members USING (place_id, user_id)
    WHERE place_id = :place AND period = :period
    ORDER BY with_people DESC, rating_gain DESC, wins DESC, user_id
"""
_RESULTS_IN_SPAN = """
    members CROSS JOIN results USING (user_id, place_id)
    WHERE members.place_id = :place AND finished_at >= :start AND finished_at < :end
"""
_GAMES = f"""
    SELECT table_id AS game, datetime(finished_at, 'unixepoch') AS finished_utc, name, {_ID},
        players, CASE WHEN with_people THEN 'people' ELSE 'computers' END AS against, place,
        total AS points, won, CAST(round(rating_before) AS INTEGER) AS rating_before,
        CAST(round(rating_after) AS INTEGER) AS rating_after
    FROM {_RESULTS_IN_SPAN} ORDER BY finished_at, table_id, place
"""
# A daily deal that was begun may be finished after its close.
_CHALLENGES = f"""
    WITH closed AS (
        SELECT * FROM challenges AS it WHERE place_id = :place AND phase = 'over'
        AND opened_at >= :start AND opened_at < :end AND NOT EXISTS (
            SELECT 1 FROM challenge_scores CROSS JOIN tables ON tables.id = table_id
            WHERE challenge_id = it.id AND score IS NULL AND stage = 'playing'
        )
    )
    SELECT id AS challenge,
        CASE WHEN day NOT NULL THEN 'daily' WHEN is_duel THEN 'duel' ELSE 'challenge' END AS kind,
        date(opened_at, 'unixepoch') AS opened_utc, name, {_ID}, deals, finished AS deals_finished,
        (SELECT sum(score) FROM challenge_scores INDEXED BY challenge_scores_by_person
            WHERE challenge_id = id AND user_id = own.user_id) AS points,
        place, CAST(round(100 * share) AS INTEGER) AS percent, won
    FROM closed CROSS JOIN challenge_entrants AS own ON challenge_id = id
    WHERE finished ORDER BY id, place, points
"""
_FILES = {"standings": _STANDINGS, "games": _GAMES, "challenges": _CHALLENGES}
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_READ_AS_TEXT = re.compile(
    rf"[\s\d=+\-@＝＋－＠.,($€£%#']|(true|false)$|({_MONTH})[a-z]*\W*\d+$", re.IGNORECASE
)
_FORMULA_AFTER_SEPARATOR = re.compile(r'[;\t\r\n](?=[\s"]*[=+\-@])')  # as some countries split it


def files(database: Path, place_id: int, period: str, most_bytes: int) -> dict[str, bytes | None]:
    """Return each file by its name, or None for one that does not fit. It blocks."""
    start, end = (0, 2**62) if period == Period.ALL else span(period)
    asked = {"place": place_id, "period": period, "start": start, "end": end}
    found: dict[str, bytes | None] = {}
    try:
        with closing(connect_to(database)) as db:
            db.execute("BEGIN")  # so that the files agree
            games = db.execute(f"SELECT count(*) FROM {_RESULTS_IN_SPAN}", asked).fetchone()[0]
            for name, query in _FILES.items():
                may_fit = query is not _GAMES or games * _SHORTEST_ROW <= most_bytes
                found[name] = _as_csv(db.execute(query, asked), most_bytes) if may_fit else None
                most_bytes -= len(found[name] or b"")
    except sqlite3.Error as error:
        raise StorageError from error
    return found


def as_text(name: str) -> str:
    """Mark a name that a spreadsheet would take for a formula, a number or a date.

    >>> as_text("Ada"), as_text("=1+1"), as_text("007")
    ('Ada', "'=1+1", "'007")
    """
    name = _FORMULA_AFTER_SEPARATOR.sub(r"\g<0>'", name)
    return f"'{name}" if _NOT_READ_AS_TEXT.match(name) else name


def _as_csv(cursor: sqlite3.Cursor, most_bytes: int) -> bytes | None:
    written = io.BytesIO()
    # Without the BOM, Excel reads the file in the computer's own code page.
    file = io.TextIOWrapper(written, "utf-8-sig", newline="", write_through=True)
    writer, columns = csv.writer(file), [it[0] for it in cursor.description]
    writer.writerow(columns)
    at = columns.index("name")
    while some := cursor.fetchmany(_ROWS_AT_A_TIME):
        writer.writerows((*row[:at], as_text(row[at]), *row[at + 1 :]) for row in some)
        if written.tell() > most_bytes:
            return None
        time.sleep(_REST_SECONDS)
    return written.getvalue()
