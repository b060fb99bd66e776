"""Time a stream of moves while a person, a server's standings and a whole server are erased."""

import argparse
import asyncio
import sqlite3
import statistics
import time
from collections.abc import Awaitable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.kinds import KINDS
from engine.store import Database, TableStore, servers, table_rows
from engine.store.challenges.registry import Challenges
from engine.store.erasing.eraser import KEPT_DAYS, Eraser
from engine.store.tournament_store import TournamentStore
from engine.tables import Maker, Seat, Seating, Table, Tables, play
from engine.tournaments.registry import Tournaments
from tests.engine.games import dealt_table, person, played_out

TARGET_MS = 100
_FORGOTTEN, _RESET_GUILD, _PURGED_GUILD, _PLAYING_GUILD = 1, 2, 3, 4
_PEOPLE = 500
_DAY = 24 * 3600
_MOVE_SPACING = 0.005  # 200 a second, as at 1,000 tables


def fill(db: sqlite3.Connection, place_id: int, games: int, regular: int) -> None:
    """Store games to 100 that one person played, four a day, every other one alone."""
    played = [played_out(dealt_table(range(1, people + 1))) for people in (1, 4)]
    for number in range(games):
        table = played[number % 2]
        guests = (100 + (number + at) % _PEOPLE for at in range(table.founders - 1))
        seated = tuple(Seat(person(it)) for it in (regular, *guests))
        seats = seated + table.seats[table.founders :]
        place = table.place._replace(id=place_id)
        table_rows.insert(
            db, replace(table, place=place, seats=seats, turn_started=number * _DAY / 4)
        )


async def time_moves(tables: Tables, work: Awaitable[object]) -> tuple[float, list[float]]:
    """Make moves until the work is done. Return its seconds, and each move's milliseconds."""
    table = await _new_table(tables)
    task, began, timings = asyncio.ensure_future(work), time.perf_counter(), []
    while not task.done():
        due = time.perf_counter() + _MOVE_SPACING
        await asyncio.sleep(_MOVE_SPACING)
        table = await (tables.change(table.id, any_move) if table.to_move else _new_table(tables))
        timings.append(1000 * (time.perf_counter() - due))
    await task
    return time.perf_counter() - began, timings


async def _new_table(tables: Tables) -> Table:
    return await tables.add(dealt_table([2], tables.clock(), place_id=_PLAYING_GUILD))


def any_move(table: Table, now: float) -> Table:
    seat, deal = table.to_move[0], table.require_game().deal
    cards = deal.hands[seat][:3] if deal.to_pass else deal.legal_cards()[:1]
    return play.apply(table, now, seat, cards, Maker.PERSON)


async def measure(forgotten: int, purged: int) -> None:
    with TemporaryDirectory() as folder:
        database = Database(Path(folder, "bench.db"))
        await database.open()
        try:
            await database.write(fill, _RESET_GUILD, forgotten, _FORGOTTEN)
            await database.write(fill, _RESET_GUILD, purged, 3)
            await database.write(fill, _PURGED_GUILD, purged, 3)
            await database.write(servers.set_removed, _PURGED_GUILD, time.time() - KEPT_DAYS * _DAY)
            await database.scrub()
            tables = Tables(TableStore(database, KINDS), time.time)
            eraser = Eraser(
                database,
                tables,
                Seating(tables),
                Tournaments(TournamentStore(database), tables.clock),
                Challenges(database, tables.clock),
            )
            for name, work in (
                ("Nothing erased", lambda: asyncio.sleep(5)),
                (f"Forgetting {forgotten:,} games", lambda: eraser.forget(_FORGOTTEN)),
                (f"Resetting {purged:,} games", lambda: eraser.reset_standings(_RESET_GUILD)),
                (f"Purging {purged:,} games", lambda: eraser.tidy({_RESET_GUILD, _PLAYING_GUILD})),
            ):
                seconds, timings = await time_moves(tables, work())
                print(
                    f"{name}: {seconds:.1f} s. {len(timings):,} moves meanwhile: median "
                    f"{statistics.median(timings):.1f} ms, slowest {max(timings):.0f} ms "
                    f"(target: under {TARGET_MS} ms)"
                )
        finally:
            await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forgotten", type=int, default=6_000)
    parser.add_argument("--purged", type=int, default=10_000)
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.forgotten, arguments.purged))


if __name__ == "__main__":
    main()
