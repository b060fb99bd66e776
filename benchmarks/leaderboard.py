"""Time `/leaderboard`'s query and screen in a server with 50,000 finished games."""

import argparse
import asyncio
import itertools
import random
import sqlite3
import statistics
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.screens.leaderboard import leaderboard as screen
from cogs.words import ENGLISH
from engine.store import Database, leaderboard, results
from engine.store.leaderboard import Order, Request
from engine.store.periods import Period
from engine.tables import Seat, Table
from tests.engine.games import dealt_table, person, played_out

GUILD_ID = 1
TARGET_MS = 100
_SPAN_SECONDS = 90 * 24 * 3600
_REPEATS = 10


def fill(db: sqlite3.Connection, games: int, people: int, now: float) -> None:
    """Record games through the product's own code, reseating a few played ones."""
    rng = random.Random(0)
    played: list[Table] = [
        played_out(dealt_table(range(1, founders + 1), deals=4)) for founders in (1, 2, 3, 4) * 5
    ]
    for number in range(games):
        table = rng.choice(played)
        seated = tuple(Seat(person(it)) for it in rng.sample(range(people), table.founders))
        finished_at = now - _SPAN_SECONDS * (1 - number / games)
        seats = seated + table.seats[table.founders :]
        results.record(db, replace(table, id=number + 1, seats=seats, turn_started=finished_at))


async def measure(games: int, people: int) -> list[float]:
    """Return the milliseconds of each request, over every order and period, first and last page."""
    now, timings = time.time(), []
    with TemporaryDirectory() as folder:
        database = Database(Path(folder, "bench.db"))
        await database.open()
        try:
            await database.write(fill, games, people, now)
            for order, period, page, user_id in itertools.product(
                Order, Period, (0, people), range(_REPEATS)
            ):
                started = time.perf_counter()
                request = Request(order, period, page)
                screen(
                    ENGLISH, await database.read(leaderboard.page, GUILD_ID, user_id, request, now)
                )
                timings.append(1000 * (time.perf_counter() - started))
        finally:
            await database.close()
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--people", type=int, default=5_000)
    arguments = parser.parse_args()
    timings = asyncio.run(measure(arguments.games, arguments.people))
    print(
        f"Leaderboard, {arguments.games:,} games among {arguments.people:,} people: "
        f"median {statistics.median(timings):.0f} ms, slowest {max(timings):.0f} ms "
        f"of {len(timings)} requests (target: under {TARGET_MS} ms)"
    )


if __name__ == "__main__":
    main()
