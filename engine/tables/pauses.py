"""Stopping a slow game's clock by agreement, and how long such a game takes."""

from dataclasses import replace

from engine.rules import hand_size, moon_worth
from engine.tables.attendance import check_in
from engine.tables.errors import Refusal, RefusalError
from engine.tables.setup import Setup, Speed
from engine.tables.table import Stage, Table

_DAYS_A_CARD = 0.18  # if everyone looks in twice a day; test_pauses.py simulates it
_HIGHEST_TOTAL_PACE = 1.45  # how much faster than the average the highest total climbs


def can_pause(table: Table) -> bool:
    is_slow = table.setup.speed is Speed.SLOW
    return is_slow and table.kind.is_between_people and table.stage is Stage.PLAYING


def ask(table: Table, now: float, user_id: int) -> Table:
    """Ask to pause, or agree to. The clock stops once everyone present has."""
    number = _require_player(table, user_id)
    return check_in(table, now, user_id).with_seat(number, wants_pause=True)


def agree(table: Table, now: float, user_id: int) -> Table:
    _require_player(table, user_id)
    if not any(seat.wants_pause for seat in table.seats):
        raise RefusalError(Refusal.PAUSE_OVER)
    return ask(table, now, user_id)


def play_on(table: Table, now: float, user_id: int) -> Table:
    """Turn a request down, or end a pause with a whole turn on the clock."""
    _require_player(table, user_id)
    table = check_in(table, now, user_id)
    started = now if table.is_on_break else table.turn_started
    seats = tuple(replace(seat, wants_pause=False) for seat in table.seats)
    return replace(table, seats=seats, turn_started=started)


def slow_game_days(setup: Setup, people: int) -> int:
    rules, players = setup.rules, setup.size_for(people)
    sides = players // len(rules.side(0, players))
    deals = rules.deals or rules.target * sides / (_HIGHEST_TOTAL_PACE * moon_worth(rules))
    cards = hand_size(players, rules) * (2 if players == 2 else 1)  # two draw as many again
    return max(1, round(deals * cards * people * _DAYS_A_CARD))


def _require_player(table: Table, user_id: int) -> int:
    number = table.require_seat(user_id)
    table.require_open()
    if not can_pause(table):
        raise RefusalError(Refusal.ONLY_SLOW_PAUSES)
    table.require_holding(user_id)
    return number
