"""Measure the CPU time and file size of each kind of picture: `python benchmarks/drawing.py`."""

import random
import time
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import mean

from cogs.art import RatingScene, ResultScene, Scene, Sitter, TableScene, draw
from cogs.art.scene import ReplayScene
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, PASS_SIZE, Game, Rules, public_view, shuffle

SAMPLES = 60
ROW = "{:<38}{:>9}{:>9}{:>9}{:>9}"


def strangers(players: int, rng: random.Random) -> tuple[Sitter, ...]:
    """Invent names that no cache has seen, some too long for a plate."""
    names = ("".join(rng.choices("aeioulmnrst", k=rng.randint(3, 16))) for _ in range(players))
    return tuple(Sitter(name.title(), name) for name in names)


def random_game(players: int, rules: Rules, rng: random.Random) -> Iterator[Game]:
    """Yield every position of a game played at random."""
    game = Game(players, rules)
    while not game.is_over:
        if game.needs_deal:
            game = game.start_deal(shuffle(players, rules, rng))
        elif game.deal.to_pass:
            seat = game.deal.to_pass[0]
            game = game.pass_cards(seat, rng.sample(game.deal.hands[seat], PASS_SIZE))
        else:
            game = game.play(rng.choice(game.deal.legal_cards()))
        yield game


def result_scene(game: Game, sitters: tuple[Sitter, ...]) -> ResultScene:
    places = tuple(1 + sum(other < total for other in game.totals) for total in game.totals)
    return ResultScene(sitters, public_view(game), places)


def replay_scenes(games: Sequence[Game], sitters: tuple[Sitter, ...]) -> list[ReplayScene]:
    """List the steps of a game's first deal: the pass, then each trick."""
    players, dealt = len(sitters), games[0]
    passes = tuple(given or () for given in games[players].deal.passes)
    between_tricks = games[players::players][: public_view(dealt).tricks_per_deal + 1]
    return [ReplayScene(sitters, public_view(dealt), dealt.deal.hands, passes)] + [
        ReplayScene(sitters, public_view(after), before.deal.hands, ())
        for before, after in pairwise(between_tricks)
    ]


def report(kind: str, scenes: Sequence[Scene]) -> None:
    times, sizes = [], []
    for scene in scenes:
        start = time.process_time()
        sizes.append(len(draw(scene)) / 1000)
        times.append((time.process_time() - start) * 1000)
    figures = (mean(times), max(times), mean(sizes), max(sizes))
    print(ROW.format(kind, *(f"{figure:.1f}" for figure in figures)))


def main() -> None:
    rng = random.Random(1)
    print(ROW.format("Picture", "mean ms", "most ms", "mean KB", "most KB"))
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        games = list(random_game(players, Rules(), rng))
        views = [public_view(game) for game in rng.sample(games[:-1], SAMPLES)]
        sitters = strangers(players, rng)
        if players == MIN_PLAYERS:
            report("the first of the process", [TableScene(sitters, views[0])])
        boards = [TableScene(sitters, view) for view in views]
        for board in boards:  # a bot that has been up a while has every card and score cached
            draw(board)
        report(f"board, {players} players", boards)
        report(
            f"board, {players} players, all names new",
            [TableScene(strangers(players, rng), view) for view in views[:10]],
        )
        report(f"result, {players} players", [result_scene(games[-1], sitters)] * 5)
        report(f"replay, {players} players", replay_scenes(games, sitters))
    for deals in (1, 50):
        *_, game = random_game(MAX_PLAYERS, Rules(deals=deals), rng)
        report(f"result, 6 players, {deals}-deal game", [result_scene(game, sitters)] * 5)
    for rated in (10, 400):
        ratings = tuple(accumulate((rng.gauss(0, 12) for _ in range(rated)), initial=1000.0))
        report(f"rating, {rated} games", [RatingScene(sitters[0], ratings)] * 5)


if __name__ == "__main__":
    main()
