"""The daily deal's standings, and the result that a player can share."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from cogs.ui.actions import Button, TableButton
from cogs.ui.buttons import HAND
from cogs.ui.markup import dotted, medal, small
from cogs.ui.message import Accent, Component, Message, Style, box, button, row, text
from cogs.ui.names import listed_names
from cogs.words import Words
from engine.store.daily import Entry, Standings
from engine.tables import TableView

SHARE = TableButton[()]("share")
DAILY = Button[str]("daily")  # the day

_BAND_TOPS = (0, 4, 8, 12, 16, 25, 26)  # the most points in each band of the spread
_LONGEST_BAR = 8


def standings(say: Words, day: Standings, *, was_reset: bool) -> Message:
    names = listed_names(say, filter(None, [*day.leaders, day.own]))
    lines = [_line(say, entry, names) for entry in day.leaders]
    lines = lines or [say("There are no scores for this day.")]
    if day.own and day.own not in day.leaders:
        lines += [say("-# Your place"), _line(say, day.own, names)]
    if was_reset:
        lines.append(
            say("This server's standings were reset after you played, so your score is not listed.")
        )
    return Message([_list(say, day, *lines, _footer(say, day))])


def spread(say: Words, day: Standings, *, is_spoken: bool = False) -> Message:
    """Show strangers' scores, with no names."""
    if not day.scores:
        return Message([_list(say, day, say("There are no scores for this day."))])
    own = day.own and dotted(
        say("🏆 **{place}** of {people}", place=say.ordinal(day.own.place), people=day.people),
        say.plural("**{n} point**", "**{n} points**", day.own.score),
    )
    heading = say("-# How many people scored what")
    return Message([_list(say, day, own, heading, *_bands(say, day, is_spoken), _footer(say, day))])


def share(say: Words, day: Standings, own: Entry) -> Message:
    """Boast of a place alone. A score could tell others that a moon or the queen is coming.

    The message is never edited, so each line has to stay true on later days.
    """
    name = listed_names(say, [*day.leaders, own])[own.user_id]
    place = say("{place} of {people} when shared", place=say.ordinal(own.place), people=day.people)
    words = text(
        say("**{name}** played the daily deal of {day}", name=name, day=day.day),
        dotted(place, _streak(say, own)),
        say("-# Everyone gets the same cards each day. Type `/hearts daily` for today's."),
    )
    see_all = button(say("Standings"), DAILY.id(day.day))
    return Message([box(Accent.GOLD, words), row(see_all)])


def without_scores(say: Words, day: Standings, unfinished: TableView | None) -> Message:
    """List the places for someone who can still be ranked, to whom scores would be a clue."""
    names = listed_names(say, day.leaders)
    lines = [f"{medal(entry.place)} {names[entry.user_id]}" for entry in day.leaders]
    if unfinished is None:
        advice = small(say("Scores show once you have played: type `/hearts daily`."))
        return Message([_list(say, day, *lines, advice)])
    advice = small(say("Scores show once you have finished this deal."))
    resume = HAND(unfinished, say("My hand"), style=Style.BLUE)
    return Message([_list(say, day, *lines, advice), row(resume)])


def _bands(say: Words, day: Standings, is_spoken: bool) -> Iterator[str]:
    people = Counter(bisect_left(_BAND_TOPS, score) for score in day.scores)
    for band, top in enumerate(_BAND_TOPS):
        bottom = _BAND_TOPS[band - 1] + 1 if band else 0
        points = f"{bottom}–{top}" if bottom < top else str(top)
        is_own = day.own is not None and bottom <= day.own.score <= top
        bar = ("🟨" if is_own else "🟩") * -(-_LONGEST_BAR * people[band] // max(people.values()))
        if is_spoken:
            yield say.plural(
                "{points} points: {n} person",
                "{points} points: {n} people",
                people[band],
                points=points,
            )
        else:
            yield f"`{points:>5}` {bar} {say.count(people[band])}"


def _footer(say: Words, day: Standings) -> str:
    return say(
        "-# {n} ranked · fewest points wins · a new deal comes at midnight UTC", n=day.people
    )


def _list(say: Words, day: Standings, *lines: str | None) -> Component:
    return box(Accent.GOLD, text("### " + dotted(say("Daily deal"), day.day), *lines))


def _line(say: Words, entry: Entry, names: dict[int, str]) -> str:
    return dotted(
        f"{medal(entry.place)} {names[entry.user_id]}",
        say.plural("**{n} point**", "**{n} points**", entry.score),
        _streak(say, entry) if entry.streak > 1 else None,
    )


def _streak(say: Words, entry: Entry) -> str:
    return say.plural("🔥 {n} day", "🔥 {n} days", entry.streak)
