"""The daily deal's standings, the week's, and the result that a player can share."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from cogs.features.challenge.screens import lines, results
from cogs.features.challenge.screens.buttons import compare_button
from cogs.ui.actions import Button, TableButton
from cogs.ui.buttons import HAND
from cogs.ui.markup import dotted, medal, small
from cogs.ui.message import Accent, Component, Message, Style, box, button, row, text
from cogs.ui.names import listed_names
from cogs.words import Words
from engine.challenges import scoring
from engine.challenges.challenge import Entrant
from engine.challenges.scoring import PAR, Standing
from engine.store.challenges.daily import LISTED, Day, Week
from engine.tables import TableView, Venue

SHARE = TableButton[()]("share")
DAILY = Button[str]("daily")  # the day
WEEK = Button[str]("week")  # a day in it

_BAND_TOPS = (-1, 0, 4, 8, 12, 16, 25, 26)  # the most points in each band. The first is the moon
_LONGEST_BAR = 8


def own_result(say: Words, table: TableView, day: Day) -> list[str]:
    if (own := day.own) is None:
        return []
    found = [
        *results.own_moon(say, table, own.points),
        _own_place(say, day, own),
        _par(say, day),
        lines.who_par_is(say, day.sheet) or results.par_to_come(say, day.sheet.challenge),
        say.plural("🔥 Your streak: {n} day", "🔥 Your streak: {n} days", day.streaks[own.entrant]),
    ]
    return list(filter(None, found))


def compare(say: Words, day: Day) -> list[Component]:
    challenge = day.sheet.challenge
    return [compare_button(say, challenge)] if day.own and challenge.has_par else []


def standings(say: Words, day: Day, *, was_reset: bool) -> Message:
    leaders, own = day.ranked[:LISTED], day.own
    names = listed_names(say, (day.sheet.entrant(it.entrant) for it in [*leaders, own] if it))
    found = [_line(say, day, it, names[it.entrant]) for it in leaders]
    found = found or [say("There are no scores for this day.")]
    if own and own not in leaders:
        found += [say("-# Your place"), _line(say, day, own, names[own.entrant])]
    if was_reset:
        found.append(
            say("This server's standings were reset after you played, so your score is not listed.")
        )
    return _scores(say, day, *found)


def spread(say: Words, day: Day, *, is_spoken: bool = False) -> Message:
    """Show strangers' scores, with no names."""
    if not day.ranked:
        return no_scores(say, _date(day))
    own = day.own and lines.points(say, day.own.points)
    if day.own and len(day.ranked) > 1:
        place = say.ordinal(day.own.place)
        own = dotted(say("🏆 **{place}** of {people}", place=place, people=len(day.ranked)), own)
    return _scores(
        say, day, own, say("-# How many people scored what"), *_bands(say, day, is_spoken)
    )


def no_scores(say: Words, date: str) -> Message:
    return Message([_list(say, date, say("There are no scores for this day."))])


def share(say: Words, day: Day, own: Standing) -> Message:
    """Boast of a place alone. A score could tell others that a moon or the queen is coming.

    The message is never edited, so each line has to stay true on later days.
    """
    people = (day.sheet.entrant(it.entrant) for it in [*day.ranked[:LISTED], own])
    name, count = listed_names(say, people)[own.entrant], len(day.ranked)
    place = say("{place} of {people} when shared", place=say.ordinal(own.place), people=count)
    words = text(
        say("**{name}** played the daily deal of {day}", name=name, day=_date(day)),
        dotted(place if count > 1 else say("The first to finish it"), _streak(say, day, own)),
        say("-# Everyone gets the same cards each day. Type `/hearts daily` for today's."),
    )
    see_all = button(say("Standings"), DAILY.id(_date(day)))
    return Message([box(Accent.GOLD, words), row(see_all)])


def without_scores(
    say: Words, day: Day, unfinished: TableView | None, *, is_shut_out: bool = False
) -> Message:
    """Say who has played to someone who can still be ranked, to whom scores would be a clue."""
    is_among_strangers = day.sheet.challenge.place.venue is Venue.BOT_DM
    played = [it for it in day.sheet.entrants.values() if it.finished and not is_among_strangers]
    names = listed_names(say, played[:LISTED])
    found = [*(f"✅ {name}" for name in names.values()), lines.and_more(say, len(played) - LISTED)]
    advice, resume = say("Scores show once you have played: type `/hearts daily`."), None
    if is_shut_out:
        advice = say("You have had your try, so the scores show at midnight UTC.")
    elif unfinished:
        advice = say("Scores show once you have finished this deal.")
        resume = HAND(unfinished, say("My hand"), style=Style.BLUE)
    return Message(
        [_list(say, _date(day), *found, small(advice)), row(resume, _week_button(say, day))]
    )


def week(say: Words, found: Week, reader_id: int, *, has_names: bool) -> Message:
    heading = "### " + dotted(say("Daily deals"), say("week of {day}", day=found.monday))
    hidden = say("-# A day that you are still playing is left out.") if found.hides_a_day else None
    if not (ranked := scoring.standings(found.fields)):
        words = say("A day counts here once it has closed, at midnight UTC. None has yet.")
        return Message([box(Accent.GOLD, text(heading, hidden or words))])
    leaders = ranked[:LISTED] if has_names else []
    shown = [*leaders, *(it for it in ranked[len(leaders) :] if it.entrant == reader_id)]
    names = listed_names(say, (found.entrants.get(it.entrant, Entrant(it.entrant)) for it in shown))
    days, par = len(found.fields), scoring.par_share(found.fields)
    listed = text(
        heading,
        *(
            results.ranking(
                say, it, names[it.entrant], days, is_own=it.entrant == reader_id, is_final=False
            )
            for it in shown
        ),
        None if par is None else dotted(lines.par_name(say), f"**{say.percent(par)}**"),
        say.plural(
            "-# {people} ranked, over the {n} day that has closed.",
            "-# {people} ranked, over the {n} days that have closed.",
            days,
            people=say.count(len(ranked)),
        ),
        hidden,
        lines.scoring(say),
    )
    return Message([box(Accent.GOLD, listed)])


def _own_place(say: Words, day: Day, own: Standing) -> str:
    place, people = say.ordinal(own.place), len(day.ranked)
    if not day.sheet.challenge.takes_plays:
        if people == 1:
            return say("Nobody else finished it that day.")
        return say("🏆 **{place}** of {people}", place=place, people=people)
    if people == 1:
        return say("Nobody else has finished it so far.")
    return say.plural(
        "🏆 **{place}** of {n} person so far",
        "🏆 **{place}** of {n} people so far",
        people,
        place=place,
    )


def _scores(say: Words, day: Day, *found: str | None) -> Message:
    footer = say(
        "-# {n} ranked · fewest points wins · a new deal comes at midnight UTC", n=len(day.ranked)
    )
    body = _list(say, _date(day), *found, _par(say, day), lines.who_par_is(say, day.sheet), footer)
    return Message([body, row(*compare(say, day), _week_button(say, day))])


def _bands(say: Words, day: Day, is_spoken: bool) -> Iterator[str]:
    people = Counter(bisect_left(_BAND_TOPS, it.points) for it in day.ranked)
    own_band = day.own and bisect_left(_BAND_TOPS, day.own.points)
    for band, top in enumerate(_BAND_TOPS):
        if not band and not people[band]:
            continue
        bottom = _BAND_TOPS[band - 1] + 1 if band else top
        points = (
            f"{bottom}–{top}" if bottom < top else say.number(top if band else day.ranked[0].points)
        )
        length = math.ceil(_LONGEST_BAR * people[band] / max(people.values()))
        if is_spoken:
            yield say.plural(
                "{points} points: {n} person",
                "{points} points: {n} people",
                people[band],
                points=points,
            )
        else:
            bar = ("🟨" if band == own_band else "🟩") * length
            yield f"`{points:>5}` {bar} {say.count(people[band])}"


def _date(day: Day) -> str:
    return day.sheet.challenge.day or ""


def _par(say: Words, day: Day) -> str | None:
    score = day.sheet.fields.get(1, {}).get(PAR)
    return None if score is None else dotted(lines.par_name(say), lines.points(say, score))


def _week_button(say: Words, day: Day) -> Component:
    return button(say("The week"), WEEK.id(_date(day)))


def _list(say: Words, date: str, *found: str | None) -> Component:
    return box(Accent.GOLD, text("### " + dotted(say("Daily deal"), date), *found))


def _line(say: Words, day: Day, standing: Standing, name: str) -> str:
    has_streak = standing.entrant > 0 and day.streaks[standing.entrant] > 1
    return dotted(
        f"{medal(standing.place)} {name}",
        lines.points(say, standing.points),
        _streak(say, day, standing) if has_streak else None,
    )


def _streak(say: Words, day: Day, standing: Standing) -> str:
    return say.plural("🔥 {n} day", "🔥 {n} days", day.streaks[standing.entrant])
