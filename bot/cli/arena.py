"""`hearts arena`: play computer players against each other on duplicate deals or games."""

import argparse
import json
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from typing import TypeVar

from pydantic import ValidationError
from tqdm import tqdm

from bot.cli.arena_players import BUILT_IN, ProgramError, open_player
from bot.cli.arena_report import print_games_report, print_report
from engine.computer import Level
from engine.computer.players.duplicate import play_duplicate, play_duplicate_games
from engine.computer.search.warm_up import load_search
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Game, Rules, RulesError

_T = TypeVar("_T")

_RULE_NAMES = list(Rules.model_fields)
_GAME_LENGTHS = {"target", "deals"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sides = f"{', '.join(BUILT_IN)}, or in quotes a command that answers like `hearts advise -`"
    add = parser.add_argument
    add("first", nargs="?", default="normal", help=f"{sides} (default: normal)")
    add("second", nargs="?", default="easy", help="likewise (default: easy)")
    length = parser.add_mutually_exclusive_group().add_argument
    length(
        "--deals", type=_count, default=200, metavar="N", help="each played twice (default: 200)"
    )
    length("--games", type=_count, metavar="N", help="play whole games instead, each twice")
    add("--players", type=int, default=4, choices=range(MIN_PLAYERS, MAX_PLAYERS + 1))
    add(
        "--rule",
        type=_rule,
        action="append",
        default=[],
        metavar="NAME[=VALUE]",
        help=f"as in omnibus or passing=false; may be repeated. Names: {', '.join(_RULE_NAMES)}",
    )
    add("--seed", type=int, default=0, metavar="N", help="picks the deals (default: 0)")
    add(
        "--timeout",
        type=_seconds,
        default=120,
        metavar="SECONDS",
        help="how long an outside program may take over a move (default: 120)",
    )


def run(arguments: argparse.Namespace) -> int:
    rules = Rules(**dict(arguments.rule))
    try:
        Game(arguments.players, rules)
    except RulesError as error:
        print(error, file=sys.stderr)
        return 2
    if not arguments.games and _GAME_LENGTHS & rules.model_fields_set:
        print("The rules `target` and `deals` end a game, so they need --games.", file=sys.stderr)
        return 2
    if Level.HARD in (arguments.first, arguments.second) and (trouble := load_search()):
        print(f"hard cannot be measured here, because {trouble}.", file=sys.stderr)
        return 2
    try:
        with ExitStack() as stack:
            first, second = (
                stack.enter_context(closing(open_player(name, arguments.seed, arguments.timeout)))
                for name in (arguments.first, arguments.second)
            )
            match = ((first, second), arguments.players, rules, arguments.seed)
            if arguments.games:
                pairs = _with_progress(play_duplicate_games(*match), arguments.games, "game")
            else:
                outcomes = _with_progress(play_duplicate(*match), arguments.deals, "deal")
    except ProgramError as error:
        print(error, file=sys.stderr)
        return 1
    if arguments.games:
        print_games_report((first, second), pairs, arguments.players, rules)
    else:
        print_report((first, second), outcomes, arguments.players, rules)
    return 0


def _with_progress(played: Iterator[_T], count: int, unit: str) -> list[_T]:
    with tqdm(islice(played, count), total=count, unit=unit) as bar:
        return list(bar)


def _count(text: str) -> int:
    if not text.isdecimal() or not 2 <= int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError("a standard error takes a whole number, from 2")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= threading.TIMEOUT_MAX:
            return float(text)
    raise argparse.ArgumentTypeError("give a number of seconds above 0")


def _rule(text: str) -> tuple[str, object]:
    name, _, written = text.partition("=")
    if name not in _RULE_NAMES:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(_RULE_NAMES)}")
    value: object = written
    with suppress(ValueError):
        value = json.loads(written or "true")
    try:
        Rules().changed(**{name: value})
    except ValidationError as error:
        raise argparse.ArgumentTypeError(f"{name}: {error.errors()[0]['msg']}") from None
    return name, value
