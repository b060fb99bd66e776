"""`hearts advise`: print a computer player's choice for each game record."""

import argparse
import sys
from functools import partial
from typing import Any

from bot.cli.record_pipe import answer_records
from engine.computer import Level, choose
from engine.computer.search.warm_up import load_search
from engine.rules import Game, IllegalError, seat_view


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="game records, one a line; - reads stdin")
    parser.add_argument(
        "--level",
        choices=[level.value for level in Level],
        default=Level.NORMAL.value,
        help="who to ask (default: %(default)s)",
    )
    parser.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="for beginner and hard (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    level = Level(arguments.level)
    if level == Level.HARD and (trouble := load_search()):
        print(f"hard answers as normal here, because {trouble}.", file=sys.stderr)
        level = Level.NORMAL
    return answer_records(arguments.file, partial(_advise, level, arguments.seed))


def _advise(level: Level, seed: int, game: Game) -> dict[str, Any]:
    if not game.to_move:
        why = "the game is over" if game.is_over else "the next deal has not been dealt"
        raise IllegalError(f"No move is due: {why}.")
    seat = game.to_move[0]
    chosen = choose(seat_view(game, seat), level, seed)
    return {"seat": seat, "cards": [card.code for card in chosen]}
