"""The coach's reasons in a learner's words, for Hint and Review alike."""

from collections.abc import Iterable

from cogs.ui.faces import Faces
from cogs.words import Words, phrase, phrases
from engine.computer.coach.advice import Advice
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure, Reason

_FACTS = {
    Claim.ONLY_CARD: phrase("It is the only card you may play."),
    Claim.NOTHING_TO_SCORE: phrase("Every scoring card has been taken, so any card will do."),
    Claim.EQUAL_CARDS: phrase("Any of your choices will do: no card in play ranks between them."),
    Claim.NOTHING_STANDS_OUT: phrase("No one reason stands out: it just looks best from here."),
    Claim.MOON_IN_REACH: phrase("You could shoot the moon."),
    Claim.MOON_CHANCE: phrase("You could shoot the moon: the chance is about {chance}."),
    Claim.STOPS_MOON: phrase("A rival could shoot the moon, and this trick stops them."),
    Claim.DRAWS_QUEEN: phrase("Leading spades below the queen helps force her out."),
    Claim.SHEDS_TOP_SPADES: phrase("If kept, {cards} could win a trick with the queen in it."),
    Claim.FREE_TRICK: phrase("You play last, and taking this trick adds no points."),
    Claim.CANNOT_DUCK: phrase("You take this trick anyway, so use up your highest card."),
    Claim.TAKES_LEAD: phrase("It is sure to win this trick, so you choose the next lead."),
    Claim.LIKELY_FREE_TRICK: phrase("It will probably win this trick with no penalty in it."),
    Claim.LIKELY_WINS: phrase("It will probably win this trick, so you choose the next lead."),
    Claim.MAY_WIN: phrase("It wins this trick about {chance} of the time."),
    Claim.LIKELY_LOSES: phrase("Someone will probably beat it and take the trick."),
    Claim.HIGHEST_DUCK: phrase("It is your highest card that still loses to {second}."),
    Claim.DUCKS: phrase("It stays under {second}, so someone else takes the trick."),
    Claim.JOKER: phrase("A joker cannot win this trick, and it saves your other cards."),
    Claim.DISCARDS: phrase("You have no {suit}, so it cannot win this trick."),
    Claim.SHEDS_HIGH_CARDS: phrase("If kept, {cards} could win tricks you do not want."),
    Claim.EMPTIES_SUIT: phrase("Once out of {suit}, you can dump bad cards on them."),
    Claim.PASSES_SUIT: phrase("If you get no more {suit}, you can dump bad cards on them."),
}
_COUNTED_FACTS = {
    Claim.QUEEN_FOR_MOON: phrases(
        "For that you must take {cards} and her {n} point yourself.",
        "For that you must take {cards} and her {n} points yourself.",
    ),
    Claim.QUEEN_PASSED: phrases(
        "This gets rid of the queen, who costs {n} point.",
        "This gets rid of the queen, who costs {n} points.",
    ),
    Claim.QUEEN_GIVEN: phrases(
        "She cannot win this trick, so someone else gets her {n} point.",
        "She cannot win this trick, so someone else gets her {n} points.",
    ),
    Claim.QUEEN_SHARED: phrases(
        "Your side may still take her, and her {n} point counts for you both.",
        "Your side may still take her, and her {n} points count for you both.",
    ),
    Claim.QUEEN_TAKEN: phrases(
        "She wins this trick, so you take her {n} point now.",
        "She wins this trick, so you take her {n} points now.",
    ),
    Claim.QUEEN_RISKED: phrases(
        "She costs {n} point unless someone plays a higher spade.",
        "She costs {n} points unless someone plays a higher spade.",
    ),
    Claim.QUEEN_GUARDED: phrases(
        "Keep {cards} ({n} point): your low spades give you time to dump her.",
        "Keep {cards} ({n} points): your low spades give you time to dump her.",
    ),
    Claim.QUEEN_KEPT: phrases(
        "Keep {cards} for now, though taking her costs {n} point.",
        "Keep {cards} for now, though taking her costs {n} points.",
    ),
    Claim.TAKES_BONUS: phrases(
        "It wins a bonus: this trick is worth {n} point so far.",
        "It wins a bonus: this trick is worth {n} points so far.",
    ),
    Claim.TRIES_FOR_BONUS: phrases(
        "It tries for a bonus: this trick is worth {n} point so far.",
        "It tries for a bonus: this trick is worth {n} points so far.",
    ),
    Claim.SAVES_LOW_CARD: phrases(
        "It takes {n} point now, but saves {second} to lose a later trick.",
        "It takes {n} points now, but saves {second} to lose a later trick.",
    ),
    Claim.OTHER_TAKES_POINTS: phrases(
        "Choosing {cards} would win this trick and its {n} point.",
        "Choosing {cards} would win this trick and its {n} points.",
    ),
    Claim.GIVES_POINTS: phrases(
        "It cannot win this trick, so someone else gets its {n} point.",
        "It cannot win this trick, so someone else gets its {n} points.",
    ),
    Claim.CAN_BE_BEATEN: phrases(
        "{n} card you have not seen could beat it.", "{n} cards you have not seen could beat it."
    ),
    Claim.SHORTENS_SUIT: phrases(
        "It leaves {n} card in {suit}: run out, and you can dump bad cards.",
        "It leaves {n} cards in {suit}: run out, and you can dump bad cards.",
    ),
}
_MEASURED_RISK = phrases(
    "She costs {n} point if nobody beats her, a risk of about {chance}.",
    "She costs {n} points if nobody beats her, a risk of about {chance}.",
)
_COMPARISONS = {
    Measure.HEARTS: phrase(
        "Choosing {other} would cost you about {otherwise} hearts this deal, not {advised}."
    ),
    Measure.BONUS: phrase(
        "Choosing {other} would cut your chance of a {points} bonus from {advised} to {otherwise}."
    ),
    Measure.OWN_MOON: phrase(
        "Choosing {other} would cut your chance of the moon from {advised} to {otherwise}."
    ),
    Measure.OTHER_MOON: phrase(
        "Choosing {other} would raise a rival's chance of the moon from {advised} to {otherwise}."
    ),
    Measure.POINTS: phrase("Choosing {other} would leave you about {gap} points worse off."),
    Measure.GAME: phrase("Choosing {other} would make you less likely to win the game."),
    Measure.ABOUT_EQUAL: phrase("It hardly matters if you choose {other} instead."),
}


def hint_note(say: Words, faces: Faces, advice: Advice) -> str:
    cards, why = faces.inline(*advice.cards), explanation(say, faces, advice.reasons)
    if len(advice.cards) > 1:
        return say("💡 Pass {cards}. {why}", cards=cards, why=why)
    return say("💡 Play {cards}. {why}", cards=cards, why=why)


def explanation(say: Words, faces: Faces, reasons: Iterable[Reason]) -> str:
    """Word the reasons for a move. They follow a sentence that names it."""
    return " ".join(
        _fact(say, faces, reason) if isinstance(reason, Fact) else _comparison(say, faces, reason)
        for reason in reasons
    )


def _fact(say: Words, faces: Faces, fact: Fact) -> str:
    slots = {
        "cards": faces.inline(*fact.cards),
        "second": faces.inline(fact.second) if fact.second else "",
        "suit": "" if fact.suit is None else say.suit(fact.suit),
        # Playouts are a sample, so they never prove a certainty.
        "chance": "" if fact.chance is None else say.percent(min(max(fact.chance, 0.01), 0.99)),
    }
    if fact.claim in _FACTS:
        return say(_FACTS[fact.claim], **slots)
    is_measured = fact.claim is Claim.QUEEN_RISKED and fact.chance is not None
    forms = _MEASURED_RISK if is_measured else _COUNTED_FACTS[fact.claim]
    return say.plural(*forms, fact.number, **slots)


def _comparison(say: Words, faces: Faces, comparison: Comparison) -> str:
    figure = say.tenths if comparison.measure is Measure.HEARTS else say.percent
    slots = {
        "other": faces.inline(*comparison.other),
        "advised": figure(comparison.advised),
        "otherwise": figure(comparison.otherwise),
        "gap": say.tenths(comparison.gap),
        "points": say.number(comparison.points),
    }
    if comparison.measure is Measure.QUEEN:
        return say.plural(
            "Choosing {other} would raise your risk of the queen's {n} point"
            " from {advised} to {otherwise}.",
            "Choosing {other} would raise your risk of the queen's {n} points"
            " from {advised} to {otherwise}.",
            comparison.points,
            **slots,
        )
    return say(_COMPARISONS[comparison.measure], **slots)
