"""What the guided deal says: one idea a trick, and a move to try."""

from cogs.features.learn.lesson import Idea, advice
from cogs.ui.actions import Button
from cogs.ui.faces import Faces
from cogs.words import Words, phrase
from engine.rules import QUEEN_OF_SPADES, SeatView, card_values, moon_worth

LEARN = Button[()]("learn")

_GOAL = phrase("**Avoid points.** Each heart you take costs 1, and the queen of spades {queen}.")
_PASSING = phrase("**Passing** comes first. Give away your three highest cards.")
_TOPICS = (
    phrase("**Follow suit** if you can. The highest card of the suit led takes the trick."),
    phrase("**Duck.** Stay under the top card, and someone else takes the trick."),
    phrase("**Mind the queen** of spades. She costs {queen}, so drop her on a higher spade."),
    phrase("**Breaking hearts.** If you can't follow suit, drop a heart. Then they may be led."),
    phrase("**The moon.** If one player takes every heart and the queen, the others score {moon}."),
)
_ON_YOUR_OWN = phrase("**That's all the rules.** Now finish the deal.")
_IDEAS = {
    Idea.LEAD_LOW: phrase("Try {card}: low leads seldom win."),
    Idea.DUCK: phrase("Try {card}: high, but it still loses."),
    Idea.CANNOT_DUCK: phrase("You can't duck, so use up {card}."),
    Idea.DROP_QUEEN: phrase("Try {card}: someone else pays!"),
    Idea.DROP_POINTS: phrase("Try {card}: it gives a point away."),
    Idea.DROP_HIGH: phrase("Try {card}: throw away high cards."),
    Idea.ONLY_CARD: phrase("No choice this time: tap {card}."),
}


def guidance(say: Words, cards: SeatView, faces: Faces) -> list[str]:
    game = cards.public
    if game.to_pass:
        return ["🎓 " + _with_figures(say, cards, _GOAL), say(_PASSING)]
    topic = _TOPICS[len(game.tricks)] if len(game.tricks) < len(_TOPICS) else _ON_YOUR_OWN
    tip = say("Watch the others play.")
    if cards.legal:
        idea, card = advice(cards)
        tip = say(_IDEAS[idea], card=faces.inline(card))
    return ["🎓 " + _with_figures(say, cards, topic), "💡 " + tip]


def farewell(say: Words, cards: SeatView) -> list[str]:
    """Close the lesson, with any ideas that a deal which ended early did not reach."""
    result = cards.public.results[-1]
    reached = len(cards.public.tricks) - result.tricks_after - 1
    return [
        *(_with_figures(say, cards, topic) for topic in _TOPICS[max(0, reached) :]),
        say(
            "A whole game is deals like this one, until someone reaches 100 and the lowest total "
            "wins. **New game** starts one."
        ),
    ]


def _with_figures(say: Words, cards: SeatView, message: str) -> str:
    rules = cards.public.rules
    return say(message, queen=card_values(rules)[QUEEN_OF_SPADES], moon=moon_worth(rules))
