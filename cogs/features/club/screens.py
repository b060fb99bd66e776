"""A server's defaults, its announcements, and the questions before erasing."""

from collections.abc import Iterator, Mapping

from cogs.ui import refusals
from cogs.ui.actions import Button
from cogs.ui.buttons import confirmation
from cogs.ui.markup import mention, role_mention
from cogs.ui.message import Accent, Attachment, Message, box, button, row, rows, text
from cogs.ui.setup import options
from cogs.ui.setup.selects import level_select, selects, size_and_speed
from cogs.words import Words
from engine.store.servers import Defaults
from engine.tables import Setup
from engine.tables.errors import RefusalError

DEFAULTS = Button[str]("defaults")  # the select's name
UNDO_DEFAULTS = Button[Setup | None, bool]("undo-defaults")  # and whether its level was chosen
STOP_ANNOUNCING = Button[()]("unannounce")
STOP_ROLE = Button[()]("unrole")
RESET = Button[int | None]("reset")  # the games finished
REMOVE_MEMBER = Button[int, int]("remove")  # the person, and the games they have finished


def server_defaults(say: Words, current: Defaults, before: Defaults | None = None) -> Message:
    """With `before`, it says what a change has taken away, and offers to undo it."""
    setup, control = current.setup, DEFAULTS.id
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
        UNDO_DEFAULTS.id(before.setup, before.has_level),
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


def confirm_reset(say: Words, state: int) -> Message:
    question = say(
        "### Reset this server's standings?\nEveryone's results, ratings, titles, past "
        "challenges and daily streaks here are erased, and this cannot be undone. Games and "
        "challenges under way carry on."
    )
    return confirmation(say, question, say("Reset the standings"), RESET.id(state))


def confirm_removal(say: Words, user_id: int, state: int) -> Message:
    question = say(
        "### Remove {who}?\nTheir results, rating and titles in this server are erased, and this "
        "cannot be undone. A computer takes over any game they are in here. Other people keep "
        "their results.",
        who=mention(user_id),
    )
    remove = REMOVE_MEMBER.id(user_id, state)
    return confirmation(say, question, say("Remove them"), remove)


def honours(
    say: Words, channel_id: int | None, role_id: int | None, obstacle: RefusalError | None
) -> Message:
    announcing = say(
        "Champions are not announced, though `/hearts champions` lists them. To announce "
        "them, give `/hearts-admin champions` a channel."
    )
    wearing = say("To have the reigning champion wear a role, give `/hearts-admin champions` one.")
    stops = []
    if channel_id:
        announcing = say("New champions will be announced in <#{channel}>.", channel=channel_id)
        stops.append(button(say("Stop announcing"), STOP_ANNOUNCING.id()))
    if role_id:
        wearing = say(
            "{role} goes to whoever last won a month or a tournament, and I move it with each new "
            "title.",
            role=role_mention(role_id),
        )
        stops.append(button(say("Stop giving the role"), STOP_ROLE.id()))
    trouble = refusals.warning(say, obstacle) if obstacle else None
    return Message([text(announcing), text(wearing, trouble), *rows(stops)])


def exported(say: Words, period: str, files: Mapping[str, bytes | None]) -> Message:
    names = {name: f"hearts-{name}-{period}.csv" for name in files}
    attached = tuple(Attachment(names[name], data) for name, data in files.items() if data)
    lines = [
        say(
            "This server's standings and results, for a spreadsheet. Times are in UTC. A challenge "
            "or daily deal that someone could still play is left out."
        )
    ]
    if too_large := [f"`{names[name]}`" for name, data in files.items() if data is None]:
        lines.append(
            say(
                "⚠️ Too large for Discord: {files}. Ask again with a `period`: a month such as "
                "`2026-12`, or a week such as `2026-W52`.",
                files=say.listing(too_large),
            )
        )
    return Message(content="\n".join(lines), files=attached)


def not_exported(say: Words) -> Message:
    return Message(
        content=say(
            "Discord refused the files. Try a channel where I have **Attach Files**, or a shorter "
            "`period`."
        )
    )
