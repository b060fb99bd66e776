"""The `hearts` program as a process of its own."""

import asyncio
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager

PATIENCE = 90
# Stands for a machine with no numba, which also spares `hearts doctor` a compile.
_WITHOUT_NUMBA = (
    "import sys; sys.modules['numba'] = None; from bot.cli import main; sys.exit(main())"
)


@asynccontextmanager
async def started(*words, redirection=""):
    """Start it without numba, with both of its outputs in one pipe unless a shell moves them."""
    command = (sys.executable, "-c", _WITHOUT_NUMBA, *map(str, words))
    if redirection:
        command = ("sh", "-c", f'exec "$@" {redirection}', "sh", *command)
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=STDOUT)
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def ending(process):
    said = (await process.communicate())[0].decode()
    assert "Traceback" not in said
    assert "Exception ignored" not in said
    return process.returncode, said


async def hearts(*words, redirection=""):
    async with started(*words, redirection=redirection) as process:
        return await ending(process)


async def run_until_connected(door, redirection=""):
    async with started("run", redirection=redirection) as bot:
        await door.identified.wait()
        bot.terminate()
        return await ending(bot)


async def line_with(words, process):
    while words not in (line := (await process.stdout.readline()).decode()):
        assert line
    return line
