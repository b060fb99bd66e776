"""A slow game's pause: who has asked for one, and the buttons that answer."""

from collections.abc import Sequence

from cogs.ui.buttons import table_button
from cogs.ui.custom_id import Action
from cogs.ui.message import Component, Style
from cogs.words import Words
from engine.tables import PlayerView, TableView
from engine.tables.agenda import LONGEST_BREAK_DAYS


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
        return [table_button(table, say("Resume"), Action.UNPAUSE, Style.GREEN)]
    agree = table_button(table, say("Agree to pause"), Action.AGREE_TO_PAUSE)
    if table.open_vote is not None:  # which has a Play on of its own
        is_asked = bool(wishes) and view.seat not in wishes
        return [agree] * is_asked
    if not wishes:
        return [table_button(table, say("Pause"), Action.PAUSE)]
    return [agree] * (view.seat not in wishes) + [
        table_button(table, say("Play on"), Action.UNPAUSE)
    ]
