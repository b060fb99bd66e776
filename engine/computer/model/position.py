"""A deal in a form that is quick to play out. Tests hold it to `engine.rules`."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields

import numpy as np
from numpy.typing import NDArray

from engine.computer.model.bits import (
    CARDS,
    HEARTS,
    INDEX,
    JOKER_SUIT,
    JOKERS,
    NONE,
    QUEEN,
    RANKS,
    above,
    count,
    lowest,
    to_bits,
    whole_suit,
)
from engine.computer.model.kernel import kernel
from engine.computer.model.stakes import Standing, game_weight, luck_to_come
from engine.rules import (
    ALL_CARDS,
    MAX_DEALS,
    MAX_PLAYERS,
    PASS_SIZE,
    Direction,
    IllegalError,
    Rules,
    SeatView,
    card_values,
    deck,
    moon_cards,
    moon_worth,
)
from engine.rules.scoring import penalty_cards

_MAX_STOCK = 28
_OUT_OF_REACH = 1_000_000  # as a target


def _zeros(length: int) -> Callable[[], list[int]]:
    return lambda: [0] * length


@dataclass(slots=True)
class Position:
    """A deal under way. Compiled kernels get a NumPy record with the same fields."""

    players: int = 0
    sides: int = 0  # as many as the players, or half as many with partners
    deck: int = 0
    scoring_cards: int = 0
    moon_cards: int = 0
    moon_worth: int = 0
    has_sun: int = 0
    barred_from_first_trick: int = 0
    breaks_hearts: int = 0
    pass_offset: int = 0
    values: list[int] = field(default_factory=_zeros(CARDS))

    totals: list[int] = field(default_factory=_zeros(MAX_PLAYERS))  # before this deal
    target: int = _OUT_OF_REACH  # a total that makes this deal the last
    moon_adds: int = 1  # always, even when that loses its shooter the game
    game_percent: int = 0  # how far winning the game outweighs saving points
    luck_to_come: int = 1  # points

    hands: list[int] = field(default_factory=_zeros(MAX_PLAYERS))
    passed: list[int] = field(default_factory=_zeros(MAX_PLAYERS))
    # Partners both have their side's cards and points.
    taken: list[int] = field(default_factory=_zeros(MAX_PLAYERS))
    points: list[int] = field(default_factory=_zeros(MAX_PLAYERS))
    # The cards of every suit that a seat is known to lack.
    voids: list[int] = field(default_factory=_zeros(MAX_PLAYERS))
    stock: list[int] = field(default_factory=_zeros(_MAX_STOCK))  # drawn from the end
    stock_size: int = 0
    passing: int = 0
    turn: int = 0
    gathered: int = 0  # the cards of finished tricks

    trick: int = 0
    trick_points: int = 0
    winning_card: int = NONE
    winning_seat: int = NONE


Positions = NDArray[np.void]
RECORD = np.dtype(
    [(name, np.int64, np.shape(value)) for name, value in asdict(Position()).items()], align=True
)


def records(position: Position, copies: int = 1) -> Positions:
    row = tuple(getattr(position, each.name) for each in fields(Position))
    return np.repeat(np.array([row], RECORD), copies)


def undealt(players: int, rules: Rules, direction: Direction) -> Position:
    values = card_values(rules)
    return Position(
        players=players,
        sides=players // len(rules.side(0, players)),
        deck=to_bits(deck(players, rules)),
        scoring_cards=to_bits(values),
        moon_cards=to_bits(moon_cards(rules)),
        moon_worth=moon_worth(rules),
        has_sun=int(rules.sun),
        barred_from_first_trick=0 if rules.first_trick_points else to_bits(penalty_cards(rules)),
        breaks_hearts=HEARTS | 1 << QUEEN if rules.queen_breaks_hearts else HEARTS,
        pass_offset=direction.offset(players),
        values=[values.get(card, 0) for card in ALL_CARDS],
        passing=int(direction is not Direction.HOLD),
    )


def set_standing(position: Position, standing: Standing) -> None:
    rules = standing.rules
    position.totals[: position.players] = standing.totals
    if standing.deal_number >= (rules.deals or MAX_DEALS):
        position.target = -_OUT_OF_REACH
    elif rules.deals is None:
        position.target = rules.target
    position.moon_adds = int(rules.moon == "add")
    position.game_percent = round(100 * game_weight(standing))
    position.luck_to_come = round(luck_to_come(standing))


def seen_from(view: SeatView, watch: Callable[[Position, int], None] | None = None) -> Position:
    """Return the position of a seat that is to move, with the other hands empty.

    `watch` is shown each card so far, just before it is played.
    """
    if not view.must_pass and not view.legal:
        raise IllegalError("It is not your turn.")
    public = view.public
    position = undealt(public.players, public.rules, public.direction)
    position.passing = int(view.must_pass)
    set_standing(position, public)
    tricks = (*public.tricks, public.trick) if public.trick else ()
    position.stock_size = public.stock_size + 2 * len(view.drawn)  # as dealt
    for trick in tricks:
        position.turn = trick.leader
        for card in trick.cards:
            if watch:
                watch(position, INDEX[card])
            make_move(position, INDEX[card])
    position.hands = [0] * MAX_PLAYERS
    position.hands[view.seat] = to_bits(view.hand)
    position.passed[public.giver(view.seat)] = to_bits(view.received)
    position.passed[view.seat] = to_bits(view.passed)
    position.turn = view.seat
    return position


@kernel
def legal_moves(position: Position) -> int:
    """Return the cards that may be played, or added to the pass, which goes a card at a time."""
    hand = position.hands[position.turn]
    if position.passing:
        return hand
    if not position.trick:
        if not position.gathered:
            return hand & -hand
        hand = restrict_if_possible(hand, ~JOKERS)
        return (
            hand
            if position.gathered & position.breaks_hearts
            else restrict_if_possible(hand, ~HEARTS)
        )
    if position.winning_card != NONE:
        led = whole_suit(position.winning_card // RANKS)
        if hand & led:
            hand &= led | JOKERS
    return (
        hand if position.gathered else restrict_if_possible(hand, ~position.barred_from_first_trick)
    )


@kernel
def distinct_moves(position: Position) -> int:
    """Return the legal moves, keeping only the highest of cards that are as good as each other."""
    legal = legal_moves(position)
    live = position.deck & ~position.gathered
    distinct = rest = legal
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        higher = above(live, card) & whole_suit(card // RANKS)
        if higher & -higher & legal and score_alike(position, card, lowest(higher)):
            distinct ^= 1 << card
    return distinct


@kernel
def score_alike(position: Position, card: int, other: int) -> bool:
    needed = position.moon_cards
    is_needed_alike = needed >> card & 1 == needed >> other & 1
    return is_needed_alike and position.values[card] == position.values[other]


@kernel
def make_move(position: Position, card: int) -> None:
    seat = position.turn
    position.hands[seat] &= ~(1 << card)
    if position.passing:
        position.passed[seat] |= 1 << card
        if count(position.passed[seat]) == PASS_SIZE:
            _finish_pass(position)
        return
    suit, winning = card // RANKS, position.winning_card
    if not position.trick:
        position.winning_seat = seat
        position.voids[seat] |= _voids_shown_by_lead(position, card)
    if suit != JOKER_SUIT:
        if winning == NONE or (suit == winning // RANKS and card > winning):
            position.winning_card, position.winning_seat = card, seat
        elif suit != winning // RANKS:
            position.voids[seat] |= whole_suit(winning // RANKS)
    position.trick |= 1 << card
    position.trick_points += position.values[card]
    position.turn = seat_after(position, seat, 1)
    if count(position.trick) == position.players:
        _gather(position)


@kernel
def open_play(position: Position) -> None:
    held = 0
    for seat in range(position.players):
        held |= position.hands[seat]
    for seat in range(position.players):
        if position.hands[seat] & held & -held:
            position.turn = seat
    position.passing = 0


@kernel
def seat_after(position: Position, seat: int, steps: int) -> int:
    seat += steps
    return seat - position.players if seat >= position.players else seat


@kernel
def same_side(position: Position, seat: int, other: int) -> bool:
    return seat % position.sides == other % position.sides


@kernel
def is_decided(position: Position) -> bool:
    if position.scoring_cards & ~position.gathered:
        return False
    return position.gathered == position.deck or not is_sun(position)


@kernel
def shooter(position: Position) -> int:
    """Return the seat that has shot the moon, or the first of the side that has."""
    for seat in range(position.sides):
        if not position.moon_cards & ~position.taken[seat]:
            return seat
    return NONE


@kernel
def is_sun(position: Position) -> bool:
    """Say whether the sun is played for, and a moon's shooter has every trick so far."""
    seat = shooter(position) if position.has_sun else NONE
    return seat != NONE and position.taken[seat] == position.gathered


@kernel
def moon_points(position: Position) -> int:
    """Return what a decided deal's moon or sun is worth, or 0 if there is none."""
    if shooter(position) == NONE:
        return 0
    return position.moon_worth * (2 if is_sun(position) else 1)


@kernel
def score(position: Position, seat: int) -> int:
    """Score a decided deal for a seat, with a moon added to the others."""
    if seat % position.sides == shooter(position):
        return position.points[seat] - position.moon_worth
    return position.points[seat] + moon_points(position)


@kernel
def restrict_if_possible(cards: int, allowed: int) -> int:
    return cards & allowed or cards


@kernel
def _voids_shown_by_lead(position: Position, card: int) -> int:
    """Return the suits that a seat must lack for its lead to be legal."""
    if JOKERS >> card & 1:
        return position.deck & ~JOKERS
    if HEARTS >> card & 1 and not position.gathered & position.breaks_hearts:
        return position.deck & ~(HEARTS | JOKERS)
    return 0


@kernel
def _finish_pass(position: Position) -> None:
    for seat in range(position.players):
        if count(position.passed[seat]) < PASS_SIZE:
            position.turn = seat
            return
    for seat in range(position.players):
        position.hands[seat_after(position, seat, position.pass_offset)] |= position.passed[seat]
    open_play(position)


@kernel
def _gather(position: Position) -> None:
    winner = position.winning_seat
    for seat in range(winner % position.sides, position.players, position.sides):
        position.taken[seat] |= position.trick
        position.points[seat] += position.trick_points
    position.gathered |= position.trick
    position.trick = position.trick_points = 0
    position.winning_card = position.winning_seat = NONE
    position.turn = winner
    if position.stock_size:
        for seat in (winner, 1 - winner):
            position.stock_size -= 1
            position.hands[seat] |= 1 << position.stock[position.stock_size]
            position.voids[seat] = 0
