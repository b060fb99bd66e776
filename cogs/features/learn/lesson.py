"""The guided deal: its cards, and which rule to teach when."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from engine.computer import Level
from engine.computer.coach.advice import Advice, advise
from engine.rules import (
    QUEEN_OF_SPADES,
    Cards,
    Layout,
    SeatView,
    Suit,
    Trick,
    cards,
    points,
)
from engine.rules.options import MAX_TARGET
from engine.tables.setup import Setup

SETUP = Setup().changed(players=4, deals=1, computers=Level.EASY)
# Someone who takes the advice leads, takes tricks and discards, and has every rule by trick 5.
LAYOUT = Layout(
    (
        cards("2C 6C JC KC 2D 3D 4D 5D 3S JS KS 2H 6H"),
        cards("9C TC 6D 7D 9D TD QD AD 9S TS QS 8H TH"),
        cards("4C 5C 8C AC JD 4S 5S 4H 5H JH QH KH AH"),
        cards("3C 7C QC 8D KD 2S 6S 7S 8S AS 3H 7H 9H"),
    )
)


_MOST_AT_ONCE = 2  # rules on one screen, unless more are needed to choose a card


class Rule(Enum):
    """In order of precedence, for rules that come to matter together."""

    AIM = auto()
    RANKS = auto()
    PASS = auto()
    OPENING = auto()
    FOLLOWING = auto()
    TAKING = auto()
    DISCARDING = auto()
    BREAKING = auto()
    QUEEN = auto()
    MOON = auto()
    END = auto()


_CANNOT_WAIT = {Rule.OPENING, Rule.FOLLOWING, Rule.TAKING, Rule.DISCARDING}


def rules_by_screen(view: SeatView) -> list[list[Rule]]:
    """List the rules that the pass and each of the learner's turns so far have brought."""
    game, screens = view.public, [[Rule.AIM, Rule.RANKS, Rule.PASS]]
    tricks = [*game.tricks, *filter(None, [game.trick])]
    played = [card for trick in tricks for seat, card in trick.plays if seat == view.seat]
    waiting: set[Rule] = set()
    for number, trick in enumerate(tricks[: len(played) + bool(view.legal)]):
        so_far = trick._replace(cards=trick.cards[: (view.seat - trick.leader) % game.players])
        waiting |= set(_that_matter((*played[number:], *view.hand), tricks[:number], so_far))
        waiting = waiting.difference(*screens)
        due = [rule for rule in Rule if rule in waiting]
        screens.append(due[: max(_MOST_AT_ONCE, len(waiting & _CANNOT_WAIT))])
    return screens


def tip(view: SeatView) -> Advice:
    """Ask the coach as the lesson's review will: a quick look, for points."""
    rules = view.public.rules.changed(deals=None, target=MAX_TARGET)
    return advise(view._replace(public=view.public._replace(rules=rules)), can_search=False)


def _that_matter(hand: Cards, earlier: Sequence[Trick], trick: Trick) -> Iterator[Rule]:
    seen = [card for it in (*earlier, trick) for card in it.cards]
    can_follow = any(card.suit is trick.suit for card in hand)
    has_discard = any(card.suit is not it.suit for it in (*earlier, trick) for card in it.cards)
    is_held_back = earlier and not trick.cards and any(it.suit is Suit.HEARTS for it in hand)
    is_void = bool(trick.cards) and not can_follow
    may_meet_queen = trick.suit is Suit.SPADES or (QUEEN_OF_SPADES in hand and is_void)
    found = {
        Rule.OPENING: True,
        Rule.FOLLOWING: trick.cards or earlier,
        Rule.TAKING: trick.cards or earlier,
        Rule.DISCARDING: has_discard or is_void,
        Rule.BREAKING: is_held_back or any(card.suit is Suit.HEARTS for card in seen),
        Rule.QUEEN: may_meet_queen or QUEEN_OF_SPADES in seen,
        Rule.MOON: any(points(it.cards, SETUP.rules) for it in earlier),
    }
    return (rule for rule, matters in found.items() if matters)
