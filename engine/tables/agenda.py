"""What a table does next if nobody clicks, and when."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from engine.rules import Deal
from engine.tables.seat import Seat
from engine.tables.setup import Speed
from engine.tables.table import Stage, Table

_HOUR = 3600
_DAY = 24 * _HOUR


class Chore(IntEnum):
    """In order of precedence, for chores that fall due together."""

    PLAY_OUT = 0
    COMPUTER_MOVE = 1
    TIME_OUT = 2
    NUDGE = 3
    CLOSE = 4


class Due(NamedTuple):
    at: float
    chore: Chore
    turn: int
    seat: int = 0


def agenda(table: Table, pace: float) -> list[Due]:
    """List what is pending. `pace` is the pause before a card that no person chooses."""
    if not table.stage.is_open:
        return []
    pending = [Due(table.last_click + idle_limit(table), Chore.CLOSE, table.turn)]
    if not table.is_paused:
        for number in table.to_move:
            pending += _chores_of(table, number, pace)
    return pending


def is_clocked(table: Table, number: int) -> bool:
    """Say whether a seat has a clock. Someone who dealt alone does not, but their guests do."""
    return table.founders > 1 or table.seats[number].is_latecomer


def deadline(table: Table) -> float:
    """Return when those on the clock run out of time for the pass or play under way."""
    speed = table.setup.speed
    is_passing = table.require_game().deal.to_pass
    return table.turn_started + (speed.pass_seconds if is_passing else speed.turn_seconds)


def awaited(table: Table) -> tuple[int, ...]:
    """Return the seats from which the table needs a click."""
    return tuple(
        number
        for number in table.to_move
        if table.seats[number].is_attended
        and not _plays_itself(table.require_game().deal, table.seats[number])
    )


def idle_limit(table: Table) -> int:
    """Return the seconds without a click after which a table closes."""
    is_slow = table.setup.speed is Speed.SLOW
    if table.stage is Stage.LOBBY:
        return _DAY if is_slow else _HOUR
    return 7 * _DAY if is_slow else _DAY


def resume(table: Table, started_at: float) -> Table:
    """Make up for time the bot was down: a full turn, and a chance to click before closing."""
    if not table.stage.is_open or max(table.turn_started, table.last_click) >= started_at:
        return table
    grace = max(table.setup.speed.pass_seconds, _HOUR // 6)
    last_click = max(table.last_click, started_at + grace - idle_limit(table))
    return replace(table, turn_started=started_at, last_click=last_click)


def _chores_of(table: Table, number: int, pace: float) -> Iterator[Due]:
    deal, seat, started = table.require_game().deal, table.seats[number], table.turn_started
    if _plays_itself(deal, seat):
        yield Due(started + pace, Chore.PLAY_OUT, table.turn, number)
    elif not seat.is_attended:
        yield Due(started + (0 if deal.to_pass else pace), Chore.COMPUTER_MOVE, table.turn, number)
    elif is_clocked(table, number):
        time_up = deadline(table)
        yield Due(time_up, Chore.TIME_OUT, table.turn, number)
        if seat.slow_turn != table.turn:
            yield Due((started + time_up) / 2, Chore.NUDGE, table.turn, number)


def _plays_itself(deal: Deal, seat: Seat) -> bool:
    if deal.to_play is None:
        return False
    if len(deal.hands[deal.to_play]) == 1 or deal.is_decided:
        return True
    wants_autoplay = seat.person is not None and seat.person.preferences.autoplay
    return wants_autoplay and len(deal.legal_cards()) == 1
