"""Scenes to draw, taken from seeded games."""

import random
from dataclasses import replace
from functools import cache

from cogs.art import ResultScene, Sitter, TableScene
from cogs.art.scene import ReplayScene
from engine.rules import PASS_SIZE, DealResult, Game, Rules, Trick, public_view, shuffle

NAMES = ("Ada", "Ben", "Cyrus", "Dolores", "Eve", "Finn")
STANDARD = Rules()
PARTNERS = Rules(partners=True)


def sitters(players):
    return tuple(Sitter(name, name.lower()) for name in NAMES[:players])


@cache
def positions(players, rules=STANDARD, seed=1):
    """Every position of one deal played at random, from before the pass to after the last card."""
    rng = random.Random(seed)
    games = [Game(players, rules).start_deal(shuffle(players, rules, rng))]
    while (game := games[-1]).to_move:
        seat, deal = game.to_move[0], game.deal
        choices, number = (deal.hands[seat], PASS_SIZE) if deal.to_pass else (deal.legal_cards(), 1)
        games.append(game.move(seat, rng.sample(choices, number)))
    return games


def passing(players, passed=0, **changes):
    view = public_view(positions(players)[passed])
    return TableScene(sitters(players), view._replace(**changes))


def playing(players, tricks=0, played=0, **changes):
    view = public_view(positions(players)[players + tricks * players + played])
    return TableScene(sitters(players), view._replace(**changes))


def replaying(players, step=0, rules=STANDARD, **changes):
    """The step of a replay after that many tricks. Step 0 is before the pass."""
    games = positions(players, rules)
    before, after = games[players * step], games[players * (step + 1) if step else 0]
    passes = () if step else games[-1].deal.passes
    view = public_view(after)._replace(**changes)
    return ReplayScene(sitters(players), view, before.deal.hands, passes)


def deal_result(scores, shooter=None):
    return DealResult(tuple(scores), shooter, Trick(len(scores), 0), tricks_after=0)


def moon(players, shooter):
    return deal_result([0 if seat == shooter else 26 for seat in range(players)], shooter)


def random_results(players, deals, seed=1):
    rng = random.Random(seed)
    results = []
    for _ in range(deals):
        takers = rng.choices(range(players), k=5)
        scores = [0] * players
        for seat, points in zip(takers, (13, 4, 4, 3, 2), strict=True):
            scores[seat] += points
        results.append(deal_result(scores))
    return results


def finished(results, places=None):
    totals = tuple(map(sum, zip(*(result.scores for result in results), strict=True)))
    players = len(totals)
    last = public_view(positions(players)[-1])
    view = last._replace(results=tuple(results), totals=totals, is_over=True)
    by_total = tuple(1 + sum(other < total for other in totals) for total in totals)
    return ResultScene(sitters(players), view, places or by_total)


def finished_with_partners(results):
    """Turn results by side into a game of twice as many seats."""
    scene = finished([result._replace(scores=result.scores * 2) for result in results])
    ranked = sorted(set(scene.game.totals))
    places = tuple(1 + ranked.index(total) for total in scene.game.totals)
    return replace(scene, game=scene.game._replace(rules=PARTNERS), places=places)


def with_sun(scene):
    return replace(scene, game=scene.game._replace(was_sun=True))


def crowded(scene):
    """Give a scene the widest names there can be, with every kind of mark beside them."""
    wide = tuple(
        Sitter("W" * 31 + str(seat), "w", is_computer=seat % 3 == 1, is_away=seat % 3 == 2)
        for seat in range(len(scene.sitters))
    )
    return replace(scene, sitters=wide)
