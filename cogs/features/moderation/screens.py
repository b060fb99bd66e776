"""What a kick says to each side, the list of bars, and the log's setting."""

from collections.abc import Sequence

from cogs.ui import refusals, removals
from cogs.ui.actions import Button
from cogs.ui.buttons import paging
from cogs.ui.markup import dotted, full_time, mention
from cogs.ui.message import Accent, Message, beside, box, button, notice, row, text
from cogs.ui.names import plain
from cogs.words import Words
from engine.store.club.bars import Bar
from engine.tables.errors import RefusalError

BARS = Button[str, int]("bars")  # the control's name, and the page
LIFT = Button[int, int, int]("lift")  # the person, their bar's end, and the page
STOP_LOGGING = Button[()]("unlog")

_PAGE_SIZE = 5


def to_the_kicked(
    say: Words, server: str, *, by: int, until: float | None, was_playing: bool
) -> Message:
    lines = [_heading(say, server), *[say(removals.KICKED)] * was_playing]
    if until:
        lines.append(say("You are kept out of Hearts there until {day}.", day=full_time(until)))
    else:
        lines.append(say("You can start or join others."))
    return Message(content="\n".join(lines) + removals.signed(say, by))


def to_the_let_in(say: Words, server: str) -> Message:
    return Message(content=_heading(say, server) + "\n" + say("You can play there again."))


def to_the_moderator(
    say: Words, user_id: int, until: float | None, *, was_playing: bool
) -> Message:
    who = mention(user_id)
    if was_playing:
        lines = [say("{who} is out of this server's open games. Their results stay.", who=who)]
    else:
        lines = [say("{who} is in no open game here.", who=who)]
    if until:
        lines.append(
            say(
                "They are kept out until {day}. `/hearts-admin barred` can lift that sooner.",
                day=full_time(until),
            )
        )
    else:
        lines.append(say("They can start or join others. To keep them out, add `days`."))
    return Message(content="\n".join(lines))


def bar_list(say: Words, bars: Sequence[Bar], page: int, note: str | None = None) -> Message:
    if not bars:
        nobody = say("Nobody is kept out. `/hearts kick` with `days` bars someone.")
        return Message([text(note, nobody)])
    pages = -(-len(bars) // _PAGE_SIZE)
    page = max(0, min(page, pages - 1))
    lines = [
        beside(
            text(say("{who}, until {day}", who=mention(it.user_id), day=full_time(it.ends_at))),
            button(say("Lift"), LIFT.id(it.user_id, round(it.ends_at), page)),
        )
        for it in bars[page * _PAGE_SIZE :][:_PAGE_SIZE]
    ]
    heading = text(note, say("### Kept out of Hearts"))
    return Message([box(Accent.FELT, heading, *lines), *paging(say, page, pages, BARS.id)])


def log_setting(say: Words, channel_id: int | None, obstacle: RefusalError | None) -> Message:
    if channel_id is None:
        return notice(
            say("Moderators' acts are not logged. To log them, give `/hearts-admin log` a channel.")
        )
    words = say(
        "<#{channel}> gets a line for each act of a moderator's in Hearts. It pings nobody.",
        channel=channel_id,
    )
    if obstacle:
        words = say("Nothing can be logged just now.") + "\n" + refusals.warning(say, obstacle)
    return Message([text(words), row(button(say("Stop logging"), STOP_LOGGING.id()))])


def _heading(say: Words, server: str) -> str:
    return dotted(say("**Hearts**"), f"**{plain(server)}**" if server else None)
