"""People and the seats they hold."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.rules import Cards


class Preferences(NamedTuple):
    dms: bool = True
    nudges: bool = True
    autoplay: bool = False  # play a lone legal card without a click
    instant: bool = False  # computers answer at once in a game alone
    screen_reader: bool = False
    invitations: bool = True  # may ping them
    second_tap: bool = False  # a card is played only when it is tapped again


class Person(NamedTuple):
    id: int
    name: str
    username: str  # plain letters, for where the name cannot be drawn
    preferences: Preferences = Preferences()


class Presence(StrEnum):
    PRESENT = "present"
    AWAY = "away"
    LEFT = "left"


class Welcome(StrEnum):
    INVITED = "invited"  # a seat is held
    ADMITTED = "admitted"  # they have turned the seat down, and may still take a free one
    BARRED = "barred"


class Role(StrEnum):
    HOST = "host"
    ORGANISER = "organiser"
    MODERATOR = "moderator"
    MANAGER = "manager"  # of the server, who erases their results there too
    KICKER = "kicker"  # a moderator, who takes them out of all its games at once
    RIVAL = "rival"  # a kicker who is playing against them

    @property
    def is_kick(self) -> bool:
        """Whether they are told once for all their games, and not by each."""
        return self in (Role.KICKER, Role.RIVAL)


class Removal(NamedTuple):
    role: Role
    by: int | None  # None once the remover is forgotten

    def without(self, user_id: int) -> "Removal":
        return Removal(self.role, None) if self.by == user_id else self


class Guest(NamedTuple):
    """Someone whom an open table treats otherwise than a stranger."""

    id: int
    name: str
    username: str
    welcome: Welcome = Welcome.INVITED
    side: int | None = None  # held for a partner
    removal: Removal | None = None
    number: int = 0  # new with each welcome, so that an invitation can name them without their id


@dataclass(frozen=True, slots=True)
class Seat:
    """A place at a table. With no person it is a computer's, or was someone's who is forgotten."""

    person: Person | None = None
    presence: Presence = Presence.PRESENT
    joined_at_move: int | None = None  # set for a latecomer
    misses: int = 0  # turns in a row lost to the clock
    slow_turn: int = 0  # the last turn on which they used up half their time
    chosen: Cards = ()  # toward a pass, or a card to play, that is not confirmed yet
    votes_to_end: bool = False
    say_until: float | None = None  # set while an away seat still has its say in ending the game
    side: int | None = None  # in a lobby, for partners
    side_is_kept: bool = False  # from what the lobby showed, and not chosen
    removal: Removal | None = None  # set if they did not leave by choice
    wants_pause: bool = False
    played_at: float | None = field(default=None, compare=False)  # last tap on a card; not stored

    @property
    def is_attended(self) -> bool:
        """Whether a person, not a computer, makes this seat's moves at the moment."""
        return self.person is not None and self.presence is Presence.PRESENT

    @property
    def preferences(self) -> Preferences:
        return self.person.preferences if self.person else Preferences()

    @property
    def has_say(self) -> bool:
        return self.is_attended or self.say_until is not None

    @property
    def is_latecomer(self) -> bool:
        return self.joined_at_move is not None
