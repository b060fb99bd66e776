"""Changes to a table before its first deal, and the deal itself."""

import math
from dataclasses import replace

from engine.rules import Game, Layout
from engine.tables.errors import Refusal, RefusalError
from engine.tables.kind import Venue
from engine.tables.seat import Person, Seat
from engine.tables.setup import Setup
from engine.tables.table import Stage, Table

HOST_SECONDS = 120  # for this long only the host may deal or change the setup


def open_lobby(
    guild_id: int,
    channel_id: int,
    host: Person,
    setup: Setup,
    now: float,
    venue: Venue = Venue.SERVER,
) -> Table:
    """Return a lobby that gets its id when it is stored."""
    return Table(0, guild_id, channel_id, setup, (Seat(host),), now, now, venue=venue)


def configure(table: Table, now: float, user_id: int, choices: dict[str, object]) -> Table:
    _require_say(table, now, user_id, Refusal.HOST_CONFIGURES)
    setup = table.setup.changed(**choices)
    if setup.capacity < table.people:
        raise RefusalError(Refusal.TOO_SMALL, people=table.people)
    return replace(table, setup=setup, last_click=now)


def deal(table: Table, now: float, user_id: int, layout: Layout | None = None) -> Table:
    """Fill the empty seats with computers and deal, by default from the table's dealer."""
    _require_say(table, now, user_id, Refusal.HOST_DEALS)
    players = table.setup.size_for(table.people)
    game = Game(players, table.setup.rules)
    taken = dict(zip(table.setup.seats_for(table.people), table.seats, strict=True))
    return replace(
        table,
        stage=Stage.PLAYING,
        seats=tuple(taken.get(number, Seat()) for number in range(players)),
        founders=table.people,
        game=game.start_deal(layout or table.dealer(game)),
        turn_started=now,
        last_click=now,
        top_ups=0,
    ).without_votes()


def _require_say(table: Table, now: float, user_id: int, too_soon: Refusal) -> None:
    table.require_open()
    seat = table.require_seat(user_id)
    if table.stage is not Stage.LOBBY:
        raise RefusalError(Refusal.ALREADY_DEALT)
    wait = table.opened_at + HOST_SECONDS - now
    if seat != 0 and 0 < wait <= HOST_SECONDS:  # it is more only if the clock was set back
        raise RefusalError(too_soon, seconds=math.ceil(wait))
