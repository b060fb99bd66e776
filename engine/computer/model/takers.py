"""Who will take the trick and who is collecting the moon, as far as the seat to move can tell."""

from engine.computer.model.bits import JOKER_SUIT, NONE, RANKS, above, below, count, whole_suit
from engine.computer.model.kernel import kernel
from engine.computer.model.position import Position, same_side, seat_after

NOBODY, SEVERAL = -1, -2
MOON_UNDER_WAY = 7  # cards of the moon in one side's pile, and none in any other


@kernel
def unseen(position: Position) -> int:
    """Return the cards in other hands or the stock, as the seat to move sees it."""
    return position.deck & ~(position.gathered | position.trick | position.hands[position.turn])


@kernel
def seats_to_play(position: Position) -> int:
    return position.players - 1 - count(position.trick)


@kernel
def collector(position: Position) -> int:
    """Return a seat of the only side with cards of the moon: the one to move or winning, if any."""
    found = NOBODY
    for seat in range(position.sides):
        if position.taken[seat] & position.moon_cards:
            found = seat if found == NOBODY else SEVERAL
    if found >= 0:
        for seat in (position.turn, position.winning_seat):
            if seat != NONE and same_side(position, seat, found):
                return seat
    return found


@kernel
def is_shooting(position: Position) -> bool:
    """Say whether the side of the seat to move is well on its way to a moon."""
    collected = count(position.gathered & position.moon_cards)
    return collected >= MOON_UNDER_WAY and collector(position) == position.turn


@kernel
def seat_ahead(position: Position, card: int) -> int:
    """Return the seat that is winning the trick once a card is added to it."""
    is_ahead = not position.trick or _top_card(position, card) == card
    return position.turn if is_ahead else position.winning_seat


@kernel
def chance_to_stay_ahead(position: Position, card: int) -> float:
    """Estimate the chance that `seat_ahead` takes the trick, if later seats duck when they can.

    It is 1 only when that is certain.
    """
    top = _top_card(position, card)
    if top == NONE:
        return 0.0 if seats_to_play(position) else 1.0
    suit = whole_suit(top // RANKS)
    theirs = unseen(position) & suit
    chance = 1.0
    if above(theirs, top):
        elsewhere = 1 - 1 / (position.players - 1 + position.stock_size / RANKS)
        overtakes = power(elsewhere, count(below(theirs, top))) - power(elsewhere, count(theirs))
        for steps in range(1, seats_to_play(position) + 1):
            if not position.voids[seat_after(position, position.turn, steps)] & suit:
                chance *= min(1 - overtakes, 0.99)
    return chance


@kernel
def power(base: float, exponent: int) -> float:
    # Unlike `**`, this rounds the same way compiled or not.
    result = 1.0
    for _ in range(exponent):
        result *= base
    return result


@kernel
def _top_card(position: Position, card: int) -> int:
    suit, winning = card // RANKS, position.winning_card
    beats = winning == NONE or (suit == winning // RANKS and card > winning)
    return card if beats and suit != JOKER_SUIT else winning
