import asyncio
from functools import partial

import pytest

from cogs.kinds import KINDS
from engine.store import TableStore, servers
from engine.tables import (
    Place,
    RefusalError,
    Seating,
    Setup,
    StorageError,
    Tables,
    Timekeeper,
    Venue,
    attendance,
    lobby,
    play,
)
from engine.tables.running.chores import Chores
from tests.engine.games import SUIT_EACH, dealt_table, person, played_out


@pytest.fixture
def tables(database):
    return Tables(TableStore(database, KINDS), clock=lambda: 100.0)


def lead(table, user_id=1):
    chosen = table.game.deal.legal_cards()[:1]
    return partial(play.move, user_id=user_id, turn=table.turn, cards=chosen)


async def test_racing_moves_play_exactly_one_card(tables):
    table = await tables.add(dealt_table([1], layout=SUIT_EACH, passing=False))
    racers = [tables.change(table.id, lead(table)) for _ in range(5)]
    outcomes = await asyncio.gather(*racers, return_exceptions=True)
    assert sum(isinstance(it, RefusalError) for it in outcomes) == 4
    assert len((await tables.storage.load(table.id)).moves) == 1


async def test_a_move_that_cannot_be_stored_is_never_seen_and_restarts_the_clock(tables, database):
    table = await tables.add(dealt_table([1, 2], layout=SUIT_EACH, passing=False))
    seen = []
    tables.changes.add(seen.append)
    await database._writer.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageError):
        await tables.change(table.id, lead(table))
    assert {(it.moves, it.turn_started) for it in seen} == {((), 100.0)}

    await database._writer.execute("PRAGMA query_only = OFF")
    await tables.change(table.id, lead(table))
    assert len((await tables.storage.load(table.id)).moves) == 1


async def test_a_computers_answer_to_an_old_position_is_dropped(tables):
    is_thinking, may_answer = asyncio.Event(), asyncio.Event()

    class SlowThinker:
        async def choose(self, view, level, seed):
            is_thinking.set()
            await may_answer.wait()
            return view.hand[:3]

    timekeeper = Timekeeper(tables, Chores(tables, SlowThinker()), pace=0)
    tables.changes.add(timekeeper.schedule)
    table = dealt_table([1, 2], 100.0, players=2)
    table = await tables.add(attendance.leave(table, 100.0, 1))
    await is_thinking.wait()
    await tables.change(table.id, partial(attendance.check_in, user_id=1))
    may_answer.set()
    await timekeeper.close(5)
    assert (await tables.get(table.id)).moves == ()


async def test_start_up_replays_no_table_and_an_idle_one_costs_no_task(database):
    store = TableStore(database, KINDS)
    for user_id in range(20):
        await store.insert(dealt_table([user_id, 99], 100.0, players=2, speed="slow"))
    tasks = len(asyncio.all_tasks())
    tables = Tables(store, clock=lambda: 200.0)
    timekeeper = Timekeeper(tables, chores=None, pace=1)
    await timekeeper.start()
    await asyncio.sleep(0.01)
    assert (len(timekeeper), len(tables), len(asyncio.all_tasks())) == (20, 0, tasks)
    await timekeeper.close(1)


async def test_changes_are_pure_though_no_two_deals_or_tables_are_alike(tables):
    place = Place(Venue.SERVER, 1, 10)
    lobbies = [lobby.open_lobby(place, person(1), Setup().changed(deals=3), 0) for _ in range(2)]
    games = []
    for table in [await tables.add(it) for it in lobbies]:
        once, again = (played_out(lobby.deal(table, 0, 1)) for _ in range(2))
        assert once == again
        games.append(once.game)
    assert len({deal.layout for game in games for deal in game.deals}) == 6


async def test_every_place_but_the_bots_dms_is_listed_for_tidying(tables, database):
    for place_id, venue in enumerate(Venue):
        await Seating(tables).open(Place(venue, place_id, place_id), person(1), Setup())
    assert (await database.read(servers.removals)).keys() == {0, 1, 2}
    assert (await tables.storage.load(3)).place == (Venue.GROUP_DM, 2, 2)
