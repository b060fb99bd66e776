"""What the guided deal says: one idea a trick, and a move to try."""

from cogs.screens.faces import Faces
from cogs.words import Words, phrase
from engine.rules import QUEEN_OF_SPADES, SeatView, card_values, moon_worth
from engine.tables.lesson import Idea, advice

_GOAL = phrase(
    "**Take as few points as you can.** Each heart you win costs 1, and the queen of spades "
    "{queen}."
)
_PASSING = phrase(
    "**Passing** comes first: give away three cards. High ones win tricks, so try those."
)
_TOPICS = (
    phrase(
        "**Follow suit.** Everyone plays one card of the suit that was led, and the highest takes "
        "them all. That is a trick."
    ),
    phrase(
        "**Duck.** Play under the highest card, and someone else takes the trick and its points."
    ),
    phrase(
        "**Mind the queen of spades.** She costs her taker {queen}. The ace and king of spades "
        "can catch her."
    ),
    phrase(
        "**Breaking hearts.** With none of the suit led you may play anything, even a heart. Only "
        "after that can hearts be led."
    ),
    phrase(
        "**The moon.** Take *every* heart and the queen, and everyone else scores {moon} instead. "
        "It is rare: taking one heart stops it."
    ),
)
_ON_YOUR_OWN = phrase(
    "**Those are all the rules.** Now finish the deal, taking as little as you can."
)
_IDEAS = {
    Idea.LEAD_LOW: phrase("Try {card}: a low lead seldom takes the trick."),
    Idea.DUCK: phrase("Try {card}: your highest card that still loses."),
    Idea.CANNOT_DUCK: phrase("You cannot duck this time, so use up {card}."),
    Idea.DROP_QUEEN: phrase("Play {card}: she cannot win this trick, so someone else pays!"),
    Idea.DROP_POINTS: phrase("Try {card}: someone else will take its point."),
    Idea.DROP_HIGH: phrase("Try {card}: a high card is best thrown away."),
    Idea.ONLY_CARD: phrase("You have no choice this time: tap {card}."),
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
    return ["🎓 " + _with_figures(say, cards, topic), tip]


def farewell(say: Words, cards: SeatView) -> list[str]:
    """Close the lesson, with any ideas that a deal which ended early did not reach."""
    result = cards.public.results[-1]
    reached = len(cards.public.tricks) - result.tricks_after - 1
    return [
        *(_with_figures(say, cards, topic) for topic in _TOPICS[max(0, reached) :]),
        say(
            "A whole game is deals like this one, until someone reaches 100 and the lowest total "
            "wins. Type `/hearts start` to play one."
        ),
    ]


def _with_figures(say: Words, cards: SeatView, message: str) -> str:
    rules = cards.public.rules
    return say(message, queen=card_values(rules)[QUEEN_OF_SPADES], moon=moon_worth(rules))
