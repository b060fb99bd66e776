"""A challenge, and its way from open to over. Its cards and scores stay in the store."""

import secrets
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from engine.computer.players.par import OPPONENTS, opponents_digest
from engine.tables.errors import Refusal, RefusalError
from engine.tables.place import Place, Venue
from engine.tables.setup import Setup
from engine.tables.table import ChallengeDeal

DAY = 24 * 3600
USUAL_DEALS, MOST_DEALS = 10, 16  # with ten, the better player wins three times in four
USUAL_DAYS, MOST_DAYS = 3, 14
MOST_ENTRANTS = 500
MOST_OPEN_IN_A_PLACE, MOST_OPEN_BY_A_PERSON = 25, 5
_REMINDER_SHARE = 1 / 4  # of its length, and a day at most, is left at the reminder


class Phase(StrEnum):
    OPEN = "open"
    CLOSED = "closed"  # and waits for par
    OVER = "over"
    GONE = "gone"  # with its channel


class Entrant(NamedTuple):
    user_id: int  # below 0 for the scores of someone who was erased
    name: str = ""
    username: str = ""
    finished: int = 0
    place: int | None = None  # these two are set once it is over
    share: float | None = None
    has_namesake: bool = False


class Outcome(NamedTuple):
    counts_a_win: bool
    par_share: float | None
    deciding_deal: int | None
    deciding_scores: tuple[int, ...]  # the winner's, then the second's or par's
    is_led_by_remover: bool = False  # who took a rival out, and so earns no win


@dataclass(frozen=True)
class Challenge:
    """Two are equal if they look the same in public."""

    place: Place
    setup: Setup
    deals: int
    opened_at: float
    closes_at: float
    id: int = 0
    day: str | None = None  # of a daily deal, which has no message, reminder or limit
    opener_id: int | None = None
    is_duel: bool = False
    locale: str | None = None
    seed: int = field(default_factory=lambda: secrets.randbits(31), repr=False)
    has_par: bool = True  # else it is a day from before challenges, and its play stays private
    opponents: str | None = field(default_factory=opponents_digest)
    has_new_opponents: bool = False
    phase: Phase = Phase.OPEN
    closed_at: float | None = None
    closed_by: int | None = None
    is_cut_short: bool = False  # it was closed early on someone else who had deals left
    outcome: Outcome | None = None
    is_reminded: bool = field(default=False, compare=False)
    again_id: int | None = field(default=None, compare=False)
    # The store counts these.
    entrants: int = 0
    unfinished: int = 0
    leaders: tuple[Entrant, ...] = ()  # by deals finished, until there are places
    deals_begun: int = field(default=0, compare=False)
    par_deals: int = field(default=0, compare=False)

    @property
    def channel_id(self) -> int:
        return self.place.channel_id

    @property
    def is_public(self) -> bool:
        return self.day is None

    @property
    def is_open(self) -> bool:
        """Whether there is anything left to happen."""
        return self.phase in (Phase.OPEN, Phase.CLOSED)

    @property
    def takes_plays(self) -> bool:
        return self.phase is Phase.OPEN

    @property
    def days(self) -> int:
        return round((self.closes_at - self.opened_at) / DAY)

    @property
    def reminds_at(self) -> float | None:
        if self.is_reminded or not self.is_public or self.place.venue is not Venue.SERVER:
            return None
        return self.closes_at - min(DAY, _REMINDER_SHARE * (self.closes_at - self.opened_at))

    @property
    def lacks_par(self) -> bool:
        """Par keeps one deal ahead of the entrants, so that one which nobody plays costs little."""
        needed = min(self.deals, self.deals_begun + self.takes_plays)
        return self.has_par and self.is_open and self.par_deals < needed

    def deal(self, number: int) -> ChallengeDeal:
        return ChallengeDeal(self.id, self.opened_at, number, self.deals, self.has_par)

    def require_taking_plays(self) -> None:
        if not self.takes_plays:
            raise RefusalError(Refusal.CHALLENGE_CLOSED)


def setup_for(usual: Setup) -> Setup:
    """Keep a game's table size and variations, for one deal against the usual opponents."""
    # Under any other rule for the moon, letting a computer shoot it would be a perfect score.
    rules = usual.rules.changed(deals=1, tiebreak=False, moon="add")
    return Setup(players=usual.size_for(1), computers=OPPONENTS, rules=rules)


def advance(challenge: Challenge, now: float) -> Challenge:
    """Take whichever step is due without a click."""
    if not challenge.takes_plays:
        return challenge
    if now >= challenge.closes_at or (challenge.is_duel and not challenge.unfinished):
        return replace(challenge, phase=Phase.CLOSED, closed_at=now)
    if challenge.opponents not in (None, opponents_digest()):
        has_played = challenge.deals_begun + challenge.par_deals > 0
        challenge = replace(challenge, opponents=opponents_digest(), has_new_opponents=has_played)
    if (at := challenge.reminds_at) and now >= at:
        return replace(challenge, is_reminded=True)
    return challenge


def due_at(challenge: Challenge, now: float) -> float:
    """Return when something must next be done for a challenge that is open."""
    if not challenge.takes_plays or challenge.lacks_par or advance(challenge, now) is not challenge:
        return now
    return challenge.reminds_at or challenge.closes_at


def close_early(challenge: Challenge, now: float, by: int, *, has_deals_left: bool) -> Challenge:
    """Whoever closes it gives up their own deals, which takes no win from the others."""
    (challenge := advance(challenge, now)).require_taking_plays()
    is_cut_short = challenge.unfinished > has_deals_left
    return replace(
        challenge, phase=Phase.CLOSED, closed_at=now, closed_by=by, is_cut_short=is_cut_short
    )


def finish(challenge: Challenge, _now: float) -> Challenge:
    is_ready = challenge.phase is Phase.CLOSED and not challenge.lacks_par
    return replace(challenge, phase=Phase.OVER) if is_ready else challenge


def lose_channel(challenge: Challenge, _now: float) -> Challenge:
    return replace(challenge, phase=Phase.GONE) if challenge.is_open else challenge
