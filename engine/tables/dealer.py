"""Where a table's cards come from."""

import random
import secrets
from collections.abc import Callable

from engine.rules import Game, Layout, shuffle

Dealer = Callable[[Game], Layout]  # gives the cards of a game's next deal


def shuffler() -> Dealer:
    """Make a dealer that is pure, yet unpredictable: its seed is secret and never stored."""
    seed = secrets.token_bytes()
    return lambda game: shuffle(
        game.players, game.rules, random.Random(seed + bytes([len(game.deals)]))
    )
