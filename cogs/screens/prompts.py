"""Private questions and settings: each is a few words and the buttons that answer them."""

from collections.abc import Sequence

from cogs.screens import custom_id, ending, options
from cogs.screens.board import table_button
from cogs.screens.custom_id import Action
from cogs.screens.message import Accent, Choice, Message, Style, box, button, row, select, text
from cogs.screens.names import distinct_names
from engine.tables import Preferences, Setup, TableView

_MOST_CHOICES, _LONGEST_DESCRIPTION = 25, 100
_PREFERENCES = {
    "dms": ("DMs", "Your hand comes by DM each deal, and so does each turn of a slow game."),
    "nudges": (
        "Nudges",
        "You get one ping when half your time has gone, or at once if I cannot show you your turn.",
    ),
    "autoplay": ("Auto-play", "When only one card is legal, it is played for you."),
}
_DMS_CLOSED = (
    "**DMs** (closed): Discord would not let me DM you. Allow DMs in this server's "
    "Privacy Settings, then tap **DMs: try again**."
)
_DMS_SUSPENDED = "⚠️ Discord is not letting me DM anyone just now. There is nothing you need to do."


def resume_or_drop(table: TableView, progress: int, instead: Setup | None) -> Message:
    """Ask about an unfinished game alone. With `instead`, dropping it starts that game."""
    where = "here" if instead else f"in <#{table.channel_id}>"
    what = f"a game on deal {table.game.deal_number}" if table.game else "a lobby open"
    setup = custom_id.pack_setup(instead) if instead else ""
    drop = custom_id.at_table(Action.DROP, table, setup, progress)
    buttons = row(
        table_button(table, "Resume", Action.RETURN, Style.GREEN),
        button("Drop it and start afresh" if instead else "Drop it", drop, Style.RED),
    )
    return Message([text(f"You already have {what} {where}."), buttons])


def which_table(tables: Sequence[TableView]) -> Message:
    choices = [
        Choice(str(table.id), f"Table {table.id}", _who_sits(table))
        for table in tables[:_MOST_CHOICES]
    ]
    return Message(
        [
            text("This channel has several tables. Which one should end?"),
            select(
                custom_id.write(Action.END, ending.digest(tables)),
                "Choose a table to end",
                choices,
                (),
            ),
        ]
    )


def preferences(
    current: Preferences, *, dms_are_closed: bool = False, dms_are_suspended: bool = False
) -> Message:
    lines, buttons = ["### Your preferences"], []
    for name, (label, meaning) in _PREFERENCES.items():
        is_on = getattr(current, name)
        if name == "dms" and is_on and dms_are_closed:
            lines.append(_DMS_CLOSED)
            retry = custom_id.write(Action.PREFER, name, 1)
            buttons.append(button("DMs: try again", retry, Style.BLUE))
            continue
        state = "on" if is_on else "off"
        lines.append(f"**{label}** ({state}): {meaning}")
        flip = custom_id.write(Action.PREFER, name, int(not is_on))
        buttons.append(button(f"{label}: {state}", flip, Style.GREEN if is_on else Style.GREY))
    if current.dms and dms_are_suspended:
        lines.append(_DMS_SUSPENDED)
    footer = "-# Tap to switch. These apply in every server."
    return Message([box(Accent.FELT, text(*lines, footer)), row(*buttons)])


def confirm_forget(newest_table: int) -> Message:
    return _confirm(
        "### Erase your data?\nThis removes your results, ratings, preferences and seats in "
        "**every server**, and cannot be undone. A computer takes over any game you are in. "
        "Other people keep their results, and messages already posted stay.",
        "Erase my data",
        custom_id.write(Action.FORGET, newest_table),
    )


def confirm_reset(results: int) -> Message:
    return _confirm(
        "### Reset this server's standings?\nEveryone's results, ratings and daily streaks here "
        "are erased, and this cannot be undone. Games under way carry on.",
        "Reset the standings",
        custom_id.write(Action.RESET, results),
    )


def server_defaults(setup: Setup) -> Message:
    heading = text(
        "### Defaults for new tables",
        "Changes are saved at once. Players can still choose otherwise in their lobby.",
        options.shortening(setup),
        *options.explanations(setup.rules),
    )
    selects = options.selects(setup, lambda name: custom_id.write(Action.DEFAULTS, name))
    clear = button("Back to the standard game", custom_id.write(Action.DEFAULTS, "clear"))
    return Message([box(Accent.FELT, heading, *selects), row(clear)])


def _confirm(question: str, label: str, confirming_id: str) -> Message:
    yes = button(label, confirming_id, Style.RED)
    return Message([text(question), row(yes, button("Cancel", custom_id.write(Action.CANCEL)))])


def _who_sits(table: TableView) -> str:
    seats = zip(distinct_names(table), table.occupants, strict=True)
    names = (name for name, who in seats if who.user_id)
    return ", ".join(names)[:_LONGEST_DESCRIPTION]
