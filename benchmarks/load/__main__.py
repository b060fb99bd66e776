"""Measure `hearts run` under load against the local Discord server."""

import argparse
import asyncio
import gc
import os
import platform
import resource
import subprocess
import sys
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path

import discord
from packaging.requirements import Requirement

from benchmarks.load import churn, report, restart, stages
from benchmarks.load.mixed_crowd import CROWDS


async def run(options: argparse.Namespace, scratch: Path) -> None:
    def folder() -> Path:
        return Path(tempfile.mkdtemp(dir=scratch))

    print(
        f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start; "
        f"Python {platform.python_version()}, discord.py {discord.__version__}\n",
        flush=True,
    )
    if options.tables:
        sizes = sorted(options.tables)
        release = options.release and _unpack(options.release, folder())
        for name in options.crowds:
            times = options.ramp, options.seconds, options.move_seconds, options.sync_ms
            plan = stages.Plan(CROWDS[name], *times, options.usual_limit)
            old = await stages.measure(sizes, plan, folder(), release) if release else []
            new = await stages.measure(sizes, plan, folder())
            for at, taped in enumerate(old or new):
                bare = await stages.bare_cpu_per_move(taped, folder())
                taped.bare_cpu_per_move = new[at].bare_cpu_per_move = bare
            if old:
                print(report.of_stages(f"{name}, {options.release}", old))
            print(report.of_stages(name, new), flush=True)
    if options.churn:
        print(report.of_churn(await churn.measure(options.churn, folder())), flush=True)
    if options.restart:
        print(report.of_restart(await restart.measure(options.restart, folder())), flush=True)


def _unpack(commit: str, folder: Path) -> Path:
    """Put a release in a folder, with any library of its own that is no longer installed."""
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    names = {Requirement(it).name for it in project["dependencies"]}
    if missing := [it for it in names if not any(metadata.distributions(name=it))]:
        install = [sys.executable, *"-m pip install -q --no-deps -t . -c constraints.txt".split()]
        subprocess.run([*install, *missing], cwd=folder, check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--tables", type=int, nargs="*", default=[500, 1000], help="sizes; none skips them")
    add("--crowds", nargs="+", choices=CROWDS, default=list(CROWDS), help="who plays")
    add("--release", default="a2a2e3b", help="whose requests the bare bot sends; empty for ours")
    add("--move-seconds", type=float, default=stages.MOVE_SECONDS, help="for each person's move")
    add("--ramp", type=float, default=stages.GAME_SECONDS, help="seconds to grow to each size")
    add("--seconds", type=float, default=120, help="measured at each size")
    add("--sync-ms", type=int, default=0, help="added to each sync of the disk; needs Linux and cc")
    add("--usual-limit", action="store_true", help="let the bot refuse tables, as by default")
    add("--churn", type=float, default=900, help="seconds of the memory run; 0 skips it")
    add("--restart", type=int, default=10_000, help="slow tables to restart with; 0 skips it")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    gc.disable()  # the server's own pauses would count against the bot; a child is not affected
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(run(options, Path(scratch)))


if __name__ == "__main__":
    main()
