"""How soon a bot with many open slow tables answers a click, from the launch of its process."""

import random
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import usage
from benchmarks.load.crowd import PEOPLE, TABLES_PER_SERVER
from benchmarks.load.stages import LATENCY
from cogs.ui.buttons import HAND
from engine.rules import PASS_SIZE
from engine.store import Database, posts, table_rows
from engine.tables import (
    Maker,
    Person,
    Place,
    Setup,
    Speed,
    Table,
    Venue,
    attendance,
    lobby,
    play,
    table_view,
)
from tests.wire.players import NAMES
from tests.wire.process import BotProcess, stock_emojis
from tests.wire.server import LocalDiscord, Message, User
from tests.wire.server.world import Interaction, now
from tests.wire.waiting import until

_SLOW = Setup().changed(speed=Speed.SLOW)
_MOST_MOVES = 50
_CLICKS = 50
_MOST_SERVERS = 2500  # on the one shard that the local server has


class Restart(NamedTuple):
    tables: int
    seconds: float  # until the last of the clicks has its hand
    megabytes: float


async def measure(tables: int, folder: Path) -> Restart:
    async with LocalDiscord(latency=LATENCY) as discord:
        stock_emojis(discord)
        bot = BotProcess(discord, folder)
        stored = await _fill(discord, bot.database, tables)
        chosen = random.Random(1).sample(stored, min(_CLICKS, tables))
        try:
            started = now()
            await bot.launch()
            await until(lambda: discord.gateway.is_connected)
            clicks = [discord.click(*_my_hand(discord, table)) for table in chosen]
            await until(lambda: all(map(_hand_of, clicks)))
            seconds = max(_hand_of(click).written_at for click in clicks) - started
            return Restart(tables, seconds, usage.megabytes(bot))
        finally:
            await bot.kill()


def _hand_of(click: Interaction) -> Message | None:
    """A click that was deferred has its hand in a follow-up."""
    answers = filter(None, [click.original, *click.follow_ups])
    return next((it for it in answers if it.button("Refresh")), None)


async def _fill(discord: LocalDiscord, path: Path, count: int) -> list[Table]:
    guilds = [discord.add_guild() for _ in range(min(_MOST_SERVERS, count // TABLES_PER_SERVER))]
    rng = random.Random(1)
    tables = [_under_way(discord, rng.choice(guilds), rng) for _ in range(count)]

    def insert_all(db: sqlite3.Connection) -> list[Table]:
        stored = [table_rows.insert(db, table) for table in tables]
        for table in stored:
            posts.put(db, posts.PostKey.of(table), posts.Post(_board(discord, table).id))
            for seat in table.to_move:  # who has been sent their turn
                posts.put_receipts(db, (table.id, seat), posts.Receipts(1, table.turn, table.turn))
        return stored

    database = Database(path)
    await database.open()
    try:
        return await database.write(insert_all)
    finally:
        await database.close()


def _under_way(discord: LocalDiscord, guild_id: int, rng: random.Random) -> Table:
    """Make a table some way into its game, whose last move was within the last day."""
    channel, at = discord.add_channel(guild_id), time.time() - rng.uniform(0, 24 * 3600)
    host, *guests = (Person(discord.add_user(name).id, name, name) for name in NAMES[:PEOPLE])
    table = lobby.open_lobby(Place(Venue.SERVER, guild_id, channel.id), host, _SLOW, at)
    for guest in guests:
        table = attendance.join(table, at, guest)
    table = lobby.deal(table, at, host.id)
    for _ in range(rng.randrange(_MOST_MOVES)):
        seat, deal = table.to_move[0], table.require_game().deal
        cards = deal.hands[seat][:PASS_SIZE] if deal.to_pass else deal.legal_cards()[:1]
        table = play.apply(table, at, seat, cards, Maker.PERSON)
    if time.time() - at > Speed.SLOW.turn_seconds / 2:
        for seat in table.to_move:
            table = table.with_seat(seat, slow_turn=table.turn)
    board = Message(channel)
    channel.messages[board.id] = board
    return table


def _board(discord: LocalDiscord, table: Table) -> Message:
    return next(iter(discord.channels[table.channel_id].messages.values()))


def _my_hand(discord: LocalDiscord, table: Table) -> tuple[User, Message, dict[str, str]]:
    button = {"custom_id": HAND.id(table_view(table))}
    return discord.users[table.seats[0].person.id], _board(discord, table), button
