"""Time the migration, start-up and the screens that search a long history of games."""

import argparse
import asyncio
import logging
import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.erasing import time_moves
from benchmarks.large_database import history, screens
from benchmarks.load import report, restart
from cogs.features.club.exporting import MOST_BYTES
from cogs.kinds import KINDS
from engine.store import Database, TableStore
from engine.store.club import export
from engine.tables import Tables

TARGET_MS = 100
_OPEN_TABLES = 10_000
_A_MONTH_AGO = 31 * 24 * 3600
_SCREENS = {
    "/leaderboard": screens.of_leaderboard,
    "/hearts games": partial(screens.of_games, are_in_memory=True),
    "/hearts games, with no table in memory": partial(screens.of_games, are_in_memory=False),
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
        await measure_exports(database)
    finally:
        await database.close()
    print(report.of_restart(await restart.measure(_OPEN_TABLES, path.parent)))


async def measure_exports(database: Database) -> None:
    tables = Tables(TableStore(database, KINDS), time.time)
    for period in ("all", time.strftime("%Y-%m", time.gmtime(time.time() - _A_MONTH_AGO))):
        work = asyncio.to_thread(export.files, database.path, history.GUILD_ID, period, MOST_BYTES)
        seconds, timings = await time_moves(tables, work)
        print(f"Exporting {period}: {seconds:.1f} s. Slowest move meanwhile: {max(timings):.0f} ms")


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
