from dataclasses import replace

import pytest

from engine.tables import Maker, Presence, Stage, StorageError, attendance, player_view
from tests.engine.games import dealt_table, person, played_out


@pytest.mark.parametrize("players", [2, 5])
async def test_a_table_reads_back_whole_at_every_stage(store, players):
    table = await store.insert(dealt_table([1], players=players, deals=2, jokers=True))
    changes = [
        lambda it: it.with_seat(0, chosen=it.game.deal.hands[0][:2]),
        lambda it: played_out(it, 5.0, until=lambda now: len(now.moves) == 9),
        lambda it: attendance.join(it, 6.0, person(2)._replace(name="'); DROP TABLE seats; --")),
        lambda it: it.with_seat(
            0, presence=Presence.AWAY, misses=2, slow_turn=7, votes_to_end=True
        ),
        lambda it: replace(it, rematch_id=3),
        lambda it: played_out(it, 9.0, maker=lambda *_: Maker.COMPUTER),
    ]
    for change in changes:
        table = await store.save(table, change(table))
        assert await store.load(table.id) == table


async def test_a_result_cannot_be_counted_twice(store, database):
    before = await store.insert(dealt_table([1, 2], deals=4))
    after = played_out(before)
    await store.save(before, after)
    with pytest.raises(StorageError):
        await store.save(before, after)
    query = "SELECT DISTINCT games, rated_games FROM standings"
    assert await database.read(lambda db: list(map(tuple, db.execute(query)))) == [(1, 1)]


async def test_a_last_move_is_not_stored_without_its_result(store, database):
    before = await store.insert(dealt_table([1, 2], deals=1))
    await database.write(lambda db: db.execute("DROP TABLE standings"))
    with pytest.raises(StorageError):
        await store.save(before, played_out(before))
    assert await store.load(before.id) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE deals SET hands = 'QS' WHERE table_id = 1",
        "DELETE FROM deals WHERE table_id = 1",
        "DELETE FROM moves WHERE table_id = 1 AND number = 5",
        "UPDATE moves SET cards = 'ZZ' WHERE table_id = 1",
        "UPDATE moves SET seat = 9 WHERE table_id = 1",
        "DELETE FROM seats WHERE table_id = 1 AND number = 2",
        "UPDATE tables SET setup = '{' WHERE id = 1",
        "UPDATE tables SET last_click = 'noon', wake_at = 'soon' WHERE id = 1",
    ],
)
async def test_an_unreadable_table_is_set_aside_and_logged(store, database, caplog, damage):
    for _ in range(2):
        table = await store.insert(dealt_table([1]))
        table = await store.save(table, played_out(table, until=lambda it: len(it.moves) == 9))
    await database.write(lambda db: db.execute(damage))
    assert len(await store.alarms()) == 2
    aside = await store.load(1)
    assert (aside.stage, aside.game) == (Stage.SET_ASIDE, None)
    assert await store.load(2) == table
    assert [alarm.table_id for alarm in await store.alarms()] == [2]
    assert [held.table_id for held in await store.held_by(1)] == [2]
    assert "Table 1 is unreadable" in caplog.text


async def test_a_glance_needs_no_replay_even_while_a_computer_is_to_move(store):
    table = await store.insert(dealt_table([1], passing=False))
    for moves in range(1, 5):
        table = await store.save(
            table, played_out(table, until=lambda it, n=moves: it.moves[n - 1 :])
        )
        glance = (await store.glances([table.id]))[table.id]
        assert (glance.game, glance.turn) == (None, table.turn)
        assert player_view(glance, 0).is_awaited == player_view(table, 0).is_awaited
