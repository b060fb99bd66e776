"""Changes to a table before its first deal, and the deal itself."""

from dataclasses import replace

from engine.rules import Game, Layout, shuffle
from engine.tables.errors import RefusalError
from engine.tables.seat import Person, Seat
from engine.tables.setup import Setup
from engine.tables.table import Stage, Table

HOST_SECONDS = 120  # for this long only the host may deal or change the setup


def open_lobby(guild_id: int, channel_id: int, host: Person, setup: Setup, now: float) -> Table:
    """Return a lobby that gets its id when it is stored."""
    return Table(0, guild_id, channel_id, setup, (Seat(host),), opened_at=now, last_click=now)


def configure(table: Table, now: float, user_id: int, choices: dict[str, object]) -> Table:
    _require_say(table, now, user_id, "change the game")
    setup = table.setup.changed(**choices)
    if setup.capacity < table.people:
        raise RefusalError(f"{table.people} people have joined: choose a table that seats them.")
    return replace(table, setup=setup, last_click=now)


def deal(table: Table, now: float, user_id: int, layout: Layout | None = None) -> Table:
    """Fill the empty seats with computers and deal, by default from a fresh shuffle."""
    _require_say(table, now, user_id, "deal")
    players = table.setup.size_for(table.people)
    rules = table.setup.rules
    return replace(
        table,
        stage=Stage.PLAYING,
        seats=table.seats + (Seat(),) * (players - table.people),
        founders=table.people,
        game=Game(players, rules).start_deal(layout or shuffle(players, rules)),
        turn_started=now,
        last_click=now,
        top_ups=0,
    ).without_votes()


def _require_say(table: Table, now: float, user_id: int, action: str) -> None:
    table.require_open()
    seat = table.require_seat(user_id)
    if table.stage is not Stage.LOBBY:
        raise RefusalError("The cards have already been dealt.")
    wait = table.opened_at + HOST_SECONDS - now
    if seat != 0 and 0 < wait <= HOST_SECONDS:  # it is more only if the clock was set back
        raise RefusalError(
            f"Only the host can {action} just now. Anyone seated can in {wait + 0.5:.0f} seconds."
        )
