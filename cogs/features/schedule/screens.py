"""What is scheduled, changing it, and what a schedule says by itself."""

from collections.abc import Collection, Iterator, Sequence

from cogs.features.challenge.screens import lines as challenge_lines
from cogs.features.daily.screens import DAILY
from cogs.ui.actions import Button
from cogs.ui.buttons import TODAYS_DEAL
from cogs.ui.markup import channel_mention, dotted, full_time, medal, mention
from cogs.ui.message import (
    Accent,
    Choice,
    Component,
    Message,
    Style,
    box,
    button,
    channel_select,
    row,
    select,
    text,
)
from cogs.ui.names import plain
from cogs.words import Words, phrase
from engine.challenges.challenge import DAY
from engine.schedules import UNUSED_WEEKS, Event, Schedule, Trouble
from engine.store.challenges.daily import Day
from engine.store.standings.periods import day_of
from engine.tournaments.tournament import Tournament

LIST = Button[()]("s-list")
REMOVE = Button[int]("s-remove")  # the schedule
# The control's name and the schedule, then the weekday, minute and channel that are not yet saved.
DRAFT = Button[str, int, int, int, int]("s-draft")

EVENTS = {
    Event.TOURNAMENT: phrase("Weekly tournament"),
    Event.CHALLENGE: phrase("Weekly challenge"),
    Event.DAILY: phrase("Morning post of the daily deal"),
}
_TROUBLES = {
    Trouble.CHANNEL_GONE: phrase("Its channel has been deleted, so it needs another."),
    Trouble.NO_ACCESS: phrase("I need **View Channel** and **Send Messages** in <#{channel}>."),
    Trouble.NO_ROOM: phrase(
        "Another tournament is open in <#{channel}>, or the server has as many tournaments or "
        "challenges open as it may. I keep trying for as long as there is time."
    ),
}
_LISTED = 3


def overview(
    say: Words,
    schedules: Collection[Schedule],
    sign_ups: Collection[Tournament],
    now: float,
    *,
    may_add_events: bool,
    notes: Sequence[str] = (),
) -> Message:
    parts = [text(*notes, say("### Schedule"), None if schedules else say("Nothing is scheduled."))]
    for it in schedules:
        lines = list(_describe(say, it, sign_ups, now))
        if it.event is Event.TOURNAMENT and not may_add_events:
            lines.append(
                say("-# With **Create Events** I would list it among the server's events.")
            )
        resume = button(say("Resume"), _draft_id(it, "save"), Style.GREEN) if it.is_paused else None
        change = button(say("Change"), _draft_id(it, "open"))
        remove = button(say("Remove"), REMOVE.id(it.id or 0), Style.RED)
        parts += [text(*lines), row(resume, change, remove)]
    how = say(
        "-# To set one, give `/hearts-admin schedule` an `event`, a `time`, a `timezone` and, if "
        "it is weekly, a `day`. I DM whoever set it if it cannot run."
    )
    return Message([box(Accent.FELT, *parts, text(how))])


def draft(say: Words, schedule: Schedule) -> Message:
    def choice(name: str, placeholder: str, labels: dict[int, str], chosen: int) -> Component:
        choices = [Choice(str(value), label) for value, label in labels.items()]
        return select(_draft_id(schedule, name), placeholder, choices, [str(chosen)])

    hour, minute = divmod(schedule.minute, 60)
    hours = {it: _clock(60 * it + minute) for it in range(24)}
    minutes = {it: _clock(60 * hour + it) for it in sorted({0, 15, 30, 45, minute})}
    days = {it: say.weekday(it) for it in range(7)}
    body = box(
        Accent.FELT,
        text(
            f"### {say(EVENTS[schedule.event])}", say("Times are in `{zone}`.", zone=schedule.zone)
        ),
        choice("day", say("Day"), days, schedule.weekday) if schedule.event.is_weekly else None,
        choice("hour", say("Hour"), hours, hour),
        choice("minute", say("Minute"), minutes, minute),
        channel_select(_draft_id(schedule, "channel"), say("Channel"), schedule.channel_id),
    )
    save = button(say("Save"), _draft_id(schedule, "save"), Style.GREEN)
    return Message([body, row(save, button(say("Cancel"), LIST.id()))])


def summary(say: Words, schedule: Schedule) -> str:
    return dotted(say(EVENTS[schedule.event]), _when_and_where(say, schedule))


def trouble(say: Words, schedule: Schedule, server: str) -> str:
    heading = say(
        "⚠️ **{event}** of Hearts cannot run in **{server}**.",
        event=say(EVENTS[schedule.event]),
        server=plain(server),
    )
    how = say("-# `/hearts-admin schedule` there changes or removes it.")
    return f"{heading} {_why(say, schedule)}\n{how}"


def paused(say: Words, schedule: Schedule) -> Message:
    words = say(
        "⏸️ **{event}** is paused, as nobody has played for {weeks} weeks. Someone with **Manage "
        "Server** can resume it with `/hearts-admin schedule`.",
        event=say(EVENTS[schedule.event]),
        weeks=UNUSED_WEEKS,
    )
    return Message(content=words)


def morning_post(say: Words, midnight: float, earlier: Day | None) -> Message:
    """It is never edited, so each line has to stay true. `midnight` began today, in UTC."""
    lines = [
        "## ☀️ " + dotted(say("Daily deal"), day_of(midnight)),
        say(
            "One deal, with the same cards for everyone here. The next comes on {when}.",
            when=full_time(midnight + DAY),
        ),
    ]
    controls, day = (
        [TODAYS_DEAL(say("Play today's deal"), style=Style.GREEN)],
        day_of(midnight - DAY),
    )
    if earlier and any(it.finished for it in earlier.sheet.entrants.values()):
        lines += [say("### The result of {day}", day=day), *_result(say, earlier)]
        controls.append(button(say("Standings"), DAILY.id(day)))
    return Message([box(Accent.GOLD, text(*lines)), row(*controls)])


def _result(say: Words, day: Day) -> Iterator[str]:
    if not day.ranked:
        yield say("Someone had yet to finish that deal, so its scores are under **Standings**.")
    # Mentions, since AutoMod may object to a name and this has only one try.
    for it in day.ranked[:_LISTED]:
        name = mention(it.entrant) if it.entrant > 0 else say("Former player")
        yield dotted(f"{medal(it.place)} {name}", challenge_lines.points(say, it.points))
    if more := challenge_lines.and_more(say, len(day.ranked) - _LISTED):
        yield more


def _describe(
    say: Words, schedule: Schedule, sign_ups: Collection[Tournament], now: float
) -> Iterator[str]:
    yield f"**{say(EVENTS[schedule.event])}**"
    yield _when_and_where(say, schedule)
    if schedule.is_paused:
        yield say("⏸️ Paused, as nobody had played for {weeks} weeks.", weeks=UNUSED_WEEKS)
        return
    for it in sign_ups if schedule.event is Event.TOURNAMENT else ():
        yield say("The sign-up has been posted for {day}.", day=full_time(it.starts_at or 0))
    yield say("Next: {day}", day=full_time(schedule.upcoming(now)))
    if schedule.event is Event.TOURNAMENT:
        yield say("-# Its sign-up opens a day ahead.")
    if schedule.event is Event.DAILY:
        yield say("-# The daily deal itself changes at midnight UTC.")
    if schedule.trouble:
        yield f"⚠️ {_why(say, schedule)}"


def _when_and_where(say: Words, schedule: Schedule) -> str:
    day = say.weekday(schedule.weekday) if schedule.event.is_weekly else say("Every day")
    when = f"{_clock(schedule.minute)} `{schedule.zone}`"
    return dotted(day, when, channel_mention(schedule.channel_id))


def _why(say: Words, schedule: Schedule) -> str:
    return say(_TROUBLES[schedule.trouble], channel=schedule.channel_id) if schedule.trouble else ""


def _clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def _draft_id(schedule: Schedule, control: str) -> str:
    return DRAFT.id(
        control, schedule.id or 0, schedule.weekday, schedule.minute, schedule.channel_id
    )
