import asyncio
import threading

import pytest

from engine.store import facts
from engine.tables import StorageError


async def test_there_is_a_backlog_only_while_one_write_waits_for_another(database):
    may_end = threading.Event()
    writes, backlogs = [], []
    for _ in range(2):
        writes.append(asyncio.create_task(database.write(lambda _: may_end.wait(5))))
        await asyncio.sleep(0)
        backlogs.append(database.has_backlog)
    may_end.set()
    await asyncio.gather(*writes)
    assert [*backlogs, database.has_backlog] == [False, True, False]


async def test_failed_writes_leave_no_backlog(database):
    for _ in range(2):
        with pytest.raises(ValueError, match="invalid literal"):
            await database.write(lambda _: int("x"))
    assert not database.has_backlog


async def test_a_look_up_sees_the_latest_write_and_waits_behind_no_query(database):
    may_end = threading.Event()
    slow = asyncio.create_task(database.read(lambda _: may_end.wait(5)))
    for value in ("old", "new"):
        await database.write(facts.put, "colour", value)
        assert await database.look_up(facts.get, "colour") == value
    assert not slow.done()
    may_end.set()
    await slow


async def test_a_look_up_in_a_closed_database_is_refused(database):
    await database.close()
    with pytest.raises(StorageError):
        await database.look_up(facts.get, "colour")
