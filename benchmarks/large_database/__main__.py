"""Time the migration, start-up and the screens that search a long history of games."""

import argparse
import asyncio
import logging
import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_database import history, screens
from benchmarks.load import report, restart
from engine.store import Database

TARGET_MS = 100
_OPEN_TABLES = 10_000
_SCREENS = {
    "/leaderboard": screens.of_leaderboard,
    "/hearts games": partial(screens.of_games, are_in_memory=True),
    "/hearts games, with every table to be replayed": partial(
        screens.of_games, are_in_memory=False
    ),
    "Hall of fame": screens.of_hall,
}


async def measure(path: Path) -> None:
    database, started = Database(path), time.perf_counter()
    await database.open()
    print(f"Migration from schema 1: {time.perf_counter() - started:.0f} s")
    try:
        for name, timed in _SCREENS.items():
            timings = [1000 * seconds for seconds in await timed(database)]
            print(
                f"{name}: median {statistics.median(timings):.0f} ms, slowest {max(timings):.0f} ms"
                f" of {len(timings)} requests (target: under {TARGET_MS} ms)"
            )
    finally:
        await database.close()
    print(report.of_restart(await restart.measure(_OPEN_TABLES, path.parent)))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.large_database", description=__doc__
    )
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--people", type=int, default=5_000)
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("engine.store").setLevel(logging.INFO)
    with TemporaryDirectory() as folder:
        path = Path(folder, "hearts.db")
        history.write(path, options.games, options.people, time.time())
        print(f"{options.games:,} games take {path.stat().st_size / 1e9:.1f} GB")
        asyncio.run(measure(path))


if __name__ == "__main__":
    main()
