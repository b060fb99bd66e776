"""The screen on which a server's new tables get their rules."""

from collections.abc import Iterator
from functools import partial

from cogs.ui import custom_id
from cogs.ui.custom_id import Action
from cogs.ui.message import Accent, Message, box, button, row, text
from cogs.ui.setup import options
from cogs.ui.setup.packed import pack_setup
from cogs.ui.setup.selects import level_select, selects, size_and_speed
from cogs.words import Words
from engine.store.servers import Defaults


def server_defaults(say: Words, current: Defaults, before: Defaults | None = None) -> Message:
    """With `before`, it says what a change has taken away, and offers to undo it."""
    setup, control = current.setup, partial(custom_id.write, Action.DEFAULTS)
    before = None if before == current else before
    heading = text(
        say("### Defaults for new tables"),
        say("Changes are saved at once. Players can still choose otherwise in their lobby."),
        options.shortening(say, setup),
        *options.explanations(say, setup.rules),
    )
    choices = selects(say, setup, control)
    level = setup.computers if current.has_level else None
    choices["computers"] = level_select(say, level, control("computers"))
    losses = list(_losses(say, before, current)) if before else []
    undo = before and button(
        say("Undo"),
        custom_id.write(Action.UNDO_DEFAULTS, pack_setup(before.setup), int(before.has_level)),
    )
    body = box(Accent.FELT, heading, *choices.values(), text(*losses) if losses else None)
    return Message([body, row(button(say("Back to the standard game"), control("clear")), undo)])


def _losses(say: Words, before: Defaults, current: Defaults) -> Iterator[str]:
    was, now = (options.variation_names(say, it.setup.rules) for it in (before, current))
    if dropped := [name for name in was if name not in now]:
        yield say("⚠️ Switched off: {names}.", names=say.listing(dropped))
    if before.setup.players != current.setup.players:
        old, new = (size_and_speed(say, it.setup)[0] for it in (before, current))
        yield say("⚠️ The table size was “{old}”, and is now “{new}”.", old=old, new=new)
