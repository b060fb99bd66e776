"""Leaves games open under a release, and prints its database and the messages that it posted.

Run it in a checkout of that release: PYTHONPATH=. python path/to/write.py > COMMIT.json
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot import Settings, build
from tests.end_to_end.club import Club

HAS_TOURNAMENTS = Path("engine/tournaments").exists()
FIELDS = "id channel_id author_id content timestamp flags components interaction_metadata".split()


async def leave_games_open(club):
    people = club.members(4)
    names = "lobby", "pass", "trick", "daily", "tournament"
    channels = {name: club.guild.create_text_channel(name) for name in names}
    for name, club.channel in channels.items():
        ada, ben, *_ = here = [member.at(club.channel) for member in people]
        if name == "lobby":
            await ben.tap(await ada.start(deals=1), "Join")
        elif name == "pass":
            await club.deal([ada, ben], deals=1)
            await ada.tap(ada.panel, ada.panel.enabled[0])
        elif name == "trick":
            await club.deal([ada, ben], deals=1)
            await club.play([ada, ben], until=lambda ada=ada: "trick 3" in ada.panel.text)
        elif name == "daily":
            await ada.command("hearts daily")
            await club.play([ada], until=lambda ada=ada: "trick 2" in ada.panel.text)
        elif HAS_TOURNAMENTS:
            await club.deny_bot(create_public_threads=True)
            sign_up = await ada.command("hearts tournament", rounds=1, deals=1)
            for member in here:
                await member.tap(sign_up, "Join")
            await ada.tap(sign_up, "Start")
        await club.wait(2, step=1)
    ids = {name: it.id for name, it in channels.items()} | {"guild": club.guild.id}
    ids |= {f"person {at}": it.id for at, it in enumerate(people)} | {"bot": club.client.user.id}
    posted = [message for it in channels.values() for message in club.stored(it)]
    messages = [{name: getattr(it, name) for name in FIELDS} for it in posted]
    return {"ids": ids, "now": club.env.now().timestamp(), "messages": messages}


async def main():
    with TemporaryDirectory() as folder:
        settings = Settings(discord_token="x", database=Path(folder, "hearts.db"), pace=0)
        async with simcord.run(client := build(settings), shard_count=1) as env:
            await env.advance_time(5)
            left = await leave_games_open(Club(env, client, settings))
            await client.close()
        with closing(sqlite3.connect(Path(folder, "hearts.db"))) as db:
            pragmas = ("application_id", "user_version")
            marks = [f"PRAGMA {it} = {db.execute(f'PRAGMA {it}').fetchone()[0]};" for it in pragmas]
            left["database"] = [*db.iterdump(), *marks]
    lines = (f"{json.dumps(key)}: " + as_lines(value) for key, value in left.items())
    sys.stdout.write("{" + ",\n".join(lines) + "}\n")


def as_lines(value):
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(json.dumps, value)) + "]"
    return json.dumps(value)


if __name__ == "__main__":
    asyncio.run(main())
