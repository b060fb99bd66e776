"""What the guided deal says: each rule when it first matters, and a move to try."""

from collections.abc import Iterator

from cogs.features.coach.screens.reasons import hint_note
from cogs.features.learn.lesson import Rule, rules_by_screen, tip
from cogs.ui.actions import Button
from cogs.ui.faces import Faces
from cogs.words import Words, phrase
from engine.computer.coach.advice import Advice
from engine.rules import SeatView, Suit

LEARN = Button[()]("learn")

_RULES = {
    Rule.AIM: phrase(
        "**Take few points.** Each heart you take is 1, and the queen of spades 13. You take "
        "cards by playing high ones."
    ),
    Rule.RANKS: phrase(
        "**Aces are high** in each of the four suits, then K, Q, J and 10 down to 2."
    ),
    Rule.PASS: phrase("**First, pass** three cards, such as high ones. You get three back."),
    Rule.OPENING: phrase(
        "**A trick** is one card from each player, in turn. To play its first card is to *lead*. "
        "The two of clubs leads the first trick."
    ),
    Rule.FOLLOWING: phrase("**Follow suit:** if you hold the suit that was led, you must play it."),
    Rule.TAKING: phrase(
        "**The highest card of the suit led** takes the trick, and any points in it. Its player "
        "leads the next."
    ),
    Rule.DISCARDING: phrase(
        "**A player with none of the suit led** may play any card. It cannot take the trick, "
        "however high it is."
    ),
    Rule.BREAKING: phrase(
        "**You can't lead a heart** until one has been played, unless you hold nothing else. That "
        "first heart *breaks* hearts."
    ),
    Rule.QUEEN: phrase(
        "**Beware the queen of spades:** her 13 points go to whoever takes her trick. When spades "
        "are led, the king or ace would take her."
    ),
    Rule.MOON: phrase(
        "**Shooting the moon:** if one player takes every heart and the queen of spades, they "
        "score 0 and everyone else scores 26."
    ),
    Rule.END: phrase(
        "**That was one deal.** A whole game deals again until someone's total reaches 100, and "
        "the lowest total wins."
    ),
}


def guidance(say: Words, cards: SeatView, faces: Faces) -> list[str]:
    if not (cards.legal or cards.must_pass):
        return ["🎓 " + say("Watch the others play.")]
    rules = ("🎓 " + say(_RULES[rule]) for rule in rules_by_screen(cards)[-1])
    return [*rules, *_surprise(say, cards, faces), *_broken(say, cards), _tip(say, cards, faces)]


def farewell(say: Words, cards: SeatView, unseen_turns: int) -> list[str]:
    """Give the rules that are left. The last tricks play themselves, and so teach none."""
    screens = rules_by_screen(cards)
    taught = {rule for screen in screens[: len(screens) - unseen_turns] for rule in screen}
    return ["🎓 " + say(sentence) for rule, sentence in _RULES.items() if rule not in taught]


def _tip(say: Words, cards: SeatView, faces: Faces) -> str:
    advice = tip(cards)
    if cards.must_pass:  # whose reasons would use words that have yet to be taught
        return say("💡 Try {cards}.", cards=faces.inline(*advice.cards))
    return hint_note(say, faces, Advice(advice.cards, advice.reasons[:1]))


def _surprise(say: Words, cards: SeatView, faces: Faces) -> Iterator[str]:
    """Explain why the learner's last card, of another suit, did not take its trick."""
    for trick in cards.public.tricks[-1:]:
        plays = dict(trick.plays)
        own, winning = plays[cards.seat], plays[trick.winner]
        if own.suit is not winning.suit:
            yield say(
                "Your {own} was not in the suit led, so {winning} took that trick.",
                own=faces.inline(own),
                winning=faces.inline(winning),
            )


def _broken(say: Words, cards: SeatView) -> Iterator[str]:
    """Say so after the trick that broke hearts, if the rule came before it."""
    with_hearts = [it for it in cards.public.tricks if any(c.suit is Suit.HEARTS for c in it.cards)]
    is_taught = any(Rule.BREAKING in screen for screen in rules_by_screen(cards))
    if is_taught and with_hearts and with_hearts[0] is cards.public.tricks[-1]:
        yield say("A heart has been played, so hearts can now be led.")
