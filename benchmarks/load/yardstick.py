"""Has the bare bot send what the real one sent, at the same rate, and measures its CPU."""

import asyncio
import json
from pathlib import Path

from benchmarks.load import usage
from benchmarks.load.tape import Tape
from tests.wire.process import BotProcess
from tests.wire.server import LocalDiscord, Message
from tests.wire.server.world import now
from tests.wire.waiting import until

_PLACES = 100
_BUTTON = {"custom_id": "hearts:play:1000:105:QS"}


async def cpu_per_click(
    tape: Tape, clicks_per_second: float, latency: float, emojis: dict[str, str], folder: Path
) -> float:
    path = folder / "tape.json"
    path.write_text(json.dumps(tape.by_click), encoding="utf-8")
    # It sends a click's requests through that click's token, so the limits would not fit.
    async with LocalDiscord(latency=latency, limits=set()) as discord:
        discord.emojis = emojis
        panels = [_panel(discord, tape) for _ in range(_PLACES)]
        bot = BotProcess(discord, folder, ("-m", "benchmarks.load.bare_bot"), tape=path)
        try:
            await bot.launch()
            await until(lambda: discord.gateway.is_connected)
            await asyncio.sleep(1)
            discord.requests.clear()
            spent, started = usage.cpu(bot).own, now()
            for number in range(len(tape.by_click)):
                await asyncio.sleep(started + number / clicks_per_second - now())
                panel = panels[number % _PLACES]
                discord.click(panel.viewer, panel, _BUTTON)
            expected = sum(map(len, tape.by_click))
            await until(lambda: len(discord.requests) == expected or discord.breaches)
            await asyncio.sleep(2 * latency)
            spent = usage.cpu(bot).own - spent
        finally:
            await bot.kill()
    if discord.breaches:
        raise RuntimeError(f"The bare bot's requests were refused: {discord.breaches[0]}")
    return spent / len(tape.by_click)


def _panel(discord: LocalDiscord, tape: Tape) -> Message:
    """Make a message to click on. Its size counts, since each click carries a copy of it."""
    panel = Message(discord.add_channel(), discord.add_user("Ada"))
    first = next(sent.message for sent, *_ in tape.by_click if sent.message)
    discord.write(panel, json.loads(first), {})
    return panel
