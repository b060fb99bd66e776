"""The two lines above a hand: whose move it is, then what may be played and why."""

from collections.abc import Sequence

from cogs.ui import position
from cogs.ui.faces import Faces
from cogs.ui.markup import dotted, relative_time
from cogs.words import Words, phrase
from engine.rules import SeatView, Suit
from engine.rules.legality import Limit, Turn
from engine.tables import PlayerView, Presence

_OPENINGS = {
    Suit.CLUBS: phrase("Your lowest club opens the deal"),
    Suit.DIAMONDS: phrase("No clubs: lowest diamond opens"),
    Suit.SPADES: phrase("No other suit: lowest spade opens"),
}
# By the limits that keep some card of the hand from being played.
_INSTRUCTIONS = {
    frozenset({Limit.FOLLOW_SUIT}): phrase("You must follow suit: play {suit}"),
    frozenset({Limit.FOLLOW_SUIT, Limit.FIRST_TRICK}): phrase(
        "Follow {suit}; no points on trick 1"
    ),
    frozenset({Limit.FIRST_TRICK}): phrase("No points allowed on trick 1"),
    frozenset({Limit.UNBROKEN_HEARTS}): phrase("You can't lead a heart yet"),
    frozenset({Limit.JOKER_LEAD}): phrase("You can't lead a joker"),
    frozenset({Limit.JOKER_LEAD, Limit.UNBROKEN_HEARTS}): phrase("Lead no joker, and no heart yet"),
}


def prompt(
    say: Words, view: PlayerView, cards: SeatView, names: Sequence[str], faces: Faces
) -> tuple[str, str]:
    table, game = view.table, cards.public
    if (presence := table.occupants[view.seat].presence) is not Presence.PRESENT:
        why = say("You left.") if presence is Presence.LEFT else say("You ran out of time twice.")
        why = say("You were removed.") if table.removals[view.seat] else why
        cover = (
            say("The game is paused.") if table.is_paused else say("A computer is playing for you.")
        )
        return f"💤 **{why}**", cover
    if not view.is_awaited:
        return _waiting(say, cards, names, faces)
    clock = None
    if table.deadline and view.is_clocked:
        clock = say("ends {when}", when=relative_time(table.deadline))
    if cards.must_pass:
        task = say("Pick 3 cards for {name}", name=names[game.receiver(view.seat)])
        return dotted(say("**Your pass**"), clock), task
    task = _instruction(say, cards, faces)
    if view.chosen:
        task = say("Tap {card} again to play it", card=faces.inline(*view.chosen))
    return dotted(say("**Your turn**"), clock), task


def _waiting(say: Words, cards: SeatView, names: Sequence[str], faces: Faces) -> tuple[str, str]:
    game = cards.public
    if game.trick is None:
        giving = say("You are giving {cards}", cards=faces.inline(*cards.passed))
        if len(game.to_pass) > 1:
            return say("Waiting for {n} others to pass…", n=len(game.to_pass)), giving
        return say("Waiting for {name}", name=names[game.to_pass[0]]) + "…", giving
    if cards.legal:
        return say("Your card plays itself…"), say("There is nothing to decide")
    suit = game.trick.suit
    news = say("A new trick begins") if not game.trick.cards else say("A joker was led")
    waiting = position.waiting_for(say, game, names) + "…"
    return waiting, news if suit is None else say("The suit led is {suit}", suit=faces.suit(suit))


def _instruction(say: Words, cards: SeatView, faces: Faces) -> str:
    """Say what may be played, and why not the rest. It names no card that is not held."""
    game, trick = cards.public, cards.public.trick
    assert trick is not None
    turn = Turn(cards.hand, trick, game.rules, not game.tricks, game.hearts_broken)
    limits = frozenset(turn.limits())
    if not trick.cards and not game.tricks:
        return say(_OPENINGS[cards.legal[0].suit])
    if not trick.cards:
        return say(_INSTRUCTIONS[limits]) if limits else say("You lead: play any card")
    if trick.suit is None:
        return say("A joker was led: play any card")
    suit = faces.suit(trick.suit)
    can_follow = any(card.suit is trick.suit for card in cards.hand)
    if (
        can_follow
        and any(card.is_joker for card in cards.legal)
        and Limit.FIRST_TRICK not in limits
    ):
        return say("{suit} led: follow suit, or a joker", suit=suit)
    if limits or can_follow:
        return say(_INSTRUCTIONS[limits or frozenset({Limit.FOLLOW_SUIT})], suit=suit)
    return say("You have no {suit}: play any card", suit=suit)
