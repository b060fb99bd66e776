"""Par: a computer plays the first seat of a challenge's deal, against its usual opponents."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.computer.players.levels import Level, choose
from engine.rules.game import Game
from engine.rules.view import seat_view

SEAT, OPPONENTS = 0, Level.NORMAL
_COMPUTER = Path(__file__).parents[1]


class Par(NamedTuple):
    level: Level  # `hard`, unless the search could not be had
    game: Game


def play_on(game: Game, level: Level, seed: int) -> Game:
    """Make a move as a table would, so that the same choices lead to the same play."""
    deal, seat = game.deal, min(game.to_move, key=lambda it: it == SEAT)
    if not deal.to_pass and (deal.is_decided or deal.leader_takes_the_rest):
        while game.to_move:
            game = game.play(game.deal.legal_cards()[0])
        return game
    view = seat_view(game.with_no_end_in_sight(), seat)
    return game.move(seat, choose(view, level if seat == SEAT else OPPONENTS, seed))


@cache
def opponents_digest() -> str:
    """Return a text that changes whenever the opponents' answers might."""
    files = [*sorted(_COMPUTER.glob("model/*.py")), _COMPUTER / "weights" / "policy.npz"]
    return hashlib.sha256(b"".join(it.read_bytes() for it in files)).hexdigest()[:16]
