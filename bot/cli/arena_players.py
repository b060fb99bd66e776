"""Who plays in the arena: a computer level, random play or an outside program."""

import json
import os
import queue
import random
import shlex
import subprocess
import threading
import time
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from engine.computer import Level, choose, prepare
from engine.rules import PASS_SIZE, Cards, Game, RulesError, card, seat_view, write_record

_RANDOM = "random"
BUILT_IN = (_RANDOM, *(level.value for level in Level))
_LONGEST_ANSWER = 10_000
_SECONDS_TO_EXIT = 2


class ProgramError(Exception):
    """An outside program cannot go on."""


class _Answer(BaseModel):
    seat: int
    cards: list[str]


class Computer:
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


class Program:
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
            raise ProgramError(
                f"`{command}` is not one of {', '.join(BUILT_IN)}, and cannot be run: {error}."
            ) from None
        # Pipes have no portable timeout, so a thread does the talking.
        threading.Thread(target=self._exchange_lines, daemon=True).start()

    def __call__(self, game: Game, seat: int) -> Cards:
        self.decisions += 1
        self._records.put(json.dumps(write_record(game)))
        try:
            line = self._answers.get(timeout=self._timeout)
        except queue.Empty:
            raise self._error(
                f"gave no answer in {self._timeout:g} s: does it flush each line?"
            ) from None
        if not line:
            raise self._error("stopped without answering.")
        try:
            answer = _Answer.model_validate_json(line)
            chosen = tuple(map(card, answer.cards))
            game.move(seat, chosen)
        except ValidationError:
            wanted = '{"seat": 2, "cards": ["9D"]}'
            raise self._error(f"answered {line.strip()[:200]!r}, not like {wanted}.") from None
        except RulesError as error:
            raise self._error(f"chose {answer.cards} for seat {seat}. {error}") from None
        if answer.seat != seat:
            raise self._error(f"answered for seat {answer.seat} when seat {seat} was to move.")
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

    def _exchange_lines(self) -> None:
        records, answers = self._process.stdin, self._process.stdout
        assert records is not None
        assert answers is not None
        with suppress(OSError), answers, records:
            for record in iter(self._records.get, None):
                print(record, file=records, flush=True)
                self._answers.put(answers.readline(_LONGEST_ANSWER))
        self._answers.put("")

    def _error(self, what: str) -> ProgramError:
        return ProgramError(f"`{self.name}` {what}")


Player = Computer | Program


def open_player(name: str, seed: int, timeout: float) -> Player:
    return Computer(name, seed) if name in BUILT_IN else Program(name, timeout)
