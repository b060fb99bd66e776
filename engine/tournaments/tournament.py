"""A tournament as it is stored. Its standings and its next step are derived from this."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from engine.tables import Place, Refusal, Setup, Venue
from engine.tables.errors import RefusalError
from engine.tables.seat import Removal
from engine.tables.table import Fixture

FEWEST_PEOPLE, MOST_PEOPLE = 4, 100
USUAL_ROUNDS, MOST_ROUNDS = 3, 10
USUAL_DEALS = 4


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"  # it was never started

    @property
    def is_open(self) -> bool:
        return self in (Phase.SIGN_UP, Phase.PLAYING)


class Status(StrEnum):
    IN = "in"
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"  # absent for a whole round
    REMOVED = "removed"


class Entrant(NamedTuple):
    user_id: int | None  # None, with no names, once they are forgotten
    name: str
    username: str
    status: Status = Status.IN
    removal: Removal | None = None


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    STOPPED = "stopped"
    LOST = "lost"  # with all knowledge of who had played


class Score(NamedTuple):
    place: int
    total: int
    was_absent: bool  # they made no move
    ending: Ending = Ending.PLAYED_OUT


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)

    def changed(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Match(_Frozen):
    """One table of one round."""

    round: int
    number: int
    entrants: tuple[int, ...]  # indexes into the tournament's, by seat
    channel_id: int | None = None  # None until its thread is made, or given up
    table_id: int | None = None
    scores: tuple[Score, ...] | None = None  # by seat, once it is over


class Tournament(_Frozen):
    id: int = 0
    guild_id: int
    channel_id: int
    organiser: Entrant
    setup: Setup
    rounds: int  # without the final
    seed: int  # of the seating
    opened_at: float
    starts_at: float | None = None
    has_threads: bool = False
    phase: Phase = Phase.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[Match, ...] = ()
    champion: int | None = None  # an index into the entrants
    ended_at: float | None = None
    warned_at: float | None = None  # that its sign-up is about to lapse
    cancelled_by: int | None = None
    is_scheduled: bool = False  # it has no organiser, and starts on time or not at all
    is_reminded: bool = False
    server_event_id: int | None = None  # 0 once one has been asked for, and is not known
    server_event_at: float | None = None  # the start that it gives

    @property
    def place(self) -> Place:
        return Place(Venue.SERVER, self.guild_id, self.channel_id)

    @property
    def is_open(self) -> bool:
        return self.phase.is_open

    @property
    def round(self) -> int:
        return self.matches[-1].round if self.matches else 0

    @property
    def is_in_final(self) -> bool:
        return self.round > self.rounds

    @property
    def under_way(self) -> list[Match]:
        return [match for match in self.matches if match.scores is None]

    @property
    def still_in(self) -> list[int]:
        return [at for at, entrant in enumerate(self.entrants) if entrant.status is Status.IN]

    @property
    def needs_attention(self) -> bool:
        """Whether a restarted bot has anything left to do for it."""
        return self.phase.is_open or bool(self.under_way)

    @property
    def offers_a_table(self) -> bool:
        return self.is_scheduled and self.phase is Phase.EXPIRED and bool(self.still_in)

    @property
    def earns_a_title(self) -> bool:
        """Whether it has a champion, who has removed nobody that had played in it."""
        if self.champion is None:
            return False
        played = (
            self.entrants[at]
            for match in self.matches
            for at, score in zip(match.entrants, match.scores or (), strict=False)
            if not score.was_absent
        )
        removers = {it.removal.by for it in played if it.removal} - {None}
        return self.entrants[self.champion].user_id not in removers

    def index_of(self, user_id: int) -> int | None:
        return next((at for at, it in enumerate(self.entrants) if it.user_id == user_id), None)

    def match_of(self, user_id: int) -> Match | None:
        index = self.index_of(user_id)
        return next((match for match in self.under_way if index in match.entrants), None)

    def fixture(self, match: Match) -> Fixture:
        is_final = match.round > self.rounds
        return Fixture(self.id, match.round, match.number, is_final, self.channel_id)

    def require_open(self) -> None:
        if not self.phase.is_open:
            raise RefusalError(Refusal.TOURNAMENT_OVER)

    def with_entrant(self, index: int, entrant: Entrant) -> Self:
        return self.changed(entrants=(*self.entrants[:index], entrant, *self.entrants[index + 1 :]))

    def with_status(self, index: int, status: Status) -> Self:
        return self.with_entrant(index, self.entrants[index]._replace(status=status))

    def with_match(self, match: Match, **changes: Any) -> Self:
        """Change the latest state of a match."""
        key = match.round, match.number
        return self.changed(
            matches=tuple(
                it.changed(**changes) if (it.round, it.number) == key else it for it in self.matches
            )
        )
