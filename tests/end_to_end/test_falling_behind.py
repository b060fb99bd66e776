"""With no limit set, the bot refuses new tables when its machine cannot keep up."""

import pytest

from cogs.delivery.scheduling.batches import Batches
from engine.tables.running.capacity import ALWAYS_ROOM_FOR
from tests.end_to_end.test_capacity import FULL


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    state = {"is_behind": True}
    monkeypatch.setattr(Batches, "is_behind", lambda _: state["is_behind"])
    return state


async def fill(club):
    for number in range(ALWAYS_ROOM_FOR):
        assert FULL not in (await club.member(f"Host{number}").start(private=True)).text


async def test_new_tables_wait_until_it_has_caught_up(club, machine, caplog):
    await fill(club)
    ada = club.member("Ada")
    assert FULL in (await ada.start()).text
    assert "this machine is falling behind, with 20 in play" in caplog.text
    machine["is_behind"] = False
    assert FULL not in (await ada.start()).text


@pytest.mark.parametrize("other_settings", [{"table_limit": ALWAYS_ROOM_FOR + 1}])
async def test_a_limit_that_the_host_chose_is_kept_to_exactly(club):
    await fill(club)
    assert FULL not in (await club.member("Ada").start()).text
    assert FULL in (await club.member("Ben").start()).text
