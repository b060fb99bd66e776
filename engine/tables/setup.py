"""What a table plays and how fast."""

from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from engine.computer import Level
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.rules.frozen import Frozen
from engine.rules.options import PARTNERS_SIZES
from engine.tables.errors import Refusal, RefusalError

USUAL_PLAYERS = 4
SLOW_GAME_DEALS = 4
RATED_DEALS, RATED_TARGET = 4, 50
_TURN_SECONDS = {"fast": 20, "normal": 60, "relaxed": 300, "slow": 24 * 3600, "untimed": 120}


class Speed(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    RELAXED = "relaxed"
    SLOW = "slow"
    UNTIMED = "untimed"  # until someone who is kept waiting starts a clock for one move

    @property
    def turn_seconds(self) -> int:
        return _TURN_SECONDS[self]

    @property
    def pass_seconds(self) -> int:
        return self.turn_seconds if self in (Speed.SLOW, Speed.UNTIMED) else 2 * self.turn_seconds


class Setup(Frozen):
    """The choices made in a lobby. With no `players` the table is for four and grows to six."""

    players: int | None = Field(default=None, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    computers: Level = Level.NORMAL
    speed: Speed = Speed.NORMAL
    rules: Rules = Rules()
    is_shortened: bool = False  # the number of deals came from turning slow, not from a choice
    is_eased: bool = False  # the level is for a first game alone, and was not a choice
    pairs_people: bool = False  # partners are seated together, not spread over the sides
    private: bool = False  # only those invited may join

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if self.rules.partners and self.players not in (None, *PARTNERS_SIZES):
            raise RefusalError(Refusal.PARTNERS_SIZE)
        return self

    @property
    def capacity(self) -> int:
        return self.players or MAX_PLAYERS

    @property
    def is_long_enough_to_rate(self) -> bool:
        if self.rules.deals is None:
            return self.rules.target >= RATED_TARGET
        return self.rules.deals >= RATED_DEALS

    @property
    def _shortens_when_slow(self) -> bool:
        is_default_length = self.rules.deals is None and self.rules.target == Rules().target
        return is_default_length and self.speed is not Speed.SLOW

    def size_for(self, people: int) -> int:
        return self.players or max(USUAL_PLAYERS, people + (self.rules.partners and people % 2))

    def changed(self, **choices: object) -> Self:
        """Return this setup with some of its own fields or its rules replaced.

        Choosing a target drops a number of deals. Turning slow shortens a game of the default
        length, which would otherwise take months, and another speed gives that length back.
        Choosing partners gives up a table size that cannot seat them.
        """
        own = {name: value for name, value in choices.items() if name in Setup.model_fields}
        rules = {name: value for name, value in choices.items() if name not in own}
        if "target" in rules:
            rules.setdefault("deals", None)
        is_slow = own.get("speed", self.speed) == Speed.SLOW
        if "deals" in rules:
            own["is_shortened"] = False
        elif is_slow and self._shortens_when_slow:
            own["is_shortened"], rules["deals"] = True, SLOW_GAME_DEALS
        elif self.is_shortened and not is_slow:
            own["is_shortened"], rules["deals"] = False, None
        if "computers" in own:
            own.setdefault("is_eased", False)
        new_rules = self.rules.changed(**rules)
        if not new_rules.partners:
            own["pairs_people"] = False
        elif not self.rules.partners and self.players not in PARTNERS_SIZES:
            own.setdefault("players", None)
        return self.model_validate(dict(self) | own | {"rules": new_rules})
