"""One server's finished games, as the first release would have stored them."""

import random
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tqdm import trange

from engine.store import table_rows
from engine.store.file.schema import migrate, migrations
from engine.store.standings import results
from engine.tables import Seat, Table
from tests.engine.games import dealt_table, person, played_out

GUILD_ID = 1
REGULAR_ID = 0  # of someone who sits in far more games than anyone else
_REGULARS_SHARE = 0.01
_SPAN_SECONDS = 2 * 365 * 24 * 3600
_DEALS = 4


def write(path: Path, games: int, people: int, now: float) -> None:
    """Reseat a few played games many times, and record each result with the product's code."""
    rng, samples_path = random.Random(0), path.with_name("samples.db")
    samples = _samples(samples_path)
    with closing(_connect(path, migrations()[:1])) as db:
        db.execute("ATTACH ? AS samples", (str(samples_path),))
        copies = [_copying(db, name) for name in ("tables", "seats", "deals", "moves")]
        db.executescript(_renaming("guild_id", "place_id") + "ALTER TABLE results ADD COLUMN share")
        db.execute("BEGIN")
        for number in trange(1, games + 1, desc="Games", disable=None):
            sample = rng.choice(samples)
            seated = rng.sample(range(1, people), sample.founders)
            if rng.random() < _REGULARS_SHARE:
                seated[0] = REGULAR_ID
            for statement in copies:
                db.execute(statement, (number, sample.id))
            db.executemany(
                "UPDATE seats SET user_id = ? WHERE table_id = ? AND number = ?",
                [(user_id, number, seat) for seat, user_id in enumerate(seated)],
            )
            seats = (*(Seat(person(it)) for it in seated), *sample.seats[len(seated) :])
            ended_at = now - _SPAN_SECONDS * (1 - number / games)
            results.record(db, replace(sample, id=number, seats=seats, turn_started=ended_at))
        db.execute("COMMIT")
        db.executescript(
            _renaming("place_id", "guild_id") + "ALTER TABLE results DROP COLUMN share"
        )


def _renaming(old: str, new: str) -> str:
    """Today's code records the results, so for that time their columns have today's names."""
    names = ("results", "members", "standings")
    return "".join(f"ALTER TABLE main.{name} RENAME COLUMN {old} TO {new};" for name in names)


def _samples(path: Path) -> list[Table]:
    played = (
        played_out(dealt_table(range(1, size + 1), deals=_DEALS)) for size in (1, 2, 3, 4) * 5
    )
    with closing(_connect(path, migrations())) as db:
        return [table_rows.insert(db, it) for it in played]


def _connect(path: Path, scripts: Sequence[str]) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA cache_size = -500000")  # in KiB; it only speeds the filling
    migrate(db, path, scripts)
    return db


def _copying(db: sqlite3.Connection, table: str) -> str:
    """Write SQL that copies a sample's rows under a new id, in the columns of schema 1."""
    known = {row[1]: row[1] for row in db.execute(f"PRAGMA samples.table_info({table})")}
    known |= {"guild_id": "place_id", "board_is_final": "1"}
    columns = db.execute(f"PRAGMA main.table_info({table})")
    key, *others = (known.get(it[1], "0" if it[3] else "NULL") for it in columns)
    source = f"samples.{table} WHERE {key} = ?"
    return f"INSERT INTO main.{table} SELECT ?, {', '.join(others)} FROM {source}"
