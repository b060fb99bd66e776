"""Times each screen's queries and its wording together."""

import itertools
import sqlite3
import time
from collections.abc import Awaitable, Iterable

from benchmarks.large_database.history import GUILD_ID, REGULAR_ID
from cogs.features.play.screens.games import own_games
from cogs.features.standings.screens.hall import hall_of_fame
from cogs.features.standings.screens.leaderboard import leaderboard as leaderboard_screen
from cogs.kinds import KINDS
from cogs.words import ENGLISH
from engine.store import Database, TableStore
from engine.store.standings import leaderboard, titles
from engine.store.standings.leaderboard import Order, Request
from engine.store.standings.periods import Period
from engine.tables import Seating, Stage, Tables, attendance, player_view
from engine.tables.running.seating import TABLES_PER_PERSON
from tests.engine.games import dealt_table, played_out

_REPEATS = 10
_TOURNAMENTS = 2000
_LAST_PAGE = 10**6
_MOVES_MADE = 100  # at each open table


async def of_leaderboard(database: Database) -> list[float]:
    """Ask for every order and period, on the first and the last page."""

    async def show(request: Request, user_id: int) -> None:
        page = await database.read(leaderboard.page, GUILD_ID, user_id, request, time.time())
        leaderboard_screen(ENGLISH, page)

    requests = itertools.starmap(Request, itertools.product(Order, Period, (0, _LAST_PAGE)))
    return await _seconds(itertools.starmap(show, itertools.product(requests, range(_REPEATS))))


async def of_games(database: Database, *, are_in_memory: bool) -> list[float]:
    """Ask as the regular, who sits at as many tables as one person may."""
    store = TableStore(database, KINDS)
    tables = Tables(store, time.time)
    for _ in range(TABLES_PER_PERSON):
        table = dealt_table([REGULAR_ID], time.time())
        await tables.add(played_out(table, until=lambda it: len(it.moves) == _MOVES_MADE))

    async def show() -> None:
        seating = Seating(tables if are_in_memory else Tables(store, time.time))
        own_games(ENGLISH, [player_view(it, 0) for it in await seating.tables_of(REGULAR_ID)], {})

    timings = await _seconds(show() for _ in range(_REPEATS))
    await Seating(tables).change_all_of(REGULAR_ID, lambda it, _: attendance.close(it, Stage.GONE))
    return timings


async def of_hall(database: Database) -> list[float]:
    async def show(page: int) -> None:
        hall_of_fame(ENGLISH, await database.read(titles.hall, GUILD_ID, page))

    await database.write(_award_tournaments)
    return await _seconds(map(show, (0, _LAST_PAGE) * _REPEATS))


def _award_tournaments(db: sqlite3.Connection) -> None:
    for number in range(_TOURNAMENTS):
        titles.award(db, titles.Title(GUILD_ID, time.time() - 3600 * number, "", number, 20))


async def _seconds(requests: Iterable[Awaitable[None]]) -> list[float]:
    timings = []
    for request in requests:
        started = time.perf_counter()
        await request
        timings.append(time.perf_counter() - started)
    return timings
