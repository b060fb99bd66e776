"""A table: a game with its people. Tables never change in place; see `lobby` and `play`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, wraps
from operator import itemgetter
from typing import Any, NamedTuple, Self, TypeVar

from engine.rules import Cards, Game, PublicView, public_view
from engine.tables.dealer import Dealer, shuffler
from engine.tables.errors import Refusal, RefusalError
from engine.tables.kind import Kind
from engine.tables.place import Place, Venue
from engine.tables.seat import Guest, Person, Presence, Seat, Welcome
from engine.tables.setup import Setup

_T = TypeVar("_T")
_TURNS_PER_DEAL, _TURNS_PER_UNDO = 100, 100_000


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"  # played to the end; the stages below have no winner
    ENDED = "ended"  # by its people or a moderator
    ABANDONED = "abandoned"
    GONE = "gone"  # its channel or server no longer exists
    SET_ASIDE = "unreadable"  # its rows are damaged, so it has no game

    @property
    def is_open(self) -> bool:
        return self is Stage.LOBBY or self is Stage.PLAYING


class Maker(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    AUTOMATIC = "automatic"  # there was nothing to decide


class Move(NamedTuple):
    deal: int
    seat: int
    cards: Cards  # three for a pass
    maker: Maker


class RatingChange(NamedTuple):
    seat: int
    before: float
    after: float
    is_provisional: bool


class VoteResult(StrEnum):
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class Vote(NamedTuple):
    """The latest vote to end the game. The seats say who has agreed."""

    number: int = 0
    result: VoteResult | None = None  # set once it has failed
    turn: int = 0  # on which it failed


class Moderator(NamedTuple):
    id: int | None  # None, with no name, once they are forgotten
    name: str


class Fixture(NamedTuple):
    """A table's place in a tournament."""

    tournament_id: int
    round: int
    number: int  # within its round, from 1
    is_final: bool
    channel_id: int  # the tournament's, to which the table moves if its thread fails


class ChallengeDeal(NamedTuple):
    """Which deal of which challenge a table plays."""

    id: int  # these two are the challenge's
    opened_at: float
    number: int
    out_of: int
    is_for_points: bool  # as all are but the days from before challenges


@dataclass(frozen=True)
class Table:
    """Times are seconds since the epoch. In a lobby, seat 0 is the host."""

    id: int
    kind: Kind
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    opened_at: float
    last_click: float
    stage: Stage = Stage.LOBBY
    challenge_deal: ChallengeDeal | None = None
    game: Game | None = None
    moves: tuple[Move, ...] = ()
    turn_started: float = 0.0
    founders: int = 0  # people at the first deal
    rating_changes: tuple[RatingChange, ...] = ()
    rematch_id: int | None = None
    time_lost: float = 0.0  # the total downtime that its times allow for
    top_ups: int = 0  # how often downtime has added to the time left since the last move
    vote: Vote = field(default_factory=Vote)
    ended_by: Moderator | None = None
    standing: object = None  # what its kind's ledger says of it, once it is finished
    dealt_in: tuple[int, ...] = ()  # the founders' seats, unless they are simply the first ones
    guests: tuple[Guest, ...] = ()
    is_rematch: bool = False
    fixture: Fixture | None = None
    awaits_call: bool = False  # its people have yet to be told of it, so no clock runs
    locale: str | None = None  # its starter's language
    warned_at: float | None = None  # that it is about to close
    shut_in_deal: int = 0  # someone who saw a hand of this deal can no longer be recognised
    undos: int = 0
    is_hurried: bool = False  # a table with no clock has been given one for this move
    dealer: Dealer = field(default_factory=shuffler, compare=False, repr=False)

    @property
    def is_open(self) -> bool:
        return self.stage.is_open

    @property
    def channel_id(self) -> int:
        return self.place.channel_id

    @property
    def home_channel_id(self) -> int:
        """Its own channel or, if it was given a thread, the one that this came from."""
        return self.fixture.channel_id if self.fixture else self.channel_id

    @cached_property
    def public(self) -> PublicView | None:
        return public_view(self.game) if self.game else None

    @cached_property
    def turn(self) -> int:
        """A number that names the pass or the trick under way, and only grows, even by an undo."""
        if self.game is None:
            return 0
        deal = self.game.deal
        trick = 0 if deal.to_pass else len(deal.tricks) + 1
        return self.undos * _TURNS_PER_UNDO + len(self.game.deals) * _TURNS_PER_DEAL + trick

    @property
    def is_in_tricks(self) -> bool:
        return self.turn % _TURNS_PER_DEAL > 0

    @property
    def people(self) -> int:
        return sum(seat.person is not None for seat in self.seats)

    @property
    def is_paused(self) -> bool:
        """Whether play has stopped because nobody is there."""
        waits = self.stage is Stage.PLAYING and not self.kind.is_organised
        return waits and not any(seat.is_attended for seat in self.seats)

    @cached_property
    def is_on_break(self) -> bool:
        """Whether everyone present has agreed to stop the clock."""
        wishes = [seat.wants_pause for seat in self.seats if seat.is_attended]
        return self.stage is Stage.PLAYING and bool(wishes) and all(wishes)

    @property
    def first_deal(self) -> int:
        return self.challenge_deal.number if self.challenge_deal else 1

    @property
    def founder_seats(self) -> tuple[int, ...]:
        return self.dealt_in or tuple(range(self.founders))

    @property
    def is_alone(self) -> bool:
        """Whether one person plays computers, and so may set their pace."""
        return not (self.kind.is_between_people or self.kind.is_instant) and self.people == 1

    @property
    def is_instant(self) -> bool:
        is_chosen = self.is_alone and any(seat.preferences.instant for seat in self.seats)
        return is_chosen or self.kind.is_instant

    @property
    def is_voting(self) -> bool:
        return self.stage.is_open and any(seat.votes_to_end for seat in self.seats)

    @property
    def has_room(self) -> bool:
        """Whether a stranger could join."""
        is_shut = self.place.venue is Venue.BOT_DM or self.is_shut_for_this_deal or self.undos
        return not (is_shut or self.setup.private) and self.free_seats > len(self.expected)

    @property
    def is_shut_for_this_deal(self) -> bool:
        return self.game is not None and self.shut_in_deal == len(self.game.deals)

    @property
    def is_warned(self) -> bool:
        return self.warned_at is not None and self.warned_at > self.last_click

    @property
    def free_seats(self) -> int:
        seats = self.setup.capacity if self.stage is Stage.LOBBY else len(self.seats)
        return seats - self.people if self.stage.is_open and self.kind.is_run_by_its_players else 0

    @property
    def expected(self) -> tuple[Guest, ...]:
        """List those for whom a seat is held."""
        invited = (guest for guest in self.guests if guest.welcome is Welcome.INVITED)
        return tuple(guest for guest in invited if self.seat_of(guest.id) is None)

    @cached_property
    def to_move(self) -> tuple[int, ...]:
        return self.game.to_move if self.game and self.stage is Stage.PLAYING else ()

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person is not None and seat.person.id == user_id:
                return number
        return None

    def person(self, user_id: int) -> Person | None:
        number = self.seat_of(user_id)
        return None if number is None else self.seats[number].person

    def is_computer(self, number: int) -> bool:
        """Tell a computer's seat from that of a person, who may since have been forgotten."""
        seat = self.seats[number]
        if seat.person or seat.is_latecomer or seat.presence is Presence.LEFT:
            return False
        return number not in self.founder_seats

    def holds(self, user_id: int) -> bool:
        """Say whether someone sits here and has not left."""
        number = self.seat_of(user_id)
        return number is not None and self.seats[number].presence is not Presence.LEFT

    def require_seat(self, user_id: int) -> int:
        number = self.seat_of(user_id)
        if number is not None:
            return number
        if self.has_room:
            raise RefusalError(Refusal.NOT_SEATED_BUT_ROOM, channel_id=self.channel_id)
        raise RefusalError(Refusal.NOT_SEATED)

    def require_open(self) -> None:
        if not self.stage.is_open:
            raise RefusalError(Refusal.FINISHED)

    def require_game(self) -> Game:
        if self.game is None:
            raise RefusalError(Refusal.NOT_DEALT)
        return self.game

    def game_to_think_about(self) -> Game:
        """Return its game as the computers and the coach should see it."""
        deal = self.challenge_deal
        is_for_points = self.kind.is_guided or (deal and deal.is_for_points)
        return self.require_game().with_no_end_in_sight() if is_for_points else self.require_game()

    def with_seat(self, number: int, **changes: Any) -> Self:
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return self.changed(seats=tuple(seats))

    def changed(self, **changes: Any) -> Self:
        """Do as `dataclasses.replace`, which is five times slower with so many fields."""
        if not changes.keys() <= _FIELDS:
            raise TypeError(f"a table has no {changes.keys() - _FIELDS}")
        copy = object.__new__(type(self))
        vars(copy).update(zip(_FIELDS, _values(vars(self)), strict=True), **changes)
        return copy

    def with_guest(self, guest: Guest) -> Self:
        others = (it for it in self.guests if it.id != guest.id)
        number = max((it.number + 1 for it in self.guests), default=0)
        return replace(self, guests=(*others, guest._replace(number=number)))

    def guest(self, user_id: int) -> Guest | None:
        return next((guest for guest in self.guests if guest.id == user_id), None)

    def welcome_of(self, user_id: int) -> Welcome | None:
        guest = self.guest(user_id)
        return guest.welcome if guest else None

    def require_holding(self, user_id: int) -> None:
        """Refuse someone with a seat who has left it, or was removed."""
        if not self.holds(user_id):
            was_removed = self.seats[self.require_seat(user_id)].removal
            raise RefusalError(Refusal.BARRED if was_removed else Refusal.HAS_LEFT)

    def without_votes(self, result: VoteResult = VoteResult.LAPSED) -> Self:
        if not self.is_voting:
            return self
        seats = tuple(replace(seat, votes_to_end=False) for seat in self.seats)
        return replace(self, seats=seats, vote=Vote(self.vote.number, result, self.turn))


_FIELDS = Table.__dataclass_fields__.keys()
_values = itemgetter(*_FIELDS)


def once_for_each_table(work_out: Callable[[Table], _T]) -> Callable[[Table], _T]:
    """Keep a function's result with the table, which never changes."""
    name = work_out.__qualname__

    @wraps(work_out)
    def kept(table: Table) -> _T:
        known = vars(table)
        result: _T = known[name] if name in known else known.setdefault(name, work_out(table))
        return result

    return kept
