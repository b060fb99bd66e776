"""The check's messages: a line for each try, and a report for whoever mends the bot."""

from typing import NamedTuple

from cogs.art.scene import PodiumScene, Sitter
from cogs.features.check.results import Cause, Failure, Probe, Results
from cogs.ui.faces import Faces
from cogs.ui.markup import small
from cogs.ui.message import Accent, Message, box, divider, gallery, text
from cogs.ui.refusals import NOT_IN_THREAD
from cogs.words import Words, phrase
from engine.rules import cards


class _Line(NamedTuple):
    name: str
    remedy: str  # what its failure costs players, and how to mend it
    is_optional: bool = False


_REPORT_IT = phrase("Games cannot be played like this. Send the report below to the bot's host.")
_LINES = {
    Probe.PRIVATE_ANSWER: _Line(phrase("A private answer"), _REPORT_IT),
    Probe.PRIVATE_EDIT: _Line(phrase("Editing it later"), _REPORT_IT),
    Probe.POST: _Line(
        phrase("A public message"),
        phrase(
            "No table can open here. Allow me View Channel and Send Messages, or in a thread Send "
            "Messages in Threads."
        ),
    ),
    Probe.EDIT: _Line(
        phrase("Editing my own message"),
        phrase("Boards would not follow the play. Send the report below to the bot's host."),
    ),
    Probe.EDIT_OF_ANSWER: _Line(
        phrase("Editing a public answer"),
        phrase("Each game will post one extra board. There is nothing to mend, but do report it."),
    ),
    Probe.PICTURE: _Line(
        phrase("A picture"),
        phrase(
            "Boards are text only. Allow me Attach Files, and see that uploads are not limited."
        ),
    ),
    Probe.EMOJIS: _Line(
        phrase("Card emojis"),
        phrase(
            "Cards show as text. They upload by themselves after the first start: check again in "
            "a few minutes."
        ),
    ),
    Probe.DM: _Line(
        phrase("A DM to you"),
        phrase(
            "You get no hands or reminders by DM, but can still play here. Allow direct messages "
            "in this server's privacy settings."
        ),
    ),
    Probe.THREAD: _Line(
        phrase("A thread"),
        phrase(
            "A tournament's tables all share this channel. Allow me Create Public Threads and "
            "Send Messages in Threads."
        ),
    ),
    Probe.EVENTS: _Line(
        phrase("Server events (optional)"),
        phrase("Weekly tournaments are not listed among the events. Give my role Create Events."),
        is_optional=True,
    ),
    Probe.ROLES: _Line(
        phrase("The champion's role (optional)"),
        phrase(
            "Champions get no role. Give my role Manage Roles, and see `/hearts-admin champions`."
        ),
        is_optional=True,
    ),
}
_CAUSES = {
    Cause.NO_ANSWER: phrase("Discord did not answer, so this may be fine. Check again later."),
    Cause.NOT_TRIED: phrase("Not tried, since I could not post."),
    Cause.NOT_IN_THREAD: NOT_IN_THREAD,
    Cause.NO_THREADS_HERE: phrase(
        "No thread can be opened here, so a tournament's tables would share it. Try a text channel."
    ),
}


def checking(say: Words, *, is_under_way: bool = False) -> Message:
    waiting = say("This takes a few seconds. My test messages delete themselves.")
    return Message(
        [text(say("🔎 Checking this channel…"), small(waiting) if is_under_way else None)]
    )


def sample(say: Words, *, has_picture: bool = False) -> Message:
    scene = PodiumScene((Sitter("Hearts", "Hearts"),), (1,), say("Hearts check"), "", say)
    picture = scene if has_picture else None
    words = text(say("🔎 This is a test for `/hearts-admin check`. Delete it if it stays."))
    return Message([box(Accent.QUIET, words, gallery(picture))], picture=picture, is_silent=True)


def results(
    say: Words, found: Results, faces: Faces, post_limit: int | None, surroundings: str
) -> Message:
    needed = (failure for it, failure in found.items() if failure and not _LINES[it].is_optional)
    is_well = all(failure.cause is Cause.NO_THREADS_HERE for failure in needed)
    lines: list[str | None] = [
        say("### Hearts works here") if is_well else say("### Some things do not work here")
    ]
    for probe, failure in found.items():
        name, remedy, _ = _LINES[probe]
        shown = f" {faces.inline(*cards('QS AH'))}" if probe is Probe.EMOJIS else ""
        if failure:
            lines += [f"❌ **{say(name)}**", small(say(_CAUSES.get(failure.cause, remedy)))]
        else:
            lines.append(f"✅ {say(name)}{shown}")
    report = [
        surroundings,
        *(f"{probe.name.lower()}: {_outcome(failure)}" for probe, failure in found.items()),
        f"posts in a row, by Discord's headers: {post_limit or 'not stated'}",
    ]
    offer = say("-# For a bug report. It holds no token, name or id.")
    parts = text(*lines), divider(), text(offer, "```", *report, "```")
    return Message([box(Accent.FELT if is_well else Accent.GOLD, *parts)])


def _outcome(failure: Failure | None) -> str:
    return (
        ", ".join(filter(None, [failure.cause.name.lower(), failure.detail])) if failure else "ok"
    )
