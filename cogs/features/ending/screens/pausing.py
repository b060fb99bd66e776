"""A slow game's pause: who has asked for one, and the buttons that answer."""

from collections.abc import Sequence

from cogs.ui.actions import TableButton
from cogs.ui.message import Component, Style
from cogs.words import Words
from engine.tables import PlayerView, TableView
from engine.tables.agenda import LONGEST_BREAK_DAYS

PAUSE = TableButton[()]("pause")
AGREE_TO_PAUSE = TableButton[()]("pausetoo")
UNPAUSE = TableButton[()]("unpause")


def news(say: Words, table: TableView, names: Sequence[str]) -> str | None:
    if table.is_on_break:
        return say(
            "⏸️ **Paused:** the clock is off until a player resumes. The game closes if nobody "
            "taps for {days} days.",
            days=LONGEST_BREAK_DAYS,
        )
    asking = say.listing(names[seat] for seat in table.pause_wishes or ())
    return asking and say("⏸️ {names} asked to pause. The clock stops once all agree.", names=asking)


def buttons(say: Words, view: PlayerView) -> list[Component]:
    table, wishes = view.table, view.table.pause_wishes
    if wishes is None:
        return []
    if table.is_on_break:
        return [UNPAUSE(table, say("Resume"), style=Style.GREEN)]
    agree = AGREE_TO_PAUSE(table, say("Agree to pause"))
    if table.open_vote is not None:  # which has a Play on of its own
        is_asked = bool(wishes) and view.seat not in wishes
        return [agree] * is_asked
    if not wishes:
        return [PAUSE(table, say("Pause"))]
    return [agree] * (view.seat not in wishes) + [UNPAUSE(table, say("Play on"))]
