"""The search's compiled playouts. Importing this takes a second, or far longer the first time."""

import numba
import numpy as np

from engine.computer.bits import lowest
from engine.computer.code_cache import cache_directory, mark_filled
from engine.computer.intrinsics import OPTIONS, register_kernels
from engine.computer.kernel import Integers
from engine.computer.network import Policy, trained_policy
from engine.computer.policy import Workspace, best_move, finish_trick, new_workspace, play_out
from engine.computer.position import RECORD, Position, Positions, make_move, records, shooter
from engine.computer.search import Ends
from engine.computer.worlds import World, lay_out, next_world
from engine.rules import MAX_PLAYERS, PASS_SIZE

_WORLDS_SKIPPED = 10  # the first arrangement of a world is far from a typical one
_ROOT, _DEALT, _PLAYED = range(3)


def play_worlds(position: Position, world: World, moves: list[int], worlds: int, seed: int) -> Ends:
    """Play each move out in the same worlds."""
    points = np.zeros((worlds, len(moves), MAX_PLAYERS), np.int64)
    shooters, taken, taken_after_trick = np.zeros((3, worlds, len(moves)), np.int64)
    _compiled(
        records(position, 3),
        world,
        np.array(moves, np.int64),
        seed,
        trained_policy(),
        new_workspace(),
        points,
        shooters,
        taken,
        taken_after_trick,
    )
    return Ends(points[:, :, : position.players], shooters, taken, taken_after_trick)


def _play_worlds(
    positions: Positions,
    world: World,
    moves: Integers,
    seed: int,
    policy: Policy,
    work: Workspace,
    points: Integers,
    shooters: Integers,
    taken: Integers,
    taken_after_trick: Integers,
) -> None:
    np.random.seed(seed)
    seat, dealt, played = positions[_ROOT].turn, positions[_DEALT], positions[_PLAYED]
    for _ in range(_WORLDS_SKIPPED):
        next_world(world)
    for sample in range(len(points)):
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
            taken_after_trick[sample, index] = played.taken[seat]
            play_out(played, policy, work)
            taken[sample, index] = played.taken[seat]
            shooters[sample, index] = shooter(played)
            for other in range(played.players):
                points[sample, index, other] = played.points[other]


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
)
_directory = cache_directory()
numba.config.CACHE_DIR = str(_directory or "")
_compiled = numba.njit(_signature, nogil=True, cache=bool(_directory), **OPTIONS)(_play_worlds)
mark_filled()
IS_READY = True  # other threads can see this module while it is still being imported
