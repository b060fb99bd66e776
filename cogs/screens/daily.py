"""The daily deal's standings, and the result that a player can share."""

from cogs.screens import custom_id
from cogs.screens.custom_id import Action
from cogs.screens.message import Accent, Message, box, button, row, text
from cogs.screens.names import plain
from cogs.screens.words import count, medal, ordinal
from engine.store.daily import Entry, Standings


def standings(day: Standings) -> Message:
    lines = [_line(entry) for entry in day.leaders] or ["Nobody has finished it yet."]
    if day.own and day.own not in day.leaders:
        lines += ["-# Your place", _line(day.own)]
    footer = f"-# {day.people} finished · fewest points wins · a new deal comes at midnight UTC"
    return Message([box(Accent.GOLD, text(f"### Daily deal · {day.day}", *lines, footer))])


def summary(day: Standings) -> str | None:
    """Return the asker's place and streak in a line."""
    if day.own is None:
        return None
    return f"{ordinal(day.own.place)} of {day.people} so far · 🔥 {count(day.own.streak, 'day')}"


def share(day: Standings, name: str) -> Message:
    """Boast of a place alone. A score could tell others that a moon or the queen is coming."""
    words = text(
        f"**{plain(name)}** played the daily deal of {day.day}",
        summary(day),
        "-# Same cards for everyone: type `/hearts daily` to try them.",
    )
    see_all = button("Standings", custom_id.write(Action.DAILY, day.day))
    return Message([box(Accent.GOLD, words), row(see_all)])


def without_scores(day: Standings) -> Message:
    """List the places for someone who has yet to play, to whom scores would be a clue."""
    lines = [f"{medal(entry.place)} {plain(entry.name)}" for entry in day.leaders]
    footer = "-# Scores show once you have played: type `/hearts daily`."
    return Message([box(Accent.GOLD, text(f"### Daily deal · {day.day}", *lines, footer))])


def _line(entry: Entry) -> str:
    streak = f" · 🔥 {count(entry.streak, 'day')}" if entry.streak > 1 else ""
    return f"{medal(entry.place)} {plain(entry.name)} · **{count(entry.score, 'point')}**{streak}"
