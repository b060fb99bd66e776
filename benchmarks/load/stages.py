"""Grows one bot's crowd from size to size, and measures it at each."""

import asyncio
import math
import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import usage, yardstick
from benchmarks.load.crowd import Crowd
from benchmarks.load.tape import Tape
from tests.wire.disk import Disk
from tests.wire.process import BotProcess, stock_emojis
from tests.wire.server import LocalDiscord
from tests.wire.server.world import now

LATENCY = 0.05
MOVE_SECONDS = 5
GAME_SECONDS = 280  # with its lobby; a ramp this long leaves games ending at an even rate
_SETTLING_MOVES = 5  # for the newest tables to get past their pass
_TAPE_SECONDS = 15
_NO_LIMIT = 100_000
_RESULT_SECONDS = 6  # for the last games' boards

Scene = tuple[LocalDiscord, BotProcess, Crowd]


@dataclass
class Stage:
    """Times are in seconds. Late clicks and the bot-token figures include the ramp."""

    tables: int
    in_play: int  # at the end
    games: int
    moves_per_second: float
    clicks_per_second: float
    clicks_per_move: float
    requests_per_move: float
    late_clicks: int
    response_p50: float
    response_p99: float
    handover_p99: float
    onlooker_p99: float
    result_p99: float
    longest_stale: float
    busiest_second: int
    too_many_requests: int
    board_refresh: float
    cpu_per_move: float
    bot_core: float  # shares of one core
    helper_core: float
    harness_core: float
    stolen: float  # share of the machine's time that its hypervisor gave to others
    megabytes: float
    tape: Tape
    emojis: dict[str, str]  # that the tape names
    bare_cpu_per_move: float = math.nan


class Plan(NamedTuple):
    crowd: type[Crowd]
    ramp: float
    seconds: float
    move_seconds: float = MOVE_SECONDS
    sync_ms: int = 0
    has_usual_limit: bool = False


@asynccontextmanager
async def running(plan: Plan, folder: Path, source: Path | None = None) -> AsyncIterator[Scene]:
    """`source` is the folder of another version."""
    async with LocalDiscord(latency=LATENCY) as discord:
        stock_emojis(discord)
        disk = Disk(folder, sync_ms=plan.sync_ms) if plan.sync_ms else None
        limit = "" if plan.has_usual_limit else _NO_LIMIT
        async with (
            BotProcess(discord, folder, disk=disk, source=source, table_limit=limit) as bot,
            plan.crowd(discord, plan.move_seconds) as crowd,
        ):
            yield discord, bot, crowd
            if problems := [it for it in discord.breaches if "late" not in it] + bot.errors:
                raise RuntimeError(f"The bot misbehaved: {problems[:5]}")


async def measure(
    sizes: Sequence[int], plan: Plan, folder: Path, source: Path | None = None
) -> list[Stage]:
    async with running(plan, folder, source) as scene:
        return [await _stage(*scene, size, plan) for size in sizes]


async def bare_cpu_per_move(stage: Stage, folder: Path) -> float:
    per_click = await yardstick.cpu_per_click(
        stage.tape, stage.clicks_per_second, LATENCY, stage.emojis, folder
    )
    return per_click * stage.clicks_per_move


async def _stage(
    discord: LocalDiscord, bot: BotProcess, crowd: Crowd, tables: int, plan: Plan
) -> Stage:
    seconds = plan.seconds
    discord.requests.clear()
    earlier_clicks = len(discord.interactions)
    await crowd.grow_to(tables, plan.ramp)
    await asyncio.sleep(_SETTLING_MOVES * plan.move_seconds)

    tape = Tape(clicks=round(tables / plan.move_seconds * _TAPE_SECONDS))
    discord.on_request.append(tape)
    crowd.handovers.clear()
    crowd.onlooker_waits.clear()
    crowd.boards.take_longest_stale()
    start_date = time.time()
    games, stolen = crowd.games, usage.stolen_seconds()
    start, moves, harness = now(), crowd.moves, time.process_time()
    before = usage.cpu(bot)
    await asyncio.sleep(seconds)
    end, moves, harness = now(), crowd.moves - moves, time.process_time() - harness
    games, stolen = crowd.games - games, usage.stolen_seconds() - stolen
    longest_stale = crowd.boards.take_longest_stale()
    after, in_play = usage.cpu(bot), len(crowd.in_play)
    discord.on_request.remove(tape)

    clicks = list(islice(discord.interactions.values(), earlier_clicks, None))
    late = sum([not await click.outcome() for click in clicks])
    await asyncio.sleep(_RESULT_SECONDS)
    results = crowd.boards.waits_for_results(bot.database, start_date, start_date + seconds)
    responses = [
        (it.answered_at or math.inf) - it.made_at - LATENCY
        for it in clicks
        if start <= it.made_at < end
    ]
    requests = [it for it in discord.requests if start <= it.at < end]
    board_edits = sum(it.action == "edit_message" for it in requests)
    own, helper = after.own - before.own, after.helper - before.helper
    return Stage(
        tables=tables,
        in_play=in_play,
        games=games,
        moves_per_second=moves / seconds,
        clicks_per_second=len(responses) / seconds,
        clicks_per_move=len(responses) / moves,
        requests_per_move=len(requests) / moves,
        late_clicks=late,
        response_p50=_percentile(responses, 50),
        response_p99=_percentile(responses, 99),
        handover_p99=_percentile(crowd.handovers, 99),
        onlooker_p99=_percentile(crowd.onlooker_waits, 99),
        result_p99=_percentile(results, 99),
        longest_stale=longest_stale,
        busiest_second=_busiest_second([it.at for it in discord.requests if it.as_bot]),
        too_many_requests=sum(it.status == 429 for it in discord.requests),
        board_refresh=tables * seconds / board_edits if board_edits else math.inf,
        cpu_per_move=own / moves,
        bot_core=own / seconds,
        helper_core=helper / seconds,
        harness_core=harness / seconds,
        stolen=stolen / seconds,
        megabytes=usage.megabytes(bot),
        tape=tape,
        emojis=discord.emojis,
    )


def _percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1] if values else math.nan


def _busiest_second(times: Sequence[float]) -> int:
    return max(bisect_left(times, time + 1) - index for index, time in enumerate(times))
