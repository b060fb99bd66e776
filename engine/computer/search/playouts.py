"""The search's compiled playouts. Importing this takes a second, or far longer the first time."""

import numba
import numpy as np

from engine.computer.model.bits import lowest
from engine.computer.model.kernel import Integers
from engine.computer.model.network import Policy, trained_policy
from engine.computer.model.policy import Workspace, best_move, finish_trick, new_workspace, play_out
from engine.computer.model.position import (
    RECORD,
    Position,
    Positions,
    make_move,
    moon_points,
    records,
    score,
    shooter,
)
from engine.computer.search.code_cache import cache_directory, mark_filled
from engine.computer.search.ends import Ends
from engine.computer.search.intrinsics import OPTIONS, register_kernels
from engine.computer.search.worlds import World, lay_out, next_world
from engine.rules import MAX_PLAYERS, PASS_SIZE

_WORLDS_SKIPPED = 10  # the first arrangement of a world is far from a typical one
_ROOT, _DEALT, _PLAYED = range(3)


def play_worlds(position: Position, world: World, moves: list[int], worlds: int, seed: int) -> Ends:
    """Play each move out in the same worlds."""
    scores = np.zeros((worlds, len(moves), MAX_PLAYERS), np.int64)
    moons, shooters, taken, trick_won = np.zeros((4, worlds, len(moves)), np.int64)
    _compiled(
        records(position, 3),
        world,
        np.array(moves, np.int64),
        seed,
        trained_policy(),
        new_workspace(),
        scores,
        moons,
        shooters,
        taken,
        trick_won,
    )
    return Ends(scores[:, :, : position.players], moons, shooters, taken, trick_won)


def _play_worlds(
    positions: Positions,
    world: World,
    moves: Integers,
    seed: int,
    policy: Policy,
    work: Workspace,
    scores: Integers,
    moons: Integers,
    shooters: Integers,
    taken: Integers,
    trick_won: Integers,
) -> None:
    np.random.seed(seed)
    seat, dealt, played = positions[_ROOT].turn, positions[_DEALT], positions[_PLAYED]
    for _ in range(_WORLDS_SKIPPED):
        next_world(world)
    for sample in range(len(scores)):
        next_world(world)
        positions[_DEALT] = positions[_ROOT]
        lay_out(world, dealt)
        for other in range(dealt.players):
            if dealt.passing and other != seat:
                dealt.turn = other
                for _ in range(PASS_SIZE):
                    make_move(dealt, best_move(dealt, policy, work))
        dealt.turn = seat
        for index in range(len(moves)):
            positions[_PLAYED] = dealt
            cards = moves[index]
            while cards:
                make_move(played, lowest(cards))
                cards &= cards - 1
            finish_trick(played, policy, work)
            if played.turn == seat:
                trick_won[sample, index] = played.gathered & ~dealt.gathered
            play_out(played, policy, work)
            taken[sample, index] = played.taken[seat]
            moons[sample, index] = moon_points(played)
            shooters[sample, index] = shooter(played)
            for other in range(played.players):
                scores[sample, index, other] = score(played, other)


register_kernels()
_vector, _matrix, _cube = numba.int64[::1], numba.int64[:, ::1], numba.int64[:, :, ::1]
_signature = numba.void(
    numba.from_dtype(RECORD)[::1],
    numba.types.NamedTuple([_vector, _vector, numba.float32[:, ::1]], World),
    _vector,
    numba.int64,
    numba.typeof(trained_policy()),
    numba.typeof(new_workspace()),
    _cube,
    _matrix,
    _matrix,
    _matrix,
    _matrix,
)
_directory = cache_directory()
numba.config.CACHE_DIR = str(_directory or "")
_compiled = numba.njit(_signature, nogil=True, cache=bool(_directory), **OPTIONS)(_play_worlds)
mark_filled()
IS_READY = True  # other threads can see this module while it is still being imported
