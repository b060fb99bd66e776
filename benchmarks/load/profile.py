"""Show where the bot's own process spends its time under load. It needs py-spy on the path.

python -m benchmarks.load.profile --crowd mixed --tables 150
"""

import argparse
import asyncio
import gc
import re
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.load import stages, usage
from benchmarks.load.mixed_crowd import CROWDS
from tests.wire.server import Message

# A sample belongs to the innermost frame that one of these matches.
_PARTS = {
    "HTTP requests and their answers": r"aiohttp/|yarl/|discord/(http|webhook)|delivery/http/",
    "Reading and routing clicks": r"discord/|cogs/handling/",
    "The database": r"aiosqlite/|engine/store/",
    "Wording and laying out messages": r"cogs/(ui|words|art)/|/screens",
    "Deciding what to send, and when": r"cogs/",
    "Passing work to the helpers": r"bot/helper/",
    "Tables, rules and views": r"engine/(?!recent|window|listeners|background|locks)",
}
_GLANCE_SECONDS = 0.3
_REST = "The event loop, threads and all else"


class _Waste:
    """Counts the writes that nobody can have read."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._last: dict[int, tuple[float, int]] = {}

    def __call__(self, message: Message) -> None:
        shown, kind = hash(repr(message.components)), "panel" if message.viewer else "board"
        written_at, before = self._last.get(message.id, (0, None))
        self._last[message.id] = message.written_at, shown
        if shown == before:
            self.counts[f"of these changed nothing on a {kind}"] += 1
        elif message.written_at - written_at < _GLANCE_SECONDS:
            self.counts[f"of these replaced a {kind} within {_GLANCE_SECONDS} s"] += 1


async def sample(options: argparse.Namespace, folder: Path) -> Counter[tuple[str, ...]]:
    plan = stages.Plan(CROWDS[options.crowd], options.ramp, options.seconds, options.move_seconds)
    async with stages.running(plan, folder) as (discord, bot, crowd):
        await crowd.grow_to(options.tables, options.ramp)
        discord.requests.clear()
        discord.on_show.append(waste := _Waste())
        moves, before = crowd.moves, usage.cpu(bot)
        words = f"record -p {bot.pid} -d {options.seconds} -f raw --nonblocking --gil -F -r 200"
        spy = await asyncio.create_subprocess_exec(
            "py-spy",
            *words.split(),
            "--full-filenames",
            "-o",
            folder / "stacks",
            stdout=asyncio.subprocess.DEVNULL,
        )
        await spy.wait()
        moves, spent = crowd.moves - moves, usage.cpu(bot).own - before.own
        print(f"{1000 * spent / moves:.2f} ms of CPU a move. Requests a move:")
        for action, count in Counter(it.action for it in discord.requests).most_common():
            print(f"{count / moves:6.2f}  {action}")
        for kind, count in waste.counts.items():
            print(f"{count / moves:6.2f}  {kind}")
    lines = (it.rpartition(" ") for it in (folder / "stacks").read_text().splitlines())
    return Counter({tuple(stack.split(";")): int(count) for stack, _, count in lines})


def show(stacks: Counter[tuple[str, ...]], functions: int) -> None:
    parts, within = Counter[str](), Counter[str]()
    for stack, count in stacks.items():
        matches = (it for frame in reversed(stack) for it in _PARTS if re.search(_PARTS[it], frame))
        parts[next(matches, _REST)] += count
        within.update(dict.fromkeys(stack, count))
    print(f"\n{stacks.total()} samples, by part and then by function with all that it calls:")
    for name, count in (*parts.most_common(), *within.most_common(functions)):
        print(f"{count / stacks.total():6.1%}  {re.sub(r'[(].*/(?=.*/)', '(', name)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowd", choices=CROWDS, default="mixed")
    for name, usual in (("tables", 150), ("ramp", 60), ("seconds", 40), ("functions", 80)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--move-seconds", type=float, default=2)
    options = parser.parse_args()
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        show(asyncio.run(sample(options, Path(folder))), options.functions)


if __name__ == "__main__":
    main()
