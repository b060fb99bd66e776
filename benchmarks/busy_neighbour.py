"""Measure a table against `hard` on one core, alone and beside a program that never rests."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.computer.search.warm_up import check_search
from tests.wire.club import Club, open_club
from tests.wire.players import Party

SECONDS = 30
_SETTLING_SECONDS = 10  # for the search to be loaded


@contextmanager
def busy_program() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as program:
        try:
            yield
        finally:
            program.kill()


async def measure(club: Club) -> tuple[int, int]:
    """Return the moves made and the board's updates, with a person who answers at once."""
    party = Party.of(1, club.discord)
    await party.sit_down(deals=50, computers="hard")

    def counts() -> tuple[int, int]:
        edits = sum(request.action == "edit_message" for request in club.requests(party))
        return len(club.stored(party).moves), edits

    playing = asyncio.create_task(party.play_out())
    await asyncio.sleep(_SETTLING_SECONDS)
    before = counts()
    await asyncio.sleep(SECONDS)
    after = counts()
    playing.cancel()
    return after[0] - before[0], after[1] - before[1]


async def run(pace: float, folder: Path) -> None:
    async with open_club(folder, pace=pace) as club:
        alone = await measure(club)
        with busy_program():
            beside = await measure(club)
            await club.bot.stop()
            await club.bot.start()
            restarted = await measure(club)
    cells = (f"{moves} moves, {edits} updates" for moves, edits in (alone, beside, restarted))
    print(f"| {pace} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    if trouble := check_search():
        sys.exit(f"The search cannot run, because {trouble}.")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # which every child inherits
    print(f"In {SECONDS} s:\n\n| Pace | Alone | Beside it | … after a restart |\n|---|---|---|---|")
    for pace in (1, 0):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(run(pace, Path(folder)))


if __name__ == "__main__":
    main()
