"""Seeded games and drawn positions for the computer players' tests."""

import random

from engine.computer.model.bits import to_cards
from engine.computer.model.network import trained_policy
from engine.computer.model.policy import best_move, new_workspace
from engine.computer.model.position import seen_from
from engine.rules import (
    PASS_SIZE,
    Game,
    Layout,
    Rules,
    cards,
    deck,
    seat_view,
    shuffle,
)
from engine.rules.options import PARTNERS_SIZES

SIZES = (2, 3, 4, 5, 6)
SWITCHES = [name for name, field in Rules.model_fields.items() if field.annotation is bool]


def random_rules(rng, players=None):
    """Draw any options, and partners only for a table size that allows them."""
    rules = Rules(
        joker_points=rng.randint(-10, 10),
        moon=rng.choice(["add", "subtract", "best"]),
        **{name: rng.random() < 0.5 for name in SWITCHES},
    )
    return rules if players in PARTNERS_SIZES else rules.changed(partners=False)


def random_move(view, rng):
    return tuple(rng.sample(view.hand, PASS_SIZE)) if view.must_pass else (rng.choice(view.legal),)


def network_alone(view, rng=None):
    """Play as the seats in a playout do."""
    return to_cards(1 << best_move(seen_from(view), trained_policy(), new_workspace()))


def play_deal(game, rng, player=random_move):
    """Deal, and return the game before each move and after the last."""
    games = [game.start_deal(shuffle(game.players, game.rules, rng))]
    while games[-1].to_move:
        view = mover(games[-1])
        games.append(games[-1].move(view.seat, player(view, rng)))
    return games


def mover(game):
    return seat_view(game, game.to_move[0])


def choices(games):
    """Keep the positions in which there is a choice."""
    return [game for game in games if game.to_move and len(game.deal.legal_cards()) != 1]


def position(*hands, plays="", before=None, **options):
    """Deal four hands with no pass, filling each up from the cards left, and play some cards."""
    game = before or Game(4, Rules(passing=False).changed(**options))
    named = [cards(hand) for hand in hands]
    rest = [card for card in deck(4, game.rules) if not any(card in hand for hand in named)]
    filled = [(*hand, *(rest.pop() for _ in range(13 - len(hand)))) for hand in named]
    game = game.start_deal(Layout(tuple(filled)))
    for card in cards(plays):
        game = game.play(card)
    return game


def queen_can_be_dropped():
    """Seat 2 has Q♠ and 4♠, and the ace has been played."""
    return position(
        "2C 3S 5S 6S 2D 3D 4D 2H 3H 4H 5C 6C 7C",
        "AC AS 7S 8S 5D 6D 7D 5H 6H 7H 8C 9C TC",
        "3C QS 4S 8D 9D TD 8H 9H TH JC QC JD JH",
        "4C 2S 9S TS JS KS QD KD AD QH KH AH KC",
        plays="2C AC 3C 4C AS",
    )


def seeded(*parts):
    return random.Random(str(parts))
