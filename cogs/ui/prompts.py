"""Private questions and settings: each is a few words and the buttons that answer them."""

from collections.abc import Sequence

from cogs.features.ending.screens import ending
from cogs.ui import custom_id
from cogs.ui.buttons import confirmation, table_button
from cogs.ui.custom_id import Action
from cogs.ui.languages import language_select
from cogs.ui.markup import mention
from cogs.ui.message import (
    Accent,
    Choice,
    Message,
    Style,
    box,
    button,
    notice,
    row,
    rows,
    select,
    text,
)
from cogs.ui.names import distinct_names, table_name
from cogs.ui.setup.packed import pack_setup
from cogs.words import Words, phrase
from engine.tables import Preferences, Setup, TableView

_MOST_CHOICES, _LONGEST_DESCRIPTION = 25, 100
_PREFERENCES = {
    "dms": (
        phrase("DMs"),
        phrase("Your hand comes by DM each deal, and so does each turn of a slow game."),
    ),
    "nudges": (
        phrase("Nudges"),
        phrase(
            "You get one ping when half your time has gone, or at once if I cannot show you your "
            "turn."
        ),
    ),
    "autoplay": (phrase("Auto-play"), phrase("When only one card is legal, it is played for you.")),
    "instant": (phrase("Instant"), phrase("When you play alone, the computers answer at once.")),
    "invitations": (phrase("Invitations"), phrase("You get a ping when someone invites you.")),
    "screen_reader": (
        phrase("Screen reader"),
        phrase("Cards are in words, and your panel changes only for your tap, your turn or news."),
    ),
}


def resume_or_drop(say: Words, table: TableView, progress: int, instead: Setup | None) -> Message:
    """Ask about an unfinished game alone. With `instead`, dropping it starts that game."""
    if table.game is None:
        what = say("You already have a lobby open here.")
    elif instead:
        what = say("You already have a game on deal {n} here.", n=table.game.deal_number)
    else:
        where = {"n": table.game.deal_number, "channel": f"<#{table.place.channel_id}>"}
        what = say("You already have a game on deal {n} in {channel}.", **where)
    drop = custom_id.at_table(Action.DROP, table, pack_setup(instead), progress)
    buttons = row(
        table_button(table, say("Resume"), Action.RETURN, Style.GREEN),
        button(say("Drop it and start afresh") if instead else say("Drop it"), drop, Style.RED),
    )
    return Message([text(what), buttons])


def which_table(say: Words, tables: Sequence[TableView]) -> Message:
    choices = [
        Choice(str(table.id), table_name(say, table), _who_sits(say, table))
        for table in tables[:_MOST_CHOICES]
    ]
    end = custom_id.write(Action.END, ending.digest(tables))
    question = text(say("This channel has several tables. Which one should end?"))
    return Message([question, select(end, say("Choose a table to end"), choices, ())])


def preferences(
    say: Words,
    current: Preferences,
    language: str | None,
    *,
    dms_are_closed: bool,
    dms_are_suspended: bool,
) -> Message:
    lines, buttons = [say("### Your preferences")], []
    for name, (label, meaning) in _PREFERENCES.items():
        is_on = getattr(current, name)
        if name == "dms" and is_on and dms_are_closed:
            lines.append(
                say(
                    "**DMs** (closed): Discord would not let me DM you. Allow DMs in this "
                    "server's Privacy Settings, then tap **DMs: try again**."
                )
            )
            retry = custom_id.write(Action.PREFER, name, 1)
            buttons.append(button(say("DMs: try again"), retry, Style.BLUE))
            continue
        slots = {"name": say(label), "state": say("on") if is_on else say("off")}
        lines.append(say("**{name}** ({state}): {meaning}", meaning=say(meaning), **slots))
        flip = custom_id.write(Action.PREFER, name, int(not is_on))
        style = Style.GREEN if is_on else Style.GREY
        buttons.append(button(say("{name}: {state}", **slots), flip, style))
    if current.dms and dms_are_suspended:
        lines.append(
            say("⚠️ Discord is not letting me DM anyone just now. There is nothing you need to do.")
        )
    footer = say("-# Tap to switch. These apply in every server and chat.")
    return Message(
        [box(Accent.FELT, text(*lines, footer)), *rows(buttons, 2), language_select(say, language)]
    )


def confirm_forget(say: Words, state: int) -> Message:
    question = say(
        "### Erase your data?\nThis removes your results, ratings, titles, preferences and seats "
        "in **every server** and chat, and cannot be undone. A computer takes over any game you "
        "are in. Other people keep their results, and messages already posted stay."
    )
    return confirmation(say, question, say("Erase my data"), custom_id.write(Action.FORGET, state))


def confirm_reset(say: Words, state: int) -> Message:
    question = say(
        "### Reset this server's standings?\nEveryone's results, ratings, titles and daily "
        "streaks here are erased, and this cannot be undone. Games under way carry on."
    )
    return confirmation(
        say, question, say("Reset the standings"), custom_id.write(Action.RESET, state)
    )


def confirm_removal(say: Words, user_id: int, state: int) -> Message:
    question = say(
        "### Remove {who}?\nTheir results, rating and titles in this server are erased, and this "
        "cannot be undone. A computer takes over any game they are in here. Other people keep "
        "their results.",
        who=mention(user_id),
    )
    remove = custom_id.write(Action.REMOVE_MEMBER, user_id, state)
    return confirmation(say, question, say("Remove them"), remove)


def announcements(say: Words, channel_id: int | None) -> Message:
    if channel_id is None:
        return notice(
            say(
                "Champions are not announced, though `/hearts champions` lists them. To announce "
                "them, give `/hearts-admin champions` a channel."
            )
        )
    words = say("New champions will be announced in <#{channel}>.", channel=channel_id)
    stop = button(say("Stop announcing"), custom_id.write(Action.STOP_ANNOUNCING))
    return Message([text(words), row(stop)])


def _who_sits(say: Words, table: TableView) -> str:
    seats = zip(distinct_names(say, table), table.occupants, strict=True)
    return ", ".join(name for name, who in seats if who.user_id)[:_LONGEST_DESCRIPTION]
