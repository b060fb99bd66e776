"""Rule out the plays that counting shows to be blunders, for every level above `beginner`."""

from engine.computer.model.bits import QUEEN, RANKS, count, lowest, whole_suit
from engine.computer.model.kernel import kernel
from engine.computer.model.position import Position, is_sun, restrict_if_possible, same_side
from engine.computer.model.takers import (
    MOON_UNDER_WAY,
    NOBODY,
    chance_to_stay_ahead,
    collector,
    is_shooting,
    seat_ahead,
    seats_to_play,
    unseen,
)

_SPADES = whole_suit(QUEEN // RANKS)
_LIKELY = 0.5
_CLEAR_BONUS = -5  # points in a trick
_CHEAP_STOP = 1 / 6  # of the moon's worth: 4 points of 26


@kernel
def sound_moves(position: Position, moves: int) -> int:
    """Narrow some moves by each aim in turn, the weightiest first. At least one is left."""
    if position.passing or count(moves) == 1:
        return moves
    keep_game = keep_moon = spare_side = take_bonus = stop_moon = shed_spade = 0
    rest = moves
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        taker, chance = seat_ahead(position, card), chance_to_stay_ahead(position, card)
        is_likely, is_certain = chance >= _LIKELY, chance == 1
        bit = 1 << card
        keep_game |= 0 if is_likely and _loses_game(position, card, taker) else bit
        keep_moon |= 0 if is_likely and _spoils_sides_moon(position, card, taker) else bit
        spare_side |= 0 if _burdens_side(position, card, taker, chance) else bit
        if is_certain:
            take_bonus |= bit if _gains_by_trick(position, card, taker) else 0
            stop_moon |= bit if _stops_moon_cheaply(position, card, taker) else 0
        shed_spade |= bit if _sheds_costly_spade(position, card, taker) else 0
    for aim in (keep_game, keep_moon, spare_side, take_bonus, stop_moon, shed_spade):
        moves = restrict_if_possible(moves, aim)
    return moves


@kernel
def _loses_game(position: Position, card: int, taker: int) -> bool:
    """Say whether the trick would end the game with a rival out of reach."""
    if not _ends_game(position, card, taker):
        return False
    seat, holder = position.turn, collector(position)
    trick = position.trick | 1 << card
    keeps_moon = same_side(position, seat, taker) or not trick & position.moon_cards
    if keeps_moon and holder in (NOBODY, seat):
        return False
    to_come = 0
    rest = position.scoring_cards & ~(position.gathered | trick)
    while rest:
        to_come += abs(position.values[lowest(rest)])
        rest &= rest - 1
    return _points_behind(position, card, taker) > to_come


@kernel
def _spoils_sides_moon(position: Position, card: int, taker: int) -> bool:
    if position.sides == position.players or same_side(position, position.turn, taker):
        return False
    return is_shooting(position) and (position.trick | 1 << card) & position.moon_cards != 0


@kernel
def _burdens_side(position: Position, card: int, taker: int, chance: float) -> bool:
    """Say whether a card gives its points to the seat's own side, with no moon to show for it."""
    seat = position.turn
    if position.values[card] <= 0 or not same_side(position, seat, taker) or is_shooting(position):
        return False
    if taker != seat:
        return chance >= _LIKELY and _SPADES >> card & 1 == 1
    could_shoot = position.sides == position.players and collector(position) in (NOBODY, seat)
    return chance == 1 and _SPADES >> card & 1 == 1 and not could_shoot


@kernel
def _gains_by_trick(position: Position, card: int, taker: int) -> bool:
    """Say whether the side takes a clear bonus, or a trick that decides the sun."""
    if not same_side(position, position.turn, taker):
        return False
    if position.trick_points < 0:
        return _most_points(position, card) <= _CLEAR_BONUS
    return is_sun(position)


@kernel
def _stops_moon_cheaply(position: Position, card: int, taker: int) -> bool:
    seat, holder = position.turn, collector(position)
    if holder < 0 or holder == seat or same_side(position, holder, taker):
        return False
    pile = position.gathered & position.moon_cards
    if not (pile >> QUEEN & 1 or count(pile) >= MOON_UNDER_WAY):
        return False
    if not position.trick or not (position.trick | 1 << card) & position.moon_cards:
        return False
    is_cheap = _most_points(position, card) <= _CHEAP_STOP * position.moon_worth
    return is_cheap or not same_side(position, seat, taker)


@kernel
def _sheds_costly_spade(position: Position, card: int, taker: int) -> bool:
    """Say whether a spade that scores goes under a rival's higher one, with no use left for it."""
    seat = position.turn
    is_under = card < position.winning_card and _SPADES >> position.winning_card & 1 == 1
    if not (is_under and _SPADES >> card & 1 and position.values[card] > 0):
        return False
    if same_side(position, seat, taker) or collector(position) == seat:
        return False
    # When the game ends here, it may be worth keeping for the seat in the lead.
    return not _ends_game(position, card, taker) or _points_behind(position, card, taker) <= 0


@kernel
def _ends_game(position: Position, card: int, taker: int) -> bool:
    for seat in range(position.sides):
        if _total(position, seat, card, taker) >= position.target:
            return True
    return False


@kernel
def _points_behind(position: Position, card: int, taker: int) -> int:
    """Return how far the seat to move would be behind the lowest total."""
    own = best = _total(position, position.turn, card, taker)
    for seat in range(position.sides):
        best = min(best, _total(position, seat, card, taker))
    return own - best


@kernel
def _total(position: Position, seat: int, card: int, taker: int) -> int:
    """Return a seat's total in the game once `taker` has the trick and the card."""
    trick = position.trick_points + position.values[card] if same_side(position, seat, taker) else 0
    return position.totals[seat] + position.points[seat] + trick


@kernel
def _most_points(position: Position, card: int) -> int:
    """Return the most that the trick could come to, whatever the later seats add."""
    total = position.trick_points + position.values[card]
    hidden = unseen(position) & position.scoring_cards
    for _ in range(seats_to_play(position)):
        worst, value, rest = 0, 0, hidden
        while rest:
            if position.values[lowest(rest)] > value:
                worst, value = rest & -rest, position.values[lowest(rest)]
            rest &= rest - 1
        total += value
        hidden &= ~worst
    return total
