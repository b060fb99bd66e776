"""`hearts arena`: play computer players against each other on duplicate deals."""

import argparse
import json
import os
import queue
import random
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from itertools import islice

from pydantic import BaseModel, ValidationError
from tqdm import tqdm

from bot.output import say
from engine.computer import Level, choose, prepare
from engine.computer.duplicate import Estimate, Outcome, play_duplicate
from engine.computer.warm_up import load_search
from engine.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    PASS_SIZE,
    Cards,
    Game,
    Rules,
    RulesError,
    card,
    seat_view,
    write_record,
)

_RANDOM = "random"
_BUILT_IN = (_RANDOM, *(level.value for level in Level))
_RULE_NAMES = [name for name in Rules.model_fields if name not in ("target", "deals")]
_LONGEST_ANSWER = 10_000
_SECONDS_TO_EXIT = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sides = f"{', '.join(_BUILT_IN)}, or in quotes a command that answers like `hearts advise -`"
    add = parser.add_argument
    add("first", nargs="?", default="normal", help=f"{sides} (default: normal)")
    add("second", nargs="?", default="easy", help="likewise (default: easy)")
    add("--deals", type=_deals, default=200, metavar="N", help="each played twice (default: 200)")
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
    if Level.HARD in (arguments.first, arguments.second) and (trouble := load_search()):
        print(f"hard cannot be measured here, because {trouble}.", file=sys.stderr)
        return 2
    try:
        with ExitStack() as stack:
            first, second = (
                stack.enter_context(closing(_seat(name, arguments)))
                for name in (arguments.first, arguments.second)
            )
            deals = play_duplicate((first, second), arguments.players, rules, arguments.seed)
            bar = tqdm(islice(deals, arguments.deals), total=arguments.deals, unit="deal")
            outcomes = list(stack.enter_context(bar))
    except _ProgramError as error:
        print(error, file=sys.stderr)
        return 1
    _report((first, second), outcomes, arguments.players, rules)
    return 0


def _deals(text: str) -> int:
    if not text.isdecimal() or not 2 <= int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError("a standard error takes a whole number of deals, from 2")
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


class _ProgramError(Exception):
    """An outside program cannot go on."""


class _Answer(BaseModel):
    seat: int
    cards: list[str]


class _Computer:
    """A level, or random play."""

    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.decisions = 0
        self.cpu_seconds = 0.0
        self._rng = random.Random(f"{name} {seed}")
        if name != _RANDOM:
            prepare(Level(name))

    def __call__(self, game: Game, seat: int) -> Cards:
        view = seat_view(game, seat)
        started = time.process_time()
        if self.name != _RANDOM:
            chosen = choose(view, Level(self.name), self._rng.getrandbits(32))
        elif view.must_pass:
            chosen = tuple(self._rng.sample(view.hand, PASS_SIZE))
        else:
            chosen = (self._rng.choice(view.legal),)
        self.cpu_seconds += time.process_time() - started
        self.decisions += 1
        return chosen

    def close(self) -> None:
        pass


class _Program:
    """An outside program, sent a record for each move. Its CPU time is known once it is closed."""

    def __init__(self, command: str, timeout: float) -> None:
        self.name = command
        self.decisions = 0
        self.cpu_seconds = 0.0
        self._timeout = timeout
        self._records: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[str] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            raise _ProgramError(
                f"`{command}` is not one of {', '.join(_BUILT_IN)}, and cannot be run: {error}."
            ) from None
        # Pipes have no portable timeout, so a thread does the talking.
        threading.Thread(target=self._converse, daemon=True).start()

    def __call__(self, game: Game, seat: int) -> Cards:
        self.decisions += 1
        self._records.put(json.dumps(write_record(game)))
        try:
            line = self._answers.get(timeout=self._timeout)
        except queue.Empty:
            raise self._fault(
                f"gave no answer in {self._timeout:g} s: does it flush each line?"
            ) from None
        if not line:
            raise self._fault("stopped without answering.")
        try:
            answer = _Answer.model_validate_json(line)
            chosen = tuple(map(card, answer.cards))
            game.move(seat, chosen)
        except ValidationError:
            wanted = '{"seat": 2, "cards": ["9D"]}'
            raise self._fault(f"answered {line.strip()[:200]!r}, not like {wanted}.") from None
        except RulesError as error:
            raise self._fault(f"chose {answer.cards} for seat {seat}. {error}") from None
        if answer.seat != seat:
            raise self._fault(f"answered for seat {answer.seat} when seat {seat} was to move.")
        return chosen

    def close(self) -> None:
        before = os.times()
        self._records.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        self._process.kill()
        self._process.wait()
        after = os.times()
        self.cpu_seconds = after.children_user - before.children_user
        self.cpu_seconds += after.children_system - before.children_system

    def _converse(self) -> None:
        records, answers = self._process.stdin, self._process.stdout
        assert records is not None
        assert answers is not None
        with suppress(OSError), answers, records:
            for record in iter(self._records.get, None):
                print(record, file=records, flush=True)
                self._answers.put(answers.readline(_LONGEST_ANSWER))
        self._answers.put("")

    def _fault(self, what: str) -> _ProgramError:
        return _ProgramError(f"`{self.name}` {what}")


def _seat(name: str, arguments: argparse.Namespace) -> _Computer | _Program:
    if name in _BUILT_IN:
        return _Computer(name, arguments.seed)
    return _Program(name, arguments.timeout)


def _report(
    sides: Sequence[_Computer | _Program], outcomes: Sequence[Outcome], players: int, rules: Rules
) -> None:
    changes = rules.model_dump(exclude_defaults=True)
    described = json.dumps(changes) if changes else "standard rules"
    say(f"{len(outcomes)} deals, each played twice; {players} players; {described}\n")
    width = max(len(side.name) for side in sides)
    say(f"{'':{width}}  {'Points a deal':>14}  {'Moons':>6}  {'CPU a decision':>14}")
    for index, side in enumerate(sides):
        points = Estimate.of([outcome.points[index] for outcome in outcomes])
        moons = sum(outcome.moons[index] for outcome in outcomes)
        cpu = f"{1000 * side.cpu_seconds / side.decisions:.2f} ms" if side.cpu_seconds else "-"
        say(f"{side.name:{width}}  {points!s:>14}  {moons:>6}  {cpu:>14}")
    lead = Estimate.of([outcome.points[1] - outcome.points[0] for outcome in outcomes])
    verdict = "better" if lead.mean >= 0 else "worse"
    size = lead._replace(mean=abs(lead.mean))
    say(f"\n{sides[0].name} is {size} points a deal {verdict} than {sides[1].name}.")
