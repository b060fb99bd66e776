"""`hearts run` as a child process, pointed at the local server."""

import asyncio
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from cogs.delivery.messages.emojis import DRAWINGS
from tests.wire.server.world import BOT_TOKEN
from tests.wire.waiting import until

_ROOT = Path(__file__).parents[2]
HEARTS_RUN = ("-m", "bot", "run")


def stock_emojis(discord):
    """Give the application its card emojis, as after a first start."""
    for name in DRAWINGS:
        discord.add_emoji(name)


class BotProcess:
    """`settings` are those of the bot, such as `pace=0`. The log runs on across restarts."""

    def __init__(self, discord, folder, program=HEARTS_RUN, disk=None, source=None, **settings):
        self.database = folder / "hearts.db"
        self._discord, self._folder, self._program = discord, folder, program
        self._log = folder / f"{id(self)}.log"
        self._log.touch()
        own = {"database": self.database, "api_url": discord.api_url, **settings}
        self._environment = {
            **{name: it for name, it in os.environ.items() if not name.startswith("HEARTS_")},
            **{f"HEARTS_{name.upper()}": str(value) for name, value in own.items()},
            "HEARTS_GATEWAY_URL": discord.gateway_url,
            "DISCORD_TOKEN": BOT_TOKEN,
            "PYTHONPATH": str(
                source or os.environ.get("BOT_UNDER_TEST", _ROOT)
            ),  # or another version
            **(disk.environment if disk else {}),
        }
        self._child = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._child.pid

    @property
    def is_running(self):
        return self._child is not None and self._child.returncode is None

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def errors(self):
        return re.findall(r".*(?: ERROR | CRITICAL |Traceback).*", self.log)

    async def launch(self):
        with self._log.open("ab") as log:
            self._child = await asyncio.create_subprocess_exec(
                sys.executable,
                *self._program,
                cwd=self._folder,  # where there is no .env
                env=self._environment,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Launch the bot and wait until it can hear clicks and commands."""
        discord, identifies = self._discord, self._discord.gateway.identifies
        await self.launch()
        await until(
            lambda: (
                not self.is_running
                or (discord.gateway.identifies > identifies and discord.commands)
            )
        )
        assert self.is_running, self.log

    async def command(self, *words):
        """Run another of the program's commands with the same settings."""
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *map(str, words)),
            cwd=self._folder,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        said = (await child.communicate())[0].decode()
        assert "Traceback" not in said, said
        return child.returncode, said

    async def stop(self):
        self.signal(signal.SIGTERM)
        assert await self.exit_status() == 0

    def excuse(self, words):
        """Take the errors that a test has caused out of the log, and return how many there were."""
        lines = self.log.splitlines(keepends=True)
        others = [line for line in lines if words not in line]
        self._log.write_text("".join(others), encoding="utf-8")
        return len(lines) - len(others)

    async def exit_status(self):
        return await asyncio.wait_for(self._child.wait(), 45)

    def signal(self, number):
        self._child.send_signal(number)

    async def kill(self):
        if self.is_running:
            with suppress(ProcessLookupError):
                self.signal(signal.SIGKILL)
            await self.exit_status()
