"""Many deals under way at once, each waiting at its next real choice."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

from engine.computer.bits import CARDS, count, lowest
from engine.computer.clues import NOTE_FEATURES, note_play
from engine.computer.expert import EXPERT_FEATURES, describe_deal
from engine.computer.features import CARD_FEATURES, describe_card, describe_situation, mark_cards
from engine.computer.kernel import Floats, Integers, kernel
from engine.computer.position import (
    Position,
    Positions,
    distinct_moves,
    is_decided,
    make_move,
    moon_points,
    score,
    seat_after,
    shooter,
)
from engine.computer.stakes import deal_scores, game_costs
from engine.rules import MAX_PLAYERS
from training.expert.device import DEVICE, empty_records, for_each, to_device
from training.tables import Table, hand_out

# The critic is also told every other seat's hand and pass.
CRITIC_FEATURES = EXPERT_FEATURES + 576

# The columns of a deal's row of state. The last three are set when it is decided.
_MOVES, _TURN, _PASSING, _MOON, _SHOOTER, _SCORES = range(6)


class Deals:
    """The same number of deals at each of some tables."""

    def __init__(self, tables: Sequence[Table], per_table: int) -> None:
        self.size = len(tables) * per_table
        self._tables = tables
        self._positions = empty_records(self.size)
        self._notes = torch.zeros(self.size, MAX_PLAYERS, NOTE_FEATURES, device=DEVICE)
        self._state = torch.zeros(self.size, _SCORES + MAX_PLAYERS, dtype=torch.long, device=DEVICE)
        undealt = to_device(np.concatenate([table.undealt() for table in tables]))
        orders = torch.rand(self.size, CARDS, device=DEVICE).argsort()
        _start(self.size, undealt, orders, self._positions, self._notes, self._state)

    def waiting(self) -> Iterator[tuple[Any, int]]:
        """Yield the deals with a choice to make, and 1 if it is a pass, until all are decided."""
        for passing in (1, 0):
            while True:
                has_choice = (self._state[:, _MOVES] != 0) & (self._state[:, _PASSING] == passing)
                if not len(deals := has_choice.nonzero()[:, 0].contiguous()):
                    break
                yield deals, passing

    def seats(self, deals: Any) -> Any:
        return self._state[deals, _TURN]

    def moves(self, deals: Any) -> Any:
        return (self._state[deals, _MOVES, None] >> torch.arange(CARDS, device=DEVICE) & 1).bool()

    def situations(self, deals: Any) -> Any:
        """Return rows of features that hold only the situation, until `complete` fills them."""
        features = torch.zeros(len(deals), CRITIC_FEATURES, device=DEVICE)
        _situations(len(deals), deals, self._positions, features)
        return features

    def cards(self, deals: Any, cards: Any) -> Any:
        features = torch.empty(len(deals), CARD_FEATURES, device=DEVICE)
        _cards(len(deals), deals, cards.contiguous(), self._positions, features)
        return features

    def complete(self, deals: Any, losses: Any, features: Any) -> None:
        _complete(len(deals), deals, self._positions, self._notes, losses, features)

    def play(self, deals: Any, cards: Any) -> None:
        _play(len(deals), deals, cards, self._positions, self._notes, self._state)

    def costs(self) -> Any:
        """Price the decided deals as the search does, by seat, against each seat's average."""
        states = self._state.cpu().numpy().reshape(len(self._tables), -1, _SCORES + MAX_PLAYERS)
        costs = np.zeros((*states.shape[:2], MAX_PLAYERS), np.float32)
        for table, state, out in zip(self._tables, states, costs, strict=True):
            players = len(table.totals)
            added = state[:, _SCORES : _SCORES + players]
            scores = deal_scores(table, added, state[:, _MOON], state[:, _SHOOTER])
            out[:, :players] = game_costs(table, scores, slice(None))
        priced = torch.from_numpy(costs).to(DEVICE)
        return (priced - priced.mean(1, keepdim=True)).flatten(0, 1)


@kernel
def _start_one(
    deal: int,
    undealt: Positions,
    orders: Integers,
    positions: Positions,
    notes: Floats,
    state: Integers,
) -> None:
    positions[deal] = undealt[deal // (len(positions) // len(undealt))]
    hand_out(positions[deal], orders[deal])
    _reach_choice(positions[deal], notes[deal], state[deal])


@kernel
def _play_one(
    row: int, deals: Integers, cards: Integers, positions: Positions, notes: Floats, state: Integers
) -> None:
    deal = deals[row]
    _move(positions[deal], notes[deal], cards[row])
    _reach_choice(positions[deal], notes[deal], state[deal])


@kernel
def _move(position: Position, notes: Floats, card: int) -> None:
    if not position.passing:
        note_play(notes, position, card)
    make_move(position, card)


@kernel
def _reach_choice(position: Position, notes: Floats, state: Integers) -> None:
    while not is_decided(position):
        moves = distinct_moves(position)
        if count(moves) > 1:
            state[_MOVES], state[_TURN], state[_PASSING] = moves, position.turn, position.passing
            return
        _move(position, notes, lowest(moves))
    state[_MOVES], state[_MOON], state[_SHOOTER] = 0, moon_points(position), shooter(position)
    for seat in range(position.players):
        state[_SCORES + seat] = score(position, seat)


@kernel
def _one_situation(row: int, deals: Integers, positions: Positions, out: Floats) -> None:
    describe_situation(positions[deals[row]], out[row])


@kernel
def _one_card(
    row: int, deals: Integers, cards: Integers, positions: Positions, out: Floats
) -> None:
    describe_card(positions[deals[row]], cards[row], out[row])


@kernel
def _complete_one(
    row: int, deals: Integers, positions: Positions, notes: Floats, losses: Floats, out: Floats
) -> None:
    position, at = positions[deals[row]], EXPERT_FEATURES
    describe_deal(position, notes[deals[row]], losses[row], out[row])
    for steps in range(1, position.players):
        other = seat_after(position, position.turn, steps)
        at = mark_cards(position.hands[other], out[row], at)
        at = mark_cards(position.passed[other], out[row], at)


_start, _play, _situations, _cards, _complete = map(
    for_each, (_start_one, _play_one, _one_situation, _one_card, _complete_one)
)
