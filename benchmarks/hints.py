"""Print hints and review items beside their positions, for a reader to grade.

python -m benchmarks.hints --hints 200 --reviews 50 --seed 1
"""

import argparse
import random
import re
from collections.abc import Iterator
from itertools import count, islice

from cogs.features.coach.screens.reasons import better_move, hint_note
from cogs.ui.faces import text_faces
from cogs.ui.setup.options import explanations
from cogs.words import ENGLISH
from engine.computer import Level, choose, prepare
from engine.computer.coach.advice import advise
from engine.computer.coach.facts import why_no_choice
from engine.computer.coach.review import find_mistakes, in_one_go
from engine.computer.players.habits import unseen_cards
from engine.rules import Cards, Game, Rules, SeatView, seat_view, shuffle

_FACES = text_faces(ENGLISH)
_SIZES = (4, 2, 4, 3, 4, 5, 4, 6)
_SWITCHES = [name for name, field in Rules.model_fields.items() if field.default is False]
_POSITIONS_A_DEAL = 4


def deals(rng: random.Random) -> Iterator[list[Game]]:
    """Yield each position of a deal. A beginner has the first seat, and half have variations."""
    for number in count():
        players = _SIZES[number % len(_SIZES)]
        chosen = dict.fromkeys(rng.sample(_SWITCHES, rng.choice([0, 0, 1, 3])), True)
        if players not in (4, 6):
            chosen.pop("partners", None)
        game = Game(players, Rules(**chosen), first_deal=rng.randint(1, 4))
        games = [game.start_deal(shuffle(players, game.rules, rng))]
        while to_move := games[-1].to_move:
            level = Level.NORMAL if to_move[0] else Level.BEGINNER
            move = choose(seat_view(games[-1], to_move[0]), level, rng.getrandbits(31))
            games.append(games[-1].move(to_move[0], move))
        yield games


def hints(rng: random.Random) -> Iterator[tuple[SeatView, str]]:
    for games in deals(rng):
        # The bot plays those out by itself, so nobody can ask.
        asked = [it for it in games[:-1] if not it.deal.leader_takes_the_rest]
        views = [seat_view(it, it.to_move[0]) for it in asked]
        for view in rng.sample([it for it in views if not why_no_choice(it)], _POSITIONS_A_DEAL):
            yield view, hint_note(ENGLISH, _FACES, advise(view, can_search=True))


def review_items(rng: random.Random) -> Iterator[tuple[SeatView, str]]:
    for *_, game in deals(rng):
        decisions = [(1, play) for play in (None, *range(len(game.deal.plays)))]
        found = in_one_go(find_mistakes(game, 0, decisions, can_search=True))
        for mistake, view, reasons in found[:2]:
            better = better_move(ENGLISH, _FACES, mistake.better, mistake.cost, reasons)
            yield view, f"You chose {_shown(mistake.chosen)}. {better}"


def position(view: SeatView) -> Iterator[str]:
    game, steps = view.public, range(view.public.players)
    names = {(view.seat + it) % game.players: f"P{it}" if it else "You" for it in steps}
    yield " ".join([f"{game.players} players.", *explanations(ENGLISH, game.rules)])
    if len(side := game.side(view.seat)) > 1:
        yield "Your side: " + ", ".join(names[it] for it in side)
    if game.trick is None:
        yield f"You pass to {names[game.receiver(view.seat)]}. Hand: {_shown(view.hand)}"
        return
    tricks = (f"{names[it.leader]}: {_shown(it.cards)}" for it in game.tricks)
    yield "Earlier tricks, by leader: " + (" | ".join(tricks) or "none")
    yield "Points: " + ", ".join(f"{name} {game.points[at]}" for at, name in names.items())
    yield f"Unseen: {_shown(unseen_cards(view))}" + f" (stock {game.stock_size})" * bool(
        game.stock_size
    )
    plays = ", ".join(f"{names[at]} {card}" for at, card in game.trick.plays)
    yield f"This trick: {plays or 'you lead'}"
    yield f"Hand: {_shown(view.hand)}. Legal: {_shown(view.legal)}"


def _shown(cards: Cards) -> str:
    return " ".join(map(str, cards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("hints", 200), ("reviews", 50), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    asked = parser.parse_args()
    prepare(Level.HARD)
    for mark, items, many in (("H", hints, asked.hints), ("R", review_items, asked.reviews)):
        for number, (view, words) in enumerate(islice(items(random.Random(asked.seed)), many), 1):
            print(
                f"## {mark}{number}",
                *position(view),
                re.sub("[*\ufe0e]", "", words),
                sep="\n",
                flush=True,
            )


if __name__ == "__main__":
    main()
