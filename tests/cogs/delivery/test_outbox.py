import asyncio
from itertools import pairwise

import pytest

from cogs.delivery.http.faults import DeliveryError, Fault, backoff
from cogs.delivery.scheduling.batches import Batches
from cogs.delivery.scheduling.limits import Limits
from cogs.delivery.scheduling.outbox import SLOTS, Job, Outbox, Priority
from cogs.delivery.scheduling.token_limits import TokenLimits
from engine.background import Background
from engine.tables import StorageError

STEP = 0.125  # exact in binary, so that times compare exactly


class Post:
    """An outbox on a clock that moves only when told to, and a note of what it has sent."""

    def __init__(self, rests):
        self.batches = Batches(Background(), Limits() if rests else Limits(rest_seconds=0))
        self.outbox = Outbox(
            Background(), self.batches, Limits(), TokenLimits(Limits().for_a_token)
        )
        self.now = 0.0
        self.sent = []
        self.times = []

    def want(self, key, name=None, priority=Priority.REFRESH, *, takes=0, errors=(), **job):
        errors = list(errors)

        async def send():
            self.sent.append(key if name is None else name)
            self.times.append(self.now)
            await asyncio.sleep(takes)
            if errors:
                raise errors.pop(0)

        self.outbox.want(key, Job(priority, send=send, **{"channel_id": None} | job))

    async def use_every_slot(self):
        for number in range(SLOTS):
            self.want(number)
        await self.wait(0)

    async def wait(self, seconds):
        for step in (0, *[STEP] * round(seconds / STEP)):
            self.now += step
            for _ in range(8):
                await asyncio.sleep(0)


@pytest.fixture
def rests():
    return False


@pytest.fixture
async def post(monkeypatch, rests):
    post = Post(rests)
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "time", lambda: post.now)
        yield post
        post.outbox.close()


async def test_a_slot_is_reused_a_second_after_its_response(post):
    for number in range(2 * SLOTS + 1):
        post.want(number, takes=0.5)
    await post.wait(5)
    assert post.times[:SLOTS] == [0] * SLOTS
    assert post.times[SLOTS] >= 1.5
    assert post.times[-1] >= post.times[SLOTS] + 1.5
    assert (len(post.sent), len(post.outbox)) == (2 * SLOTS + 1, 0)


async def test_logging_in_leaves_fewer_slots_for_the_first_second(post):
    post.outbox.count_login()
    await post.use_every_slot()
    await post.wait(2)
    assert (post.times.count(0), post.times.count(1)) == (SLOTS - 6, 6)


async def test_waiting_jobs_go_by_priority_then_in_order(post):
    await post.use_every_slot()
    post.want("deletion", priority=Priority.DELETION)
    post.want("first refresh")
    post.want("second refresh")
    post.want("nudge", priority=Priority.ALERT)
    await post.wait(2)
    assert post.sent[SLOTS:] == ["nudge", "first refresh", "second refresh", "deletion"]


@pytest.mark.parametrize("rests", [True])
async def test_refreshes_and_lesser_jobs_wait_for_batches(post):
    post.batches.want("a panel", lambda: None)
    await post.wait(0)
    for priority in Priority:
        post.want(priority, priority=priority)
    await post.wait(1)
    assert post.sent == list(Priority)
    assert post.times == [0] * 4 + [STEP] * 5


@pytest.mark.parametrize("rests", [True])
async def test_refreshes_and_lesser_jobs_give_way_while_panels_are_late(post):
    post.batches.want("a panel", lambda: None)
    post.now += 1
    await post.wait(0)
    for priority in Priority:
        post.want(priority, priority=priority)
    await post.wait(0.5)
    assert post.sent == list(Priority)[: Priority.REFRESH]
    await post.wait(1)
    assert post.sent == list(Priority)


async def test_a_newer_job_replaces_a_waiting_one_and_keeps_its_place(post):
    await post.use_every_slot()
    post.want("board", "old")
    post.want("other")
    post.want("board", "new")
    await post.wait(2)
    assert post.sent[SLOTS:] == ["new", "other"]


async def test_a_job_that_changes_priority_is_sent_once(post):
    await post.use_every_slot()
    post.want("board", "refresh")
    post.want("board", "result", Priority.NEW_BOARD)
    await post.wait(2)
    assert post.sent[SLOTS:] == ["result"]


async def test_one_job_runs_for_a_key_and_only_the_newest_follows_it(post):
    for name in ("first", "second", "third"):
        post.want("board", name, takes=1)
        await post.wait(0)
    await post.wait(3)
    assert (post.sent, post.times) == (["first", "third"], [0, 1])


async def test_a_full_channel_waits_without_holding_up_the_others(post):
    for number in range(5):
        post.want(number, channel_id=1)
    post.want("elsewhere", channel_id=2)
    await post.wait(6)
    assert (post.sent, post.times) == ([0, 1, 2, 3, "elsewhere", 4], [0, 0, 0, 0, 0, 5])


async def test_pictures_are_spaced_out_and_let_lesser_jobs_by(post):
    for number in range(32):
        post.want(number, draws=True)
    post.want("deletion", priority=Priority.DELETION)
    await post.wait(2)
    assert post.times[post.sent.index("deletion")] == 0
    assert len(post.sent) == 33
    assert post.times[-1] >= 0.75


async def test_a_passing_fault_is_retried_less_and_less_often(post):
    passing = DeliveryError(Fault.TRANSIENT, "503")
    post.want("board", errors=[passing, StorageError(), passing])
    await post.wait(20)
    first, second, third = (later - earlier for earlier, later in pairwise(post.times))
    assert 0 < first < second < third


async def test_a_retry_waits_its_time_and_sends_the_newest_job(post):
    post.want("board", "old", errors=[DeliveryError(Fault.TRANSIENT, "503")])
    await post.wait(STEP)
    post.want("board", "new")
    await post.wait(5)
    assert (post.sent, post.times) == (["old", "new"], [0, backoff(1)])


async def test_a_refusal_is_not_retried(post):
    post.want("board", errors=[DeliveryError(Fault.FORBIDDEN, "403")])
    await post.wait(5)
    assert (post.sent, len(post.outbox)) == (["board"], 0)


async def test_a_dropped_job_is_not_sent_whether_queued_or_awaiting_a_retry(post):
    post.want("retried", errors=[DeliveryError(Fault.TRANSIENT, "503")])
    await post.use_every_slot()
    post.want("queued")
    await post.wait(STEP)
    post.outbox.drop("retried")
    post.outbox.drop("queued")
    await post.wait(5)
    assert (post.sent, len(post.outbox)) == (["retried", *range(SLOTS)], 0)


async def test_a_closed_outbox_starts_nothing_more(post):
    post.want("under way", takes=1, errors=[DeliveryError(Fault.TRANSIENT, "503")])
    await post.wait(0)
    post.want("queued")
    post.outbox.close()
    post.want("late")
    await post.wait(5)
    assert post.sent == ["under way"]
