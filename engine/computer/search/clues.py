"""What a seat's pass and plays give away about its hand, as features for the belief network."""

import numpy as np

from engine.computer.model.bits import (
    CARDS,
    JOKER_SUIT,
    NONE,
    RANKS,
    above,
    below,
    count,
    whole_suit,
)
from engine.computer.model.features import mark_cards
from engine.computer.model.kernel import Floats, kernel
from engine.computer.model.position import Position, seat_after
from engine.computer.model.takers import unseen
from engine.rules import MAX_PLAYERS

CLUE_FEATURES = 768

# Where each set of cards starts in a seat's row of notes.
_LED, _DUCKED, _OVERTOOK, _DISCARDED, _HIGHER, _DUCKS_MISSED, _EARLY, _LACKED, _NOTE_FEATURES = (
    range(0, 9 * CARDS, CARDS)
)


def new_notes() -> Floats:
    return np.zeros((MAX_PLAYERS, _NOTE_FEATURES), np.float32)


@kernel
def note_play(notes: Floats, position: Position, card: int) -> None:
    """Note a card that is about to be played."""
    row, winning = notes[position.turn], position.winning_card
    suit = whole_suit(card // RANKS)
    live = position.deck & ~(position.gathered | position.trick)
    row[_EARLY + card] = count(live) / CARDS
    if winning == NONE:
        row[_LED + card] = 1
    elif card // RANKS != winning // RANKS:
        row[_DISCARDED + card] = 1
        mark_cards(above(live & suit, card), row, _HIGHER)
        if card // RANKS != JOKER_SUIT:
            for lacked in range(winning // RANKS * RANKS, (winning // RANKS + 1) * RANKS):
                row[_LACKED + lacked] = 1 - count(live) / CARDS
    elif card < winning:
        row[_DUCKED + card] = 1
        mark_cards(below(above(live, card), winning), row, _HIGHER)
    else:
        row[_OVERTOOK + card] = 1
        mark_cards(below(live & suit, winning), row, _DUCKS_MISSED)
        if count(position.trick) == position.players - 1:
            mark_cards(above(live & suit, card), row, _HIGHER)


@kernel
def describe_holder(notes: Floats, position: Position, steps: int, out: Floats) -> None:
    """Describe the seat some steps to the left of the one to move, who sees only its own cards."""
    seat, holder = position.turn, seat_after(position, position.turn, steps)
    is_receiver = steps == position.pass_offset
    is_giver = steps == position.players - position.pass_offset
    for index in range(CLUE_FEATURES):
        out[index] = notes[holder, index] if index < _NOTE_FEATURES else 0
    at = mark_cards(position.hands[seat], out, _NOTE_FEATURES)
    at = mark_cards(unseen(position), out, at)
    at = mark_cards(position.passed[seat] if is_receiver else 0, out, at)
    at = mark_cards(position.passed[holder] if is_giver else 0, out, at)
    at = mark_cards(position.taken[holder] & position.scoring_cards, out, at)
    out[at] = is_receiver
    out[at + 1] = is_giver
    out[at + 2] = position.pass_offset == 0
    out[at + 3] = position.stock_size / 20
    out[at + 4] = count(position.hands[seat]) / 10
    out[at + 5] = count(position.scoring_cards) > 14
    out[at + 6] = not position.gathered & position.moon_cards & ~position.taken[holder]
    out[at + 5 + position.players] = 1


@kernel
def possible_cards(position: Position, steps: int) -> int:
    """Return the cards that the seat some steps to the left could hold."""
    holder = seat_after(position, position.turn, steps)
    elsewhere = 0 if steps == position.pass_offset else position.passed[position.turn]
    return unseen(position) & ~(position.voids[holder] | elsewhere)


@kernel
def hand_size(position: Position, steps: int) -> int:
    """Count the cards of the seat some steps to the left."""
    has_played = steps >= position.players - count(position.trick)
    return count(position.hands[position.turn]) - has_played
