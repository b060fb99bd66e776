"""Train the belief network: watch the policy play, and guess who holds each unseen card."""

import random
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numba import njit
from tqdm import tqdm

from engine.computer.model.bits import CARDS, count, lowest
from engine.computer.model.kernel import Floats, Integers, kernel
from engine.computer.model.network import Policy, read_weights, trained_policy
from engine.computer.model.policy import Workspace, new_workspace, rate_moves
from engine.computer.model.position import (
    RECORD,
    Position,
    Positions,
    is_decided,
    legal_moves,
    make_move,
    seat_after,
)
from engine.computer.model.takers import unseen
from engine.computer.search.clues import (
    CLUE_FEATURES,
    describe_holder,
    hand_size,
    new_notes,
    note_play,
    possible_cards,
)
from engine.computer.search.intrinsics import register_kernels
from training.learner import Learner, Weights, random_matrix
from training.self_play import tempting_move
from training.tables import deal_cards, random_table

_UNITS = 128
_ROUND = 32_768
_MEMORY = 8 * _ROUND
_BATCH = 512
_TABLES = 4000
_WATCHED_SHARE = 0.15  # of plays; positions from one deal teach much the same thing
_CARELESSNESS = (0.05, 0.15, 0.4, 1.0)  # in points: the range of players to expect


class _Examples(NamedTuple):
    """One row for each other seat in a position."""

    clues: Floats
    chances: Floats  # that it holds each card, going only by voids and the sizes of hands
    held: Floats


def train_beliefs(out: Path, start: Path | None, examples: int, rate: float, seed: int) -> None:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    tables = np.concatenate([random_table(rng).undealt() for _ in range(_TABLES)])
    stored = read_weights(start) if start else {}
    weights = {name: torch.tensor(array) for name, array in stored.items()} or _new_weights()
    learner = Learner(weights, _loss, _MEMORY)
    rounds = -(-examples // _ROUND)
    for number in (bar := tqdm(range(rounds), unit="round")):
        sizes = CLUE_FEATURES, CARDS, CARDS
        watched = _Examples(*(np.zeros((_ROUND, size), np.float32) for size in sizes))
        work, notes = new_workspace(), new_notes()
        _watch(watched, tables, trained_policy(), work, notes, seed * rounds + number)
        learner.remember(watched)
        loss = learner.study(_ROUND // _BATCH, _BATCH, rate * max(1 - number / rounds, 0.02))
        bar.set_postfix(loss=f"{loss:.4f}")
    np.savez(out, **{name: tensor.numpy() for name, tensor in learner.average.items()})


def _new_weights() -> Weights:
    return {
        "first": random_matrix(CLUE_FEATURES, _UNITS),
        "first_bias": torch.zeros(_UNITS),
        "second": random_matrix(_UNITS, _UNITS),
        "second_bias": torch.zeros(_UNITS),
        "last": random_matrix(_UNITS, CARDS) / 4,
        "direct": torch.zeros(CLUE_FEATURES, CARDS),
        "last_bias": torch.zeros(CARDS),
    }


def _loss(weights: Weights, clues: Any, chances: Any, held: Any) -> Any:
    """Mirror `log_odds`, which shift the odds that plain chance gives."""
    first = torch.addmm(weights["first_bias"], clues, weights["first"]).relu()
    second = torch.addmm(weights["second_bias"], first, weights["second"]).relu()
    log_odds = (
        torch.addmm(weights["last_bias"], second, weights["last"]) + clues @ weights["direct"]
    )
    in_doubt = ((chances > 0) & (chances < 1)).float()
    losses = torch.nn.functional.binary_cross_entropy_with_logits(
        log_odds + chances.logit(1e-3), held, weight=in_doubt, reduction="sum"
    )
    return losses / in_doubt.sum()


@kernel
def _record(examples: _Examples, row: int, notes: Floats, position: Position, steps: int) -> None:
    describe_holder(notes, position, steps, examples.clues[row])
    hand = position.hands[seat_after(position, position.turn, steps)]
    cards = possible_cards(position, steps) & ~position.passed[position.turn]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        places = position.stock_size
        for other in range(1, position.players):
            places += _free_places(position, other) * (possible_cards(position, other) >> card & 1)
        examples.chances[row, card] = _free_places(position, steps) / places
        examples.held[row, card] = hand >> card & 1


@kernel
def _free_places(position: Position, steps: int) -> int:
    known = position.passed[position.turn] & unseen(position)
    return hand_size(position, steps) - count(known) * (steps == position.pass_offset)


def _watch_deals(
    examples: _Examples,
    tables: Positions,
    policy: Policy,
    work: Workspace,
    notes: Floats,
    seed: int,
) -> None:
    np.random.seed(seed)
    live = np.empty(1, RECORD)
    pile: Integers = np.zeros(CARDS, np.int64)
    position, row = live[0], 0
    while row < len(examples.clues):
        live[0] = tables[np.random.randint(len(tables))]
        deal_cards(position, pile)
        notes.fill(0)
        style = np.random.randint(len(_CARELESSNESS))
        while not is_decided(position):
            card, moves = lowest(legal_moves(position)), legal_moves(position)
            if count(moves) > 1:
                rate_moves(position, moves, policy, work)
                carelessness = _CARELESSNESS[(style + position.turn) % len(_CARELESSNESS)]
                card = tempting_move(moves, work.costs, carelessness)
            if not position.passing:
                if np.random.random() < _WATCHED_SHARE:
                    for steps in range(1, min(position.players, 1 + len(examples.clues) - row)):
                        _record(examples, row, notes, position, steps)
                        row += 1
                note_play(notes, position, card)
            make_move(position, card)


register_kernels()
_watch = njit(_watch_deals)
