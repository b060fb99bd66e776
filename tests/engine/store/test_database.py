import asyncio
import threading

import pytest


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
