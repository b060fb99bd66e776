"""Worlds: ways the unseen cards could lie, each about as often as the clues suggest."""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.computer.model.bits import CARDS, INDEX, to_cards
from engine.computer.model.kernel import Floats, Integers, kernel
from engine.computer.model.network import Beliefs, layer, trained_beliefs
from engine.computer.model.position import Position, seat_after, seen_from
from engine.computer.model.takers import unseen
from engine.computer.search.clues import (
    CLUE_FEATURES,
    describe_holder,
    hand_size,
    new_notes,
    note_play,
    possible_cards,
)
from engine.rules import MAX_PLAYERS, SeatView

STOCK = MAX_PLAYERS  # in place of a seat
_CLUE_WEIGHT = 0.85  # the clues were learned from computers, and people are less predictable
_SWAPS_PER_CARD = 8


class World(NamedTuple):
    """Each unseen card in a place, which belongs to a seat or to the stock."""

    cards: Integers  # by place
    holders: Integers  # by place
    odds: Floats  # by holder and card; 0 where the card cannot be


def first_world(view: SeatView) -> tuple[Position, World]:
    """Return a seat's position and one world that fits all it has seen."""
    notes = new_notes()
    position = seen_from(view, partial(note_play, notes))
    hidden = _indices(unseen(position))
    odds = np.zeros((STOCK + 1, CARDS), np.float32)
    odds[STOCK, _indices(unseen(position) & ~position.passed[view.seat])] = 1
    holders = [STOCK] * position.stock_size
    for steps in range(1, position.players):
        holder = seat_after(position, view.seat, steps)
        holders += [holder] * hand_size(position, steps)
        possible = _indices(possible_cards(position, steps))
        odds[holder, possible] = _odds(notes, position, steps)[possible]
    cards = _first_arrangement(hidden, holders, odds)
    return position, World(np.array(cards, np.int64), np.array(holders, np.int64), odds)


@kernel
def next_world(world: World) -> None:
    """Move on to another world by Metropolis steps, each rotating two or three cards."""
    cards, holders, odds = world
    places = len(cards)
    for _ in range(_SWAPS_PER_CARD * places):
        a, b = int(np.random.random() * places), int(np.random.random() * places)
        # Voids can leave worlds that no swap of two cards would reach.
        c = int(np.random.random() * places) if np.random.random() < 0.25 else b
        if a in (b, c):
            continue
        before = odds[holders[a], cards[a]] * odds[holders[b], cards[b]]
        after = odds[holders[a], cards[b]] * odds[holders[c], cards[a]]
        if c != b:
            before *= odds[holders[c], cards[c]]
            after *= odds[holders[b], cards[c]]
        if after > before * np.random.random():
            first = cards[a]
            cards[a] = cards[b]
            cards[b] = cards[c]
            cards[c] = first


@kernel
def lay_out(world: World, position: Position) -> None:
    """Fill in the hands and the stock that a seat's position leaves empty."""
    for place in range(len(world.cards)):
        if world.holders[place] == STOCK:
            position.stock[place] = world.cards[place]
        else:
            position.hands[world.holders[place]] |= 1 << world.cards[place]


def log_odds(clues: Floats, beliefs: Beliefs) -> Floats:
    """Return, by card, the log of how much likelier than chance a seat is to hold it."""
    first, second = np.empty_like(beliefs.first_bias), np.empty_like(beliefs.second_bias)
    out = np.empty_like(beliefs.last_bias)
    layer(clues, beliefs.first, beliefs.first_bias, first)
    layer(first, beliefs.second, beliefs.second_bias, second)
    layer(second, beliefs.last, beliefs.last_bias, out)
    layer(clues, beliefs.direct, out, out)
    return out


def _odds(notes: Floats, position: Position, steps: int) -> Floats:
    if position.passing:
        return np.ones(CARDS, np.float32)
    clues = np.empty(CLUE_FEATURES, np.float32)
    describe_holder(notes, position, steps, clues)
    # Hand sizes are fixed, so raising one card's odds also lowers the others'. That counts a
    # clue twice, most of all in a small hand, so the clues are weakened to match.
    size = hand_size(position, steps)
    weight = _CLUE_WEIGHT * size / (size + 0.5)
    odds: Floats = np.exp(weight * log_odds(clues, trained_beliefs()).clip(-6, 6))
    return odds


def _first_arrangement(hidden: list[int], holders: list[int], odds: Floats) -> list[int]:
    """Match cards to places where they could be. The real deal shows that there is a way."""
    is_possible = (odds > 0).tolist()
    placed: dict[int, int] = {}

    def find_place(card: int, tried: set[int]) -> bool:
        places = [place for place, holder in enumerate(holders) if is_possible[holder][card]]
        for place in sorted(places, key=placed.__contains__):
            if place not in tried:
                tried.add(place)
                if place not in placed or find_place(placed[place], tried):
                    placed[place] = card
                    return True
        return False

    for card in hidden:
        find_place(card, set())
    return [placed[place] for place in range(len(holders))]


def _indices(bits: int) -> list[int]:
    return [INDEX[card] for card in to_cards(bits)]
