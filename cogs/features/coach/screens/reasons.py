"""The coach's reasons in a learner's words, for Hint and Review alike."""

from collections.abc import Iterable

from cogs.ui.faces import Faces
from cogs.words import Words, phrase, phrases
from engine.computer.coach.advice import Advice
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure, Reason
from engine.rules import Cards

QUICK_LOOK = phrase("-# This was only a quick look, as my deeper search is not running just now.")
WHAT_POINTS_ARE = phrase(
    "-# That is your score for the deal against the table's average, over the ways that the unseen "
    "cards could lie."
)
_FACTS = {
    Claim.ONLY_CARD: phrase("It is the only card you may play."),
    Claim.NOTHING_TO_SCORE: phrase("Every scoring card has been taken, so any card will do."),
    Claim.EQUAL_CARDS: phrase("Any of your choices will do: no card in play ranks between them."),
    Claim.NOTHING_STANDS_OUT: phrase("No one reason stands out: it just looks best from here."),
    Claim.MOON_PLAN: phrase(
        "Try to shoot the moon: taking *every* penalty card gives you the best score of all."
    ),
    Claim.MOON_KEPT_OPEN: phrase(
        "Shooting the moon is a long shot, but this keeps it open: taking *every* penalty card "
        "gives you the best score."
    ),
    Claim.MOON_NEEDS_TRICK: phrase("So go for this trick, and choose the next lead."),
    Claim.MOON_SHEDS_WEAK: phrase(
        "So get rid of a weak card while the trick has no points, and save your winners."
    ),
    Claim.MOON_SPARES_TRICK: phrase("This trick has no points, so you can afford to lose it."),
    Claim.MOON_KEEPS_WINNERS: phrase("So keep your strongest cards, and pass weaker ones."),
    Claim.MOON_THREAT: phrase(
        "Careful: one rival has every point so far, and would shoot the moon by taking the rest."
    ),
    Claim.MOON_UNLIKELY: phrase(
        "One rival has every point so far, but is unlikely to take the rest and shoot the moon."
    ),
    Claim.STOPS_MOON: phrase("This stops that: they cannot win this trick, and it has points."),
    Claim.TRIES_TO_STOP_MOON: phrase("This stops that, unless they win this trick too."),
    Claim.LEADS_AGAINST_MOON: phrase(
        "Leading a heart gives the best chance that someone else takes a point."
    ),
    Claim.KEEPS_STOPPER: phrase(
        "Keep {cards}, which gives you a better chance to stop them later."
    ),
    Claim.KEEPS_POINTS_BACK: phrase("Keep {cards} for a trick that they are losing."),
    Claim.CANNOT_STOP_NOW: phrase(
        "One rival has every point so far and may shoot the moon, but you cannot take this trick."
    ),
    Claim.HARDLY_STOPPABLE: phrase(
        "One rival has every point so far, and you can hardly stop their moon now."
    ),
    Claim.DRAWS_QUEEN: phrase("A spade below the queen cannot catch her, and helps force her out."),
    Claim.QUEEN_TO_PARTNER: phrase(
        "You will know that your partner has the queen, and can take care not to force her out."
    ),
    Claim.RISKS_QUEEN: phrase(
        "The queen could fall on it now, but it is a danger for as long as you hold it."
    ),
    Claim.KEEPS_GUARD: phrase(
        "Keep {cards}: low spades save you from having to play a dangerous one."
    ),
    Claim.UNDER_QUEEN: phrase("It is below the queen, so it cannot catch her as {cards} could."),
    Claim.SHEDS_TOP_SPADES: phrase("If kept, {cards} could win a trick with the queen in it."),
    Claim.KEEPS_BONUS: phrase("Keep the bonus card {cards} for a trick that you can win."),
    Claim.CATCHES_BONUS: phrase(
        "It beats the bonus card in {suit}, if anyone has to play that now."
    ),
    Claim.KEEPS_CATCHER: phrase("Keep {cards}, which could win the bonus card later."),
    Claim.FREE_TRICK: phrase(
        "You play last and the trick has no points, so use up a high card and keep your low ones."
    ),
    Claim.SAFE_TO_SHED: phrase(
        "You are unlikely to take points on this trick, so it is a good time to use up a high card."
    ),
    Claim.SHEDS_IN_TIME: phrase(
        "There is some risk now, but a high card gets more dangerous as others run out of {suit}."
    ),
    Claim.CANNOT_DUCK: phrase(
        "You take this trick whatever you play, so use up a high card and keep a lower one."
    ),
    Claim.LIKELY_CANNOT_DUCK: phrase(
        "Even your lowest would probably take this trick, so use up a high card instead."
    ),
    Claim.LOWEST_MAY_LOSE: phrase(
        "You cannot play under the top card, and your lowest has the best chance of being beaten."
    ),
    Claim.LEADS_MIDDLING: phrase(
        "Someone else takes this trick about {chance} of the time, and then has to lead."
    ),
    Claim.NO_SAFE_LEAD: phrase("Any card that you lead will probably win the trick."),
    Claim.KEEPS_WAY_OUT: phrase(
        "It will probably lose the trick, and it saves {second} to lose a harder one later."
    ),
    Claim.SAVES_WAY_OUT: phrase(
        "It may win this trick, but it saves {second} to give up the lead later."
    ),
    Claim.LEADS_LOWEST: phrase(
        "It is your lowest card in {suit}, so it has the best chance to lose the trick."
    ),
    Claim.KEEPS_JOKER: phrase("Keep {cards}: a joker lets you lose a trick that would cost more."),
    Claim.KEEPS_LOW: phrase("Keep {cards}: a low card lets you lose a trick when you need to."),
    Claim.KEEPS_WINNER: phrase("Keep {cards}, in case you need to win a trick later."),
    Claim.KEEPS_AGAINST_MOON: phrase(
        "Keep {cards}, to stop a rival from taking every point and shooting the moon."
    ),
    Claim.OTHER_RISKS_POINTS: phrase(
        "It is safer than {cards}, which takes points on this trick about {chance} of the time."
    ),
    Claim.OTHER_KEEPS_LEAD: phrase(
        "It is likelier to give up the lead than {cards}, which wins about {chance} of the time."
    ),
    Claim.WINS_CHEAPLY: phrase(
        "You take this trick whatever you play, so save {second} for one that you need to win."
    ),
    Claim.DISCARDS_UNBEATABLE: phrase(
        "Nobody else holds {suit}, so get rid of it before you have to lead it and win."
    ),
    Claim.CANNOT_WIN: phrase("You have no {suit}, so no card of yours can win this trick."),
    Claim.SPARES_PARTNER: phrase("Your partner is winning this trick, so add no points to it."),
    Claim.HIGHEST_DUCK: phrase(
        "It is your highest card that still loses to {second}, so you keep a lower one for later."
    ),
    Claim.HIGHER_DUCK: phrase(
        "It loses this trick too, and it saves {second} to lose a harder one."
    ),
    Claim.AVOIDS_LEAD: phrase(
        "It stays under {second}, so you do not have to lead the next trick."
    ),
    Claim.AVOIDS_RISK: phrase(
        "It stays under {second}. A higher card could win the trick, with any points added to it."
    ),
    Claim.DUCKS: phrase("It stays under {second}, so it cannot win the trick."),
    Claim.JOKER: phrase("A joker cannot win this trick, and it saves your other cards."),
    Claim.DISCARDS: phrase("It cannot win this trick, so get rid of your highest card in {suit}."),
    Claim.DISCARDS_TOP_HEART: phrase(
        "It cannot win this trick, so drop your highest heart before it wins one full of hearts."
    ),
    Claim.DISCARDS_HIGH: phrase(
        "It cannot win this trick, so get rid of it now: later it could win one with points."
    ),
    Claim.SHEDS_HIGH_CARDS: phrase("If kept, {cards} could win tricks that others drop points on."),
    Claim.SHEDS_HIGH_HEARTS: phrase("If kept, {cards} could win a trick full of hearts."),
    Claim.EMPTIES_SUIT: phrase(
        "It is your last card in {suit}: when they are next led, you can drop a bad card."
    ),
    Claim.PASSES_SUIT: phrase("With no {suit} left, you could drop bad cards when they are led."),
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
    Claim.QUEEN_WOULD_WIN: phrases(
        "Playing {cards} could win this trick, and cost you her {n} point.",
        "Playing {cards} could win this trick, and cost you her {n} points.",
    ),
    Claim.QUEEN_GUARDED: phrases(
        "Keep {cards} ({n} point): with so many low spades, you can wait to drop her on someone.",
        "Keep {cards} ({n} points): with so many low spades, you can wait to drop her on someone.",
    ),
    Claim.QUEEN_WAITS: phrases(
        "Dropping {cards} and her {n} point is tempting, but this comes first.",
        "Dropping {cards} and her {n} points is tempting, but this comes first.",
    ),
    Claim.QUEEN_KEPT: phrases(
        "Keep {cards} ({n} point) for now: while you hold her, nobody can drop her on you.",
        "Keep {cards} ({n} points) for now: while you hold her, nobody can drop her on you.",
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
        "Go for this trick although it holds {n} point, and save {second} to lose a worse one.",
        "Go for this trick although it holds {n} points, and save {second} to lose a worse one.",
    ),
    Claim.OTHER_TAKES_POINTS: phrases(
        "Choosing {cards} would win this trick and its {n} point.",
        "Choosing {cards} would win this trick and its {n} points.",
    ),
    Claim.GIVES_POINTS: phrases(
        "It cannot win this trick, so someone else gets its {n} point.",
        "It cannot win this trick, so someone else gets its {n} points.",
    ),
    Claim.HOPES_TO_BE_BEATEN: phrases(
        "The trick holds {n} point and you cannot get under it, so play low and hope to lose.",
        "The trick holds {n} points and you cannot get under it, so play low and hope to lose.",
    ),
    Claim.DUCKS_POINTS: phrases(
        "It stays under {second}. A higher card could win this trick and its {n} point.",
        "It stays under {second}. A higher card could win this trick and its {n} points.",
    ),
    Claim.LEADS_LOW: phrases(
        "{n} unseen card beats it, so someone else will probably take the trick and have to lead.",
        "{n} unseen cards beat it, so someone else will probably take the trick and have to lead.",
    ),
    Claim.SHORTENS_SUIT: phrases(
        "It leaves {n} card in {suit}: once out, you can drop bad cards when they are led.",
        "It leaves {n} cards in {suit}: once out, you can drop bad cards when they are led.",
    ),
}
_CHANCES = {
    Claim.MOON_PLAN: phrase("Your chance is about {chance}."),
    Claim.MOON_THREAT: phrase("Their chance is about {chance}."),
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
    Measure.POINTS: phrase("Choosing {other} would leave you {gap} points worse off, on average."),
    Measure.GAME: phrase("Choosing {other} would make you less likely to win the game."),
    Measure.ABOUT_EQUAL: phrase("It is close, though: {other} would do about as well."),
}


def hint_note(say: Words, faces: Faces, advice: Advice) -> str:
    cards, why = faces.inline(*advice.cards), explanation(say, faces, advice.reasons)
    if len(advice.cards) > 1:
        note = say("💡 Pass {cards}. {why}", cards=cards, why=why)
    else:
        note = say("💡 Play {cards}. {why}", cards=cards, why=why)
    return f"{note}\n{say(QUICK_LOOK)}" if advice.is_rough else note


def better_move(
    say: Words, faces: Faces, move: Cards, gain: float, reasons: Iterable[Reason]
) -> str:
    """`WHAT_POINTS_ARE` belongs on the same screen."""
    return say(
        "**Better:** {cards}, by {points} points on average. {why}",
        cards=faces.inline(*move),
        points=say.tenths(gain),
        why=explanation(say, faces, reasons),
    ).rstrip()


def explanation(say: Words, faces: Faces, reasons: Iterable[Reason]) -> str:
    """Word the reasons for a move. They follow a sentence that names it."""
    return " ".join(
        _fact(say, faces, reason) if isinstance(reason, Fact) else _comparison(say, faces, reason)
        for reason in reasons
    )


def _fact(say: Words, faces: Faces, fact: Fact) -> str:
    suits = sorted({it.suit for it in fact.cards}) if fact.suit is None else [fact.suit]
    slots = {
        "cards": faces.inline(*fact.cards),
        "second": faces.inline(fact.second) if fact.second else "",
        "suit": say.either(map(say.suit, suits)),
        # Playouts are a sample, so they never prove a certainty.
        "chance": "" if fact.chance is None else say.percent(min(max(fact.chance, 0.01), 0.99)),
    }
    if fact.claim in _CHANCES and fact.chance is not None:
        return say(_FACTS[fact.claim]) + " " + say(_CHANCES[fact.claim], **slots)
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
