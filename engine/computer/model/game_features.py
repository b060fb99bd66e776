"""What the networks are told of the game's score and of the club rules."""

from engine.computer.model.bits import NONE, QUEEN, count
from engine.computer.model.kernel import Floats, kernel
from engine.computer.model.position import Position, same_side, seat_after
from engine.computer.model.takers import collector, seats_to_play

_SEAT_FEATURES = 6
_OUT_OF_THE_RACE = 3  # times the luck to come, behind the lowest total
_LEAST_GAME_PERCENT = 5  # below this the score changes no choice, and costs time to describe


@kernel
def describe_club_rules(position: Position, out: Floats, at: int) -> int:
    seat, holder = position.turn, collector(position)
    out[at] = position.values[QUEEN + 1] > 0  # Black Maria
    if position.has_sun:
        out[at + 1] = position.taken[seat] == position.gathered
        out[at + 2] = holder >= 0 and holder != seat and position.taken[holder] == position.gathered
    if position.sides != position.players:
        out[at + 3] = 1
        out[at + 4] = position.pass_offset == position.sides
        out[at + 5] = position.sides <= seats_to_play(position)
        if position.trick and same_side(position, seat, position.winning_seat):
            out[at + 6] = 1
            out[at + 7] = max(position.trick_points, 0) / 8
    return at + 8


@kernel
def describe_score(position: Position, out: Floats, at: int) -> None:
    """Say who is winning the game and who could end it. It all fades while the end is far off."""
    if position.game_percent < _LEAST_GAME_PERCENT:
        return
    seat, weight = position.turn, position.game_percent / 100
    own = _running_total(position, seat)
    best = worst = _running_total(position, seat_after(position, seat, 1))
    for steps in range(2, position.sides):
        total = _running_total(position, seat_after(position, seat, steps))
        best, worst = min(best, total), max(worst, total)
    lead = (best - own) / position.luck_to_come
    out[at] = weight
    out[at + 1] = weight * min(max(lead, 0), 1)
    out[at + 2] = weight * min(max(lead - 1, 0), 2)
    out[at + 3] = weight * min(max(-lead, 0), 1)
    out[at + 4] = weight * min(max(-lead - 1, 0), 2)
    out[at + 5] = weight * min(max(-lead - 3, 0), 2)
    out[at + 6] = weight * _nearness_to_end(position, worst)
    if max(own, worst) >= position.target:
        out[at + 7] = 1
        out[at + 8] = own < best
        out[at + 9] = own + position.values[QUEEN] < best
        out[at + 10] = own - position.values[QUEEN] > best
    if position.moon_adds and worst + position.moon_worth >= position.target:
        out[at + 11 + (position.totals[seat] > best + position.moon_worth)] = weight
    at += 13
    receiver = seat_after(position, seat, position.pass_offset) if position.passing else NONE
    for other in (
        seat,
        seat_after(position, seat, 1),
        seat_after(position, seat, position.players // 2),
        seat_after(position, seat, position.players - 1),
        position.winning_seat if position.trick else receiver,
        collector(position),
    ):
        if other >= 0:
            _describe_seat(position, other, min(own, best), out, at)
        at += _SEAT_FEATURES


@kernel
def _describe_seat(position: Position, seat: int, lowest_total: int, out: Floats, at: int) -> None:
    weight, total = position.game_percent / 100, _running_total(position, seat)
    behind = (total - lowest_total) / position.luck_to_come
    out[at] = weight * max(1 - behind / _OUT_OF_THE_RACE, 0)
    out[at + 1] = weight * max(1 - behind, 0)
    if total < position.target:
        queen = 0 if position.gathered >> QUEEN & 1 else position.values[QUEEN]
        nearness = _nearness_to_end(position, total)
        is_leading = _running_total(position, position.turn) == lowest_total
        out[at + 2 + is_leading] = weight * nearness
        if total + queen + count(position.trick & position.moon_cards) >= position.target:
            out[at + 4 + is_leading] = 1


@kernel
def _running_total(position: Position, seat: int) -> int:
    return position.totals[seat] + position.points[seat]


@kernel
def _nearness_to_end(position: Position, total: int) -> float:
    return min(max(1 - (position.target - total) / position.moon_worth, 0), 1)
