"""Mix every feature at random through the real cogs, and check six rules after each step."""

import argparse
import asyncio
import logging
import sys
import tempfile
from collections import Counter
from logging.handlers import BufferingHandler
from pathlib import Path

from tests.end_to_end.club import open_club
from tests.end_to_end.random_play.crowd import Crowd
from tests.end_to_end.random_play.watcher import RULES, Watcher


async def run(seed: int, steps: int) -> Watcher:
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder)) as club:
            crowd = Crowd(club, seed)
            await crowd.play(steps)
    return crowd.watcher


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 20), metavar=("FIRST", "LAST"))
    parser.add_argument("--steps", type=int, default=150, help="for each seed")
    options, errors = parser.parse_args(), BufferingHandler(sys.maxsize)
    errors.setLevel(logging.ERROR)
    logging.root.addHandler(errors)
    checked, broken = Counter[str](), Counter[str]()
    for seed in range(options.seeds[0], options.seeds[1] + 1):
        watcher = asyncio.run(run(seed, options.steps))
        checked += watcher.checked
        for rule, breaches in watcher.breaches.items():
            broken[rule] += len(breaches)
            print(f"Seed {seed}, {rule}: {breaches[0]!r}", file=sys.stderr, flush=True)
    for record in errors.buffer:
        print(logging.Formatter().format(record), file=sys.stderr)
    print("| Rule | Checks | Breaches |\n|---|--:|--:|")
    print("\n".join(f"| {rule} | {checked[rule]:,} | {broken[rule]} |" for rule in RULES))
    print(f"\nErrors in the log: {len(errors.buffer)}")
    return 1 if broken.total() or errors.buffer else 0


if __name__ == "__main__":
    sys.exit(main())
