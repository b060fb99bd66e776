"""The CPU time and memory of a bot's process."""

import json
import signal
from typing import NamedTuple

import psutil

from benchmarks.load.watched import THREAD_NAMES
from tests.wire.process import BotProcess
from tests.wire.waiting import until

WATCHED = ("-m", "benchmarks.load.watched")
_SET_ASIDE = ("drawing", "hearts-ratings", "hearts-search")


class CpuSeconds(NamedTuple):
    total: float
    set_aside: float  # drawing, and the computers' thinking


def total_cpu(bot: BotProcess) -> float:
    times = psutil.Process(bot.pid).cpu_times()
    return times.user + times.system


async def cpu(bot: BotProcess) -> CpuSeconds:
    """Read the clocks of a bot that was started as `WATCHED`."""
    total, threads = total_cpu(bot), psutil.Process(bot.pid).threads()
    path = bot.database.with_name(THREAD_NAMES)
    path.unlink(missing_ok=True)
    bot.signal(signal.SIGUSR1)
    await until(path.exists)
    names = json.loads(path.read_text())
    aside = [it for it in threads if names.get(str(it.id), "").startswith(_SET_ASIDE)]
    return CpuSeconds(total, sum(it.user_time + it.system_time for it in aside))


def stolen_seconds() -> float:
    """Return how long a virtual machine's average core has waited for a real one."""
    return getattr(psutil.cpu_times(), "steal", 0) / psutil.cpu_count()


def megabytes(bot: BotProcess) -> float:
    return psutil.Process(bot.pid).memory_info().rss / 1e6
