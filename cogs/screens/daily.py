"""The daily deal's standings, and the result that a player can share."""

from cogs.screens import custom_id
from cogs.screens.board import table_button
from cogs.screens.custom_id import Action
from cogs.screens.message import Accent, Component, Message, Style, box, button, row, text
from cogs.screens.names import listed_names
from cogs.screens.words import count, medal, ordinal, small
from engine.store.daily import Entry, Standings
from engine.tables import TableView

WAS_RESET = "This server's standings were reset after you played, so your score is not listed."


def standings(day: Standings, *, was_reset: bool) -> Message:
    names = listed_names(filter(None, [*day.leaders, day.own]))
    lines = [_line(entry, names) for entry in day.leaders] or ["There are no scores for this day."]
    if day.own and day.own not in day.leaders:
        lines += ["-# Your place", _line(day.own, names)]
    footer = f"-# {day.people} ranked · fewest points wins · a new deal comes at midnight UTC"
    return Message([_list(day, *lines, WAS_RESET if was_reset else None, footer)])


def share(day: Standings, own: Entry) -> Message:
    """Boast of a place alone. A score could tell others that a moon or the queen is coming.

    The message is never edited, so each line has to stay true on later days.
    """
    name = listed_names([*day.leaders, own])[own.user_id]
    words = text(
        f"**{name}** played the daily deal of {day.day}",
        f"{ordinal(own.place)} of {day.people} when shared · 🔥 {count(own.streak, 'day')}",
        "-# Everyone gets the same cards each day. Type `/hearts daily` for today's.",
    )
    see_all = button("Standings", custom_id.write(Action.DAILY, day.day))
    return Message([box(Accent.GOLD, words), row(see_all)])


def without_scores(day: Standings, unfinished: TableView | None) -> Message:
    """List the places for someone who can still be ranked, to whom scores would be a clue."""
    names = listed_names(day.leaders)
    lines = [f"{medal(entry.place)} {names[entry.user_id]}" for entry in day.leaders]
    if unfinished is None:
        advice = small("Scores show once you have played: type `/hearts daily`.")
        return Message([_list(day, *lines, advice)])
    advice = small("Scores show once you have finished this deal.")
    resume = table_button(unfinished, "My hand", Action.HAND, Style.BLUE)
    return Message([_list(day, *lines, advice), row(resume)])


def _list(day: Standings, *lines: str | None) -> Component:
    return box(Accent.GOLD, text(f"### Daily deal · {day.day}", *lines))


def _line(entry: Entry, names: dict[int, str]) -> str:
    streak = f" · 🔥 {count(entry.streak, 'day')}" if entry.streak > 1 else ""
    score = count(entry.score, "point")
    return f"{medal(entry.place)} {names[entry.user_id]} · **{score}**{streak}"
