"""Time how long someone alone waits in a deal for computers that answer at once."""

import argparse
import asyncio
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.erasing import any_move
from cogs.kinds import KINDS
from engine.computer import Level, Thinker
from engine.computer.search.warm_up import load_search
from engine.store import Database, TableStore
from engine.tables import Preferences, Tables, attendance
from engine.tables.running.chores import Chores
from tests.engine.games import dealt_table

TARGET_SECONDS = 5


async def time_deal(tables: Tables, chores: Chores, players: int, level: Level) -> float:
    """Play one deal with no pause for thought, so that all its time is waiting."""
    table = dealt_table([1], tables.clock(), players=players, computers=level, deals=1)
    table = await tables.add(attendance.prefer(table, 0, 1, Preferences(instant=True)))
    began = time.perf_counter()
    await chores.play_instant_moves(table.id)
    while (await tables.get(table.id)).to_move:
        await tables.change(table.id, any_move)
        await chores.play_instant_moves(table.id)
    return time.perf_counter() - began


async def measure(deals: int) -> None:
    with TemporaryDirectory() as folder:
        database, thinker = Database(Path(folder, "bench.db")), Thinker()
        await database.open()
        try:
            tables = Tables(TableStore(database, KINDS), time.time)
            chores = Chores(tables, thinker)
            for level in (Level.NORMAL, Level.HARD):
                for players in (2, 3, 4, 6):
                    waits = [await time_deal(tables, chores, players, level) for _ in range(deals)]
                    print(
                        f"{level}, {players} players: mean {statistics.mean(waits):.2f} s, "
                        f"longest {max(waits):.2f} s (target: under {TARGET_SECONDS} s)"
                    )
        finally:
            await thinker.close()
            await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10)
    deals = parser.parse_args().deals
    if failure := load_search():
        raise SystemExit(f"The search did not load, so hard would not think: {failure}")
    asyncio.run(measure(deals))


if __name__ == "__main__":
    main()
