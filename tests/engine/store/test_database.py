import asyncio
import threading

import pytest

from engine.store.file import facts
from engine.tables import StorageError


async def test_a_look_up_sees_the_latest_write_and_waits_behind_no_query(database):
    may_end = threading.Event()
    slow = asyncio.create_task(database.read(lambda _: may_end.wait(5)))
    for value in ("old", "new"):
        await database.write(facts.put, "colour", value)
        assert database.look_up(facts.get, "colour") == value
    assert not slow.done()
    may_end.set()
    await slow


async def test_a_look_up_in_a_closed_database_is_refused(database):
    await database.close()
    with pytest.raises(StorageError):
        database.look_up(facts.get, "colour")


async def waiting_writes(database, *updates):
    """Hold the writer while some writes queue. Return their outcomes and the commits they took."""

    def commits(db):
        return db.execute("SELECT count FROM commits").fetchone()[0]

    has_begun, may_end = threading.Event(), threading.Event()
    before = await database.read(commits)
    first = asyncio.create_task(database.write(lambda _: has_begun.set() or may_end.wait(5)))
    await asyncio.to_thread(has_begun.wait)
    writes = asyncio.gather(*map(database.write, updates), return_exceptions=True)
    await asyncio.sleep(0)
    may_end.set()
    await first
    return await writes, await database.read(commits) - before


async def test_writes_that_wait_together_take_one_commit(database):
    updates = [lambda db, n=n: facts.put(db, str(n), "") or n for n in range(20)]
    assert await waiting_writes(database, *updates) == (list(range(20)), 1)


async def test_a_write_that_fails_undoes_itself_and_no_other(database):
    def fail(db):
        facts.put(db, "b", "undone")
        raise ValueError

    kept = [lambda db, name=name: facts.put(db, name, "kept") for name in "ac"]
    outcomes, _ = await waiting_writes(database, kept[0], fail, kept[1])
    assert [type(it) for it in outcomes] == [type(None), ValueError, type(None)]
    assert [database.look_up(facts.get, it) for it in "abc"] == ["kept", None, "kept"]
