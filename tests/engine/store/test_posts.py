from dataclasses import replace

import pytest

from engine.store import posts
from engine.store.erasing import steps
from engine.store.posts import Invitation, Nudge, Post, PostKey, Receipts, Token
from engine.tables import Stage
from tests.engine.games import dealt_table

TOKEN = Token("secret", 900.0, 3, 11, (12, 13))
WHOLE = Post(2**62, 5, True, False, (TOKEN,), (Nudge(2**62 + 1, 1, 101),), (Invitation(9, (0, 2)),))


async def test_a_post_reads_back_whole_and_never_prints_a_token(store, database):
    key = PostKey.of(await store.insert(dealt_table([1])))
    await database.write(posts.put, key, WHOLE)
    assert database.look_up(posts.get, key) == WHOLE
    assert database.look_up(posts.get, key._replace(channel_id=11)) is None
    assert "secret" not in repr(WHOLE)


async def test_what_was_posted_goes_with_its_table_and_does_not_come_back(store, database):
    key = PostKey.of(await store.insert(dealt_table([1])))
    for is_erased in (False, True):
        await database.write(posts.put, key, WHOLE)
        await database.write(posts.put_receipts, (1, 0), Receipts(1, 2, 3))
        assert database.look_up(posts.receipts, (1, 0)) == ((0, 0, 0) if is_erased else (1, 2, 3))
        assert (database.look_up(posts.get, key) is None) == is_erased
        await database.write(steps.delete_table, 1)


@pytest.mark.parametrize(
    ("stage", "post", "is_owed"),
    [
        (Stage.PLAYING, Post(7), False),
        (Stage.PLAYING, Post(7, nudges=WHOLE.nudges), False),
        (Stage.PLAYING, Post(7, 6), True),
        (Stage.PLAYING, Post(7, tokens=(TOKEN,)), True),
        (Stage.ENDED, Post(7), True),
        (Stage.ENDED, Post(7, is_final=True), False),
        (Stage.ENDED, Post(7, is_final=True, nudges=WHOLE.nudges), True),
        (Stage.GONE, Post(7, 6), False),
    ],
)
async def test_a_start_finds_the_tables_that_are_owed_a_message(
    store, database, stage, post, is_owed
):
    table = await store.insert(replace(dealt_table([1, 2]), stage=stage))
    await database.write(posts.put, PostKey.of(table), post)
    assert await database.read(posts.unsettled_tables) == ({1} if is_owed else set())


async def test_a_slow_game_is_owed_until_each_awaited_seat_has_been_told(store, database):
    table = await store.insert(dealt_table([1, 2], speed="slow"))
    await database.write(posts.put, PostKey.of(table), Post(7))
    for seat, sent in enumerate([Receipts(dm_turn=table.turn), Receipts(nudge_turn=table.turn)]):
        assert await database.read(posts.unsettled_tables) == {1}
        await database.write(posts.put_receipts, (1, seat), sent)
    assert not await database.read(posts.unsettled_tables)
