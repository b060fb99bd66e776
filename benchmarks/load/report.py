"""The results as Markdown, ready for docs/performance.md."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from benchmarks.load.churn import TABLES, Sample
from benchmarks.load.restart import Restart
from benchmarks.load.stages import Stage

MOST_MEGABYTES = 500
MOST_GROWTH = 0.05  # "flat": over the second half of the run
MOST_RESTART_SECONDS = 5


class Row(NamedTuple):
    figure: str
    show: Callable[[Stage], str]
    target: str = ""
    holds: Callable[[Stage], bool] = lambda _: True


_ROWS = (
    Row("Clicks acknowledged late", lambda s: f"{s.late_clicks}", "0", lambda s: not s.late_clicks),
    Row(
        "Click to response, 99th percentile, without the simulated latency",
        lambda s: _milliseconds(s.response_p99),
        "under 150 ms",
        lambda s: s.response_p99 < 0.15,
    ),
    Row(
        "Card to every other panel, 99th percentile",
        lambda s: _milliseconds(s.onlooker_p99),
        "under 1 s",
        lambda s: s.onlooker_p99 < 1,
    ),
    Row(
        "A finished game to its final board, 99th percentile",
        lambda s: f"{s.result_p99:.1f} s",
        "under 5 s",
        lambda s: s.result_p99 < 5,
    ),
    Row(
        "Longest that a board with several people is out of date",
        lambda s: f"{s.longest_stale:.0f} s",
        "under 60 s",
        lambda s: s.longest_stale < 60,
    ),
    Row(
        "Bot-token requests in the busiest second",
        lambda s: f"{s.busiest_second}",
        "at most 50",
        lambda s: s.busiest_second <= 50,
    ),
    Row("429 answers", lambda s: f"{s.too_many_requests}", "0", lambda s: not s.too_many_requests),
    Row(
        "CPU per move against the bare bot's",
        lambda s: f"{s.cpu_per_move / s.bare_cpu_per_move:.2f}×",
        "at most 1.75×",
        lambda s: s.cpu_per_move <= 1.75 * s.bare_cpu_per_move,
    ),
    Row(
        "Memory, all processes",
        lambda s: f"{s.megabytes:.0f} MB",
        f"under {MOST_MEGABYTES} MB",
        lambda s: s.megabytes < MOST_MEGABYTES,
    ),
    Row("CPU per move, drawing and thinking aside", lambda s: f"{s.cpu_per_move * 1000:.2f} ms"),
    Row("CPU per move of the bare bot", lambda s: f"{s.bare_cpu_per_move * 1000:.2f} ms"),
    Row("Click to response, median", lambda s: _milliseconds(s.response_p50)),
    Row(
        "Click to the next player's panel, 99th percentile", lambda s: _milliseconds(s.handover_p99)
    ),
    Row("Tables in play at the end, a tournament's aside", lambda s: f"{s.in_play}"),
    Row("Games finished", lambda s: f"{s.games}"),
    Row("Moves a second", lambda s: f"{s.moves_per_second:.0f}"),
    Row("Requests per move", lambda s: f"{s.requests_per_move:.1f}"),
    Row("Mean time between a board's refreshes", lambda s: f"{s.board_refresh:.0f} s"),
    Row("Share of a core: the bot", lambda s: f"{s.bot_core:.0%}"),
    Row("Share of a core: its helpers", lambda s: f"{s.helper_core:.0%}"),
    Row("Share of a core: the server and players", lambda s: f"{s.harness_core:.0%}"),
    Row("Time lost to other virtual machines", lambda s: f"{s.stolen:.0%}"),
)


def of_stages(crowd: str, stages: Sequence[Stage]) -> str:
    head = [crowd.capitalize(), "Target", *(f"{stage.tables:,} tables" for stage in stages)]
    rows = (
        [row.figure, row.target, *(_judged(row.show(it), row.holds(it)) for it in stages)]
        for row in _ROWS
    )
    return _table(head, rows)


def of_churn(samples: Sequence[Sample]) -> str:
    middle, last = samples[len(samples) // 2 - 1], samples[-1]
    growth = last.megabytes / middle.megabytes - 1
    is_flat = growth < MOST_GROWTH and last.games > middle.games
    head = [f"Games finished at {TABLES} tables", *(f"{it.games}" for it in samples)]
    memory = ["Memory", *(f"{it.megabytes:.0f} MB" for it in samples)]
    verdict = _judged(f"{growth:+.1%}", is_flat)
    return _table(
        [*head, f"Growth in the second half (target: under {MOST_GROWTH:.0%})"],
        [[*memory, verdict]],
    )


def of_restart(restart: Restart) -> str:
    seconds = _judged(f"{restart.seconds:.1f} s", restart.seconds < MOST_RESTART_SECONDS)
    return _table(
        [f"Restart with {restart.tables:,} open slow tables", "Target", "Measured"],
        [
            ["From launch to clicks answered", f"within {MOST_RESTART_SECONDS} s", seconds],
            ["Memory", "", f"{restart.megabytes:.0f} MB"],
        ],
    )


def _milliseconds(seconds: float) -> str:
    if math.isnan(seconds):
        return ""
    return "never" if math.isinf(seconds) else f"{seconds * 1000:.0f} ms"


def _judged(shown: str, holds: bool) -> str:
    return shown if holds else f"**{shown} (missed)**"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
