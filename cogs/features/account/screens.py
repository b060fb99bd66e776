"""The preferences, and the question before erasing."""

from cogs.ui.actions import Button, TableButton
from cogs.ui.buttons import confirmation
from cogs.ui.languages import AUTOMATIC, NAMES
from cogs.ui.message import (
    Accent,
    Choice,
    Component,
    Message,
    Style,
    box,
    button,
    rows,
    select,
    text,
)
from cogs.words import Words, phrase
from engine.tables import Preferences

INSTANT = TableButton[bool]("instant")
PREFER = Button[str, bool]("prefer")
LANGUAGE = Button[()]("language")
FORGET = Button[int | None]("forget")  # a digest of the seats taken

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
    "second_tap": (phrase("Second tap"), phrase("A card is played only when you tap it again.")),
    "instant": (phrase("Instant"), phrase("When you play alone, the computers answer at once.")),
    "invitations": (phrase("Invitations"), phrase("You get a ping when someone invites you.")),
    "screen_reader": (
        phrase("Screen reader"),
        phrase("Cards are in words, and your panel changes only for your tap, your turn or news."),
    ),
}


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
            retry = PREFER.id(name, True)
            buttons.append(button(say("DMs: try again"), retry, Style.BLUE))
            continue
        slots = {"name": say(label), "state": say("on") if is_on else say("off")}
        lines.append(say("**{name}** ({state}): {meaning}", meaning=say(meaning), **slots))
        flip = PREFER.id(name, not is_on)
        style = Style.GREEN if is_on else Style.GREY
        buttons.append(button(say("{name}: {state}", **slots), flip, style))
    if current.dms and dms_are_suspended:
        lines.append(
            say("⚠️ Discord is not letting me DM anyone just now. There is nothing you need to do.")
        )
    footer = say("-# Tap to switch. These apply in every server and chat.")
    return Message(
        [box(Accent.FELT, text(*lines, footer)), *rows(buttons, 2), _language_select(say, language)]
    )


def confirm_forget(say: Words, state: int) -> Message:
    question = say(
        "### Erase your data?\nThis removes your results, ratings, titles, preferences and seats "
        "in **every server** and chat, and cannot be undone. A computer takes over any game you "
        "are in. Other people keep their results, and messages already posted stay."
    )
    return confirmation(say, question, say("Erase my data"), FORGET.id(state))


def _language_select(say: Words, chosen: str | None) -> Component:
    choices = [Choice(code, f"🌐 {say(name)}") for code, name in NAMES.items()]
    return select(LANGUAGE.id(), say("Language"), choices, [chosen or AUTOMATIC])
