"""Advice in plain English, for outside programs. Players read `cogs.screens.reasons`."""

from typing import NamedTuple

from engine.computer.advice import Advice
from engine.computer.reasons import Comparison, Kind, Measure, Reason
from engine.rules import Cards

_ENGLISH = {
    Kind.ONLY_CARD: "It is the only card you may play.",
    Kind.NOTHING_TO_SCORE: "No scoring card is left.",
    Kind.EQUAL_CARDS: "Your choices are equal.",
    Kind.NOTHING_STANDS_OUT: "No one reason stands out.",
    Kind.MOON_IN_REACH: "The moon is in reach.",
    Kind.MOON_CHANCE: "You have a {it.chance:.0%} chance of the moon.",
    Kind.STOPS_MOON: "It stops a moon.",
    Kind.QUEEN_FOR_MOON: "The moon needs the queen's {it.number} points.",
    Kind.QUEEN_PASSED: "It passes on the queen's {it.number} points.",
    Kind.QUEEN_GIVEN: "Someone else takes the queen's {it.number} points.",
    Kind.QUEEN_SHARED: "Your side may still take the queen's {it.number} points.",
    Kind.QUEEN_TAKEN: "You take the queen's {it.number} points.",
    Kind.QUEEN_RISKED: "It risks the queen's {it.number} points.",
    Kind.QUEEN_KEPT: "You keep the queen, worth {it.number} points.",
    Kind.QUEEN_GUARDED: "Low spades guard the queen, worth {it.number} points.",
    Kind.DRAWS_QUEEN: "It may force out the queen.",
    Kind.SHEDS_TOP_SPADES: "It sheds {cards}, which could catch the queen.",
    Kind.TAKES_BONUS: "It takes a trick worth {it.number} so far.",
    Kind.TRIES_FOR_BONUS: "It tries for a trick worth {it.number} so far.",
    Kind.SAVES_LOW_CARD: "It takes a trick worth {it.number} so far, and saves {it.second}.",
    Kind.OTHER_TAKES_POINTS: "{cards} would take a trick worth {it.number} so far.",
    Kind.FREE_TRICK: "The trick costs nothing.",
    Kind.CANNOT_DUCK: "You cannot duck.",
    Kind.TAKES_LEAD: "You lead next.",
    Kind.LIKELY_FREE_TRICK: "It probably takes a harmless trick.",
    Kind.LIKELY_WINS: "It probably takes the trick.",
    Kind.MAY_WIN: "It has a {it.chance:.0%} chance of the trick.",
    Kind.LIKELY_LOSES: "It probably loses the trick.",
    Kind.CAN_BE_BEATEN: "Higher cards still unseen: {it.number}.",
    Kind.GIVES_POINTS: "It adds {it.number} to someone else's trick.",
    Kind.HIGHEST_DUCK: "It is your highest card under {it.second}.",
    Kind.DUCKS: "It ducks under {it.second}.",
    Kind.JOKER: "A joker loses the trick.",
    Kind.DISCARDS: "A discard loses the trick.",
    Kind.SHEDS_HIGH_CARDS: "It sheds {cards}, high enough to win tricks.",
    Kind.EMPTIES_SUIT: "It empties your {suit}.",
    Kind.PASSES_SUIT: "It passes all your {suit}.",
    Kind.SHORTENS_SUIT: "It shortens your {suit}.",
    Measure.QUEEN: "Risk of the queen: {chances}.",
    Measure.HEARTS: "Hearts expected: {it.advised:.1f}, against {it.otherwise:.1f} for {cards}.",
    Measure.BONUS: "Chance of a bonus card: {chances}.",
    Measure.OWN_MOON: "Chance of the moon: {chances}.",
    Measure.OTHER_MOON: "Risk of another's moon: {chances}.",
    Measure.POINTS: "It is about {it.gap:.1f} points better than {cards}.",
    Measure.GAME: "It wins the game more often than {cards}.",
    Measure.ABOUT_EQUAL: "{cards} is about as good.",
}


class Hint(NamedTuple):
    cards: Cards
    reason: str


def in_english(advice: Advice) -> Hint:
    return Hint(advice.cards, " ".join(map(_sentence, advice.reasons)))


def _sentence(reason: Reason) -> str:
    if isinstance(reason, Comparison):
        cards = " ".join(map(str, reason.other))
        chances = f"{reason.advised:.0%}, against {reason.otherwise:.0%} for {cards}"
        return _ENGLISH[reason.measure].format(it=reason, cards=cards, chances=chances)
    suit = "" if reason.suit is None else reason.suit.name.lower()
    return _ENGLISH[reason.kind].format(
        it=reason, cards=" ".join(map(str, reason.cards)), suit=suit
    )
