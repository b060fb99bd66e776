"""Why a move is good, as values for a screen to word.

A reason names only cards that the seat holds or has seen played, so that it never looks like a
peek at another hand.
"""

from dataclasses import dataclass
from enum import Enum, auto

from engine.rules import Card, Cards, Suit


class Claim(Enum):
    """What a move does. A comment says what the fact's `number` counts."""

    ONLY_CARD = auto()
    NOTHING_TO_SCORE = auto()
    EQUAL_CARDS = auto()
    NOTHING_STANDS_OUT = auto()

    MOON_PLAN = auto()
    MOON_KEPT_OPEN = auto()
    MOON_NEEDS_TRICK = auto()
    MOON_SHEDS_WEAK = auto()
    MOON_SPARES_TRICK = auto()
    MOON_KEEPS_WINNERS = auto()
    MOON_THREAT = auto()
    MOON_UNLIKELY = auto()
    STOPS_MOON = auto()
    TRIES_TO_STOP_MOON = auto()
    LEADS_AGAINST_MOON = auto()
    KEEPS_STOPPER = auto()
    KEEPS_POINTS_BACK = auto()
    CANNOT_STOP_NOW = auto()
    HARDLY_STOPPABLE = auto()

    QUEEN_FOR_MOON = auto()  # her points, here and in the next nine
    QUEEN_PASSED = auto()
    QUEEN_GIVEN = auto()
    QUEEN_SHARED = auto()  # she may go to the partner's trick
    QUEEN_TAKEN = auto()
    QUEEN_RISKED = auto()
    QUEEN_WOULD_WIN = auto()
    QUEEN_KEPT = auto()
    QUEEN_WAITS = auto()
    QUEEN_GUARDED = auto()
    QUEEN_TO_PARTNER = auto()
    DRAWS_QUEEN = auto()
    RISKS_QUEEN = auto()
    KEEPS_GUARD = auto()
    UNDER_QUEEN = auto()
    SHEDS_TOP_SPADES = auto()

    TAKES_BONUS = auto()  # the trick's points with this card, here and in the next four
    TRIES_FOR_BONUS = auto()
    SAVES_LOW_CARD = auto()
    HOPES_TO_BE_BEATEN = auto()
    OTHER_TAKES_POINTS = auto()  # about the move that is not advised
    DUCKS_POINTS = auto()  # the points in the trick
    KEEPS_BONUS = auto()
    CATCHES_BONUS = auto()
    KEEPS_CATCHER = auto()

    FREE_TRICK = auto()
    SAFE_TO_SHED = auto()
    SHEDS_IN_TIME = auto()
    CANNOT_DUCK = auto()
    LIKELY_CANNOT_DUCK = auto()
    LOWEST_MAY_LOSE = auto()
    LEADS_LOW = auto()
    LEADS_LOWEST = auto()
    LEADS_MIDDLING = auto()
    KEEPS_WAY_OUT = auto()
    SAVES_WAY_OUT = auto()
    KEEPS_JOKER = auto()
    KEEPS_LOW = auto()
    KEEPS_WINNER = auto()
    KEEPS_AGAINST_MOON = auto()
    OTHER_RISKS_POINTS = auto()
    OTHER_KEEPS_LEAD = auto()
    WINS_CHEAPLY = auto()
    NO_SAFE_LEAD = auto()

    GIVES_POINTS = auto()  # the card's points
    SPARES_PARTNER = auto()
    HIGHEST_DUCK = auto()
    HIGHER_DUCK = auto()
    AVOIDS_LEAD = auto()
    AVOIDS_RISK = auto()
    DUCKS = auto()
    JOKER = auto()
    DISCARDS = auto()
    DISCARDS_TOP_HEART = auto()
    DISCARDS_HIGH = auto()
    DISCARDS_UNBEATABLE = auto()
    CANNOT_WIN = auto()
    SHEDS_HIGH_CARDS = auto()
    SHEDS_HIGH_HEARTS = auto()
    EMPTIES_SUIT = auto()
    PASSES_SUIT = auto()
    SHORTENS_SUIT = auto()  # the cards left in it


@dataclass(frozen=True, slots=True)
class Fact:
    claim: Claim
    cards: Cards = ()  # those it is about
    number: int = 0
    suit: Suit | None = None
    second: Card | None = None  # the card that is played under, or saved
    chance: float | None = None  # a share of the playouts


class Measure(Enum):
    """What the playouts count for a side. Cards taken in its own moon do not count against it."""

    QUEEN = auto()  # the chance of taking her
    HEARTS = auto()  # the number taken
    BONUS = auto()  # the chance of taking a card worth the comparison's `points`
    OWN_MOON = auto()
    OTHER_MOON = auto()
    POINTS = auto()  # above the table's average
    GAME = auto()  # the chance of winning it
    ABOUT_EQUAL = auto()  # as POINTS, when the difference hardly matters


@dataclass(frozen=True, slots=True)
class Comparison:
    """One measure's average after the advised move, and after another in the same worlds."""

    measure: Measure
    other: Cards
    advised: float
    otherwise: float
    points: int = 0  # what the queen or the bonus card is worth

    @property
    def gap(self) -> float:
        return abs(self.otherwise - self.advised)


Reason = Fact | Comparison
