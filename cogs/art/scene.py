"""What a picture is of. Equal scenes give equal pictures, so a caller can skip a repeat."""

from dataclasses import dataclass

from cogs.words import ENGLISH, Words
from engine.rules import Cards, PublicView


@dataclass(frozen=True, slots=True)
class Sitter:
    """Whoever is in a seat."""

    name: str  # a Discord display name, which may be anything
    fallback_name: str  # shown when the font cannot draw the name
    is_computer: bool = False
    is_away: bool = False
    is_numbered: bool = False  # the text beside the picture adds the seat's number to the name


@dataclass(frozen=True, slots=True)
class TableScene:
    """A game under way. Sitters run by seat."""

    sitters: tuple[Sitter, ...]
    game: PublicView
    say: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class ResultScene:
    """A finished game. Places run by seat and count from 1; a tie shares one."""

    sitters: tuple[Sitter, ...]
    game: PublicView
    places: tuple[int, ...]
    say: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class RatingScene:
    """A person's starting rating, then their rating after each rated game."""

    sitter: Sitter
    ratings: tuple[float, ...]
    say: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class ReplayScene:
    """One step of a finished deal: before the pass, or just after a trick. Tuples run by seat."""

    sitters: tuple[Sitter, ...]
    game: PublicView
    hands: tuple[Cards, ...]  # as dealt, or as held before the trick
    passes: tuple[Cards, ...]  # read only before the pass
    say: Words = ENGLISH
    deal_name: str = ""  # for a deal that is not simply its game's
    better: Cards = ()  # what the coach would have chosen


@dataclass(frozen=True, slots=True)
class PodiumScene:
    """The best three, or as many as played, in order. A tie shares a place."""

    sitters: tuple[Sitter, ...]
    places: tuple[int, ...]
    title: str  # over the first name
    caption: str
    say: Words = ENGLISH


SeatedScene = TableScene | ResultScene | ReplayScene
Scene = TableScene | ResultScene | RatingScene | ReplayScene | PodiumScene
