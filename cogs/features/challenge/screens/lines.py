"""Sentences that several of a challenge's screens share."""

from collections.abc import Iterator, Sequence

from cogs.ui.markup import dotted
from cogs.ui.names import listed_names
from cogs.words import Words, phrase
from engine.challenges.challenge import Challenge, Entrant
from engine.computer import Level
from engine.store.challenges.sheets import Sheet

_PAR_IS = {
    Level.HARD: phrase("-# Par is my best computer, playing your cards."),
    Level.NORMAL: phrase(
        "-# Par is a Normal computer playing your cards, as my deeper search was not running."
    ),
}


def par_name(say: Words) -> str:
    return say("Par") + "\u00a0🤖"


def who_par_is(say: Words, sheet: Sheet) -> str | None:
    levels = set(sheet.par_levels.values())
    if len(levels) > 1:
        return say(
            "-# Par is my best computer playing your cards, or a Normal one where my deeper search "
            "was not running."
        )
    return say(_PAR_IS[levels.pop()]) if levels else None


def new_opponents(say: Words, challenge: Challenge) -> str | None:
    if not challenge.has_new_opponents:
        return None
    return say(
        "⚠️ I was upgraded after play began, so the computers may answer some moves differently."
    )


def name_of(say: Words, challenge: Challenge) -> str:
    return say("Duel") if challenge.is_duel else say("Challenge")


def deals_done(say: Words, finished: int, deals: int) -> str:
    return say.plural("{done} of {n} deal", "{done} of {n} deals", deals, done=say.count(finished))


def points(say: Words, score: int) -> str:
    return say.plural("**{n} point**", "**{n} points**", score)


def progress(say: Words, challenge: Challenge, entrants: Sequence[Entrant]) -> Iterator[str]:
    """Say who has played how far, which tells nothing of the cards."""
    names = listed_names(say, entrants)
    for it in entrants:
        mark = "✅" if it.finished == challenge.deals else "⏳"
        yield dotted(f"{mark} {names[it.user_id]}", deals_done(say, it.finished, challenge.deals))


def and_more(say: Words, count: int) -> str | None:
    return say.plural("-# and {n} more", "-# and {n} more", count) if count > 0 else None


def scoring(say: Words) -> str:
    return say(
        "-# Each deal gives you the share of the others, par included, who took more points than "
        "you. A tie counts half. Your result is the average, and an unplayed deal is 0%."
    )
