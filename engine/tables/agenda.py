"""What a table does next if nobody clicks, and when."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from engine.tables.seat import Seat
from engine.tables.setup import Speed
from engine.tables.table import Stage, Table, once_for_each_table

LONGEST_BREAK_DAYS = 30
_HOUR = 3600
_DAY = 24 * _HOUR
_FAIR_SECONDS = 600  # left after downtime, or a whole turn if that is less
_WARNING_SHARE = 1 / 6  # of the time until it closes: ten minutes of a lobby's hour
_MOST_TOP_UPS = 3  # between two moves, so that outages cannot keep a clock from running out


class Chore(IntEnum):
    """In order of precedence, for chores that fall due together."""

    PLAY_OUT = 0
    COMPUTER_MOVE = 1
    TIME_OUT = 2
    NUDGE = 3
    CLOSE = 4
    LOSE_SAY = 5
    WARN = 6

    @property
    def waits_for_clicks(self) -> bool:
        """Whether it comes of nobody having clicked, and so must not happen while nobody can."""
        return self >= Chore.TIME_OUT


class Due(NamedTuple):
    at: float
    chore: Chore
    turn: int
    seat: int = 0


def agenda(table: Table, pace: float) -> list[Due]:
    """List what is pending. `pace` is the pause before a card that no person chooses."""
    return [
        due._replace(at=due.at + pace) if is_paced else due for due, is_paced in _pending(table)
    ]


def is_clocked(table: Table, number: int) -> bool:
    """Say whether a seat has a clock. Someone who dealt alone does not, but their guests do."""
    is_stopped = table.setup.speed is Speed.UNTIMED and not table.is_hurried
    return not (is_stopped or table.awaits_call or table.is_on_break) and _may_be_clocked(
        table, number
    )


def offers_hurry(table: Table, number: int) -> bool:
    """Say whether a seat plays with anyone who has no clock, and could be given one."""
    if table.setup.speed is not Speed.UNTIMED or table.game is None:
        return False
    others = (at for at, seat in enumerate(table.seats) if seat.person and at != number)
    return any(_may_be_clocked(table, other) for other in others)


def can_hurry(table: Table, number: int) -> bool:
    """Say whether a seat is kept waiting by someone who has no clock, and could be given one."""
    if table.setup.speed is not Speed.UNTIMED or table.is_hurried or number in awaited(table):
        return False
    return any(_may_be_clocked(table, other) for other in awaited(table))


def deadline(table: Table) -> float:
    """Return when those on the clock run out of time for the pass or play under way."""
    return table.turn_started + _turn_seconds(table)


@once_for_each_table
def awaited(table: Table) -> tuple[int, ...]:
    """Return the seats from which the table needs a click."""
    return tuple(
        number
        for number in table.to_move
        if table.seats[number].is_attended and not _plays_itself(table, table.seats[number])
    )


def closes_at(table: Table) -> float:
    """Return when a table closes if nobody clicks. A late warning still leaves time to."""
    limit = idle_limit(table)
    warned_at = table.warned_at if table.is_warned and table.warned_at else table.last_click
    return max(table.last_click + limit, warned_at + _WARNING_SHARE * limit / 2)


def idle_limit(table: Table) -> int:
    """Return the seconds without a click after which a table closes."""
    is_slow = table.setup.speed is Speed.SLOW
    if table.stage is Stage.LOBBY:
        return _DAY if is_slow else _HOUR
    if table.is_on_break:
        return LONGEST_BREAK_DAYS * _DAY
    return (7 if is_slow else table.kind.idle_days) * _DAY


def give_back(table: Table, total_lost: float, ended_at: float) -> Table:
    """Move a table's times on by the downtime that they do not yet allow for."""
    lost = total_lost - table.time_lost
    if not lost or not table.stage.is_open:
        return table
    seats = tuple(
        seat if seat.say_until is None else replace(seat, say_until=seat.say_until + lost)
        for seat in table.seats
    )
    return replace(
        table,
        seats=seats,
        # What happened during the downtime lost only a part of it.
        turn_started=min(table.turn_started + lost, ended_at),
        last_click=min(table.last_click + lost, ended_at),
        warned_at=table.warned_at and min(table.warned_at + lost, ended_at),
        time_lost=total_lost,
    )


def resume(table: Table, started_at: float) -> Table:
    """Leave a fair time to move, and to click before closing, after downtime."""
    was_used_since = max(table.turn_started, table.last_click) > started_at
    if was_used_since or table.top_ups >= _MOST_TOP_UPS:
        return table
    topped_up = top_up(table, started_at)
    return table if topped_up is table else replace(topped_up, top_ups=table.top_ups + 1)


def top_up(table: Table, now: float) -> Table:
    if not table.stage.is_open:
        return table
    last_click = max(table.last_click, now + _FAIR_SECONDS - idle_limit(table))
    turn_started = max(table.turn_started, now + fair_seconds(table) - _turn_seconds(table))
    if (last_click, turn_started) == (table.last_click, table.turn_started):
        return table
    return replace(table, last_click=last_click, turn_started=turn_started)


def fair_seconds(table: Table) -> int:
    return min(_turn_seconds(table), _FAIR_SECONDS)


def _may_be_clocked(table: Table, number: int) -> bool:
    return table.kind.is_between_people or table.seats[number].is_latecomer


def _turn_seconds(table: Table) -> int:
    speed = table.setup.speed
    return speed.turn_seconds if table.is_in_tricks else speed.pass_seconds


@once_for_each_table
def _pending(table: Table) -> list[tuple[Due, bool]]:
    """List each chore as at a pace of 0, with whether the pace delays it."""
    if not table.stage.is_open:
        return []
    pending = [Due(closes_at(table), Chore.CLOSE, table.turn)]
    if not table.is_warned:
        pending = [Due(pending[0].at - _WARNING_SHARE * idle_limit(table), Chore.WARN, table.turn)]
    for number, seat in enumerate(table.seats):
        if seat.say_until is not None:
            pending.append(Due(seat.say_until, Chore.LOSE_SAY, table.turn, number))
    if not table.is_paused:
        for number in table.to_move:
            pending += _chores_of(table, number)
    return [(due, table.is_in_tricks and not due.chore.waits_for_clicks) for due in pending]


def _chores_of(table: Table, number: int) -> Iterator[Due]:
    seat, started = table.seats[number], table.turn_started
    if _plays_itself(table, seat):
        yield Due(started, Chore.PLAY_OUT, table.turn, number)
    elif not seat.is_attended:
        yield Due(started, Chore.COMPUTER_MOVE, table.turn, number)
    elif is_clocked(table, number):
        time_up = deadline(table)
        yield Due(time_up, Chore.TIME_OUT, table.turn, number)
        if seat.slow_turn != table.turn:
            yield Due((started + time_up) / 2, Chore.NUDGE, table.turn, number)


def _plays_itself(table: Table, seat: Seat) -> bool:
    if table.game is None or (deal := table.game.deal).to_play is None:
        return False
    if len(deal.hands[deal.to_play]) == 1 or deal.is_decided or deal.leader_takes_the_rest:
        return True
    wants_autoplay = seat.preferences.autoplay and not table.kind.is_guided
    return (wants_autoplay or table.setup.speed is Speed.SLOW) and len(deal.legal_cards()) == 1
