from cogs.delivery.messages.posts import Posts
from cogs.delivery.scheduling.batches import Batches
from cogs.delivery.scheduling.limits import Limits
from cogs.delivery.scheduling.outbox import Outbox
from cogs.delivery.scheduling.token_limits import TokenLimits
from cogs.kinds import KINDS
from engine.background import Background
from engine.store import TableStore
from engine.store import posts as post_rows
from engine.store.posts import PostKey
from tests.engine.games import dealt_table
from tests.wire.waiting import until


async def test_what_cannot_be_stored_still_holds_and_is_stored_once_it_can_be(database):
    table, background = await TableStore(database, KINDS).insert(dealt_table([1])), Background()
    outbox = Outbox(
        background, Batches(background, Limits(rest_seconds=0)), Limits(), TokenLimits(())
    )
    posts = Posts(database, outbox)
    await database._writer.execute("PRAGMA query_only = ON")
    await posts.update(table, message_id=7)
    assert posts.of(table).message_id == 7
    assert database.look_up(post_rows.get, PostKey.of(table)) is None
    await database._writer.execute("PRAGMA query_only = OFF")
    await until(lambda: database.look_up(post_rows.get, PostKey.of(table)) == posts.of(table))
    await background.close(1)
