"""The CPU time and memory of a bot's processes."""

from typing import NamedTuple

import psutil

from tests.wire.process import BotProcess


class CpuSeconds(NamedTuple):
    own: float
    helper: float  # drawing, and the computers' thinking


def cpu(bot: BotProcess) -> CpuSeconds:
    own, *children = (sum(it.cpu_times()[:2]) for it in _processes(bot))
    return CpuSeconds(own, sum(children))


def stolen_seconds() -> float:
    """Return how long a virtual machine's average core has waited for a real one."""
    return getattr(psutil.cpu_times(), "steal", 0) / psutil.cpu_count()


def megabytes(bot: BotProcess) -> float:
    """Add up resident memory, which counts shared libraries once for each process."""
    return sum(it.memory_info().rss for it in _processes(bot)) / 1e6


def _processes(bot: BotProcess) -> list[psutil.Process]:
    process = psutil.Process(bot.pid)
    return [process, *process.children(recursive=True)]
