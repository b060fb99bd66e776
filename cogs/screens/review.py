"""The coach's private review of a finished game."""

from collections.abc import Sequence

from cogs.screens import position
from cogs.screens.faces import Faces
from cogs.screens.message import (
    Accent,
    Attachment,
    Component,
    Message,
    box,
    divider,
    download,
    text,
)
from cogs.screens.names import seat_names
from cogs.words import Words
from engine.computer import Mistake
from engine.rules import SeatView
from engine.tables import TableView


def review(
    say: Words,
    table: TableView,
    found: Sequence[tuple[Mistake, SeatView]],
    record: Attachment | None,
    faces: Faces,
    *,
    is_rough: bool = False,
) -> Message:
    """Show each costly decision beside the position as the player saw it."""
    intro = say("Your costliest decisions, judged only on what you could know at the time.")
    if not found:
        intro = say("Well played: no decision of yours cost more than the noise in my estimate.")
    rough = say("-# This was only a quick look, as my deeper search is not running just now.")
    parts = [text(say("## Your review"), intro, rough if is_rough else None)]
    for mistake, view in found:
        parts += [divider(), _mistake(say, table, mistake, view, faces)]
    if record:
        caption = text(say("-# The game's record, which `hearts replay` reads:"))
        parts += [divider(), caption, download(record)]
    return Message([box(Accent.FELT, *parts)], file=record)


def _mistake(
    say: Words, table: TableView, mistake: Mistake, view: SeatView, faces: Faces
) -> Component:
    game, chosen = view.public, faces.inline(*mistake.chosen)
    trick = None
    if game.trick:
        played = position.plays(game.trick, seat_names(say, table, you=view.seat), faces)
        trick = (
            say("The trick so far: {plays}", plays=played) if played else say("It was your lead.")
        )
    return text(
        f"**{position.headline(say, table, game)}**",
        say("Your hand: {cards}", cards=faces.inline(*view.hand)),
        trick,
        say("You played {cards}.", cards=chosen)
        if trick
        else say("You passed {cards}.", cards=chosen),
        say(
            "Better: {cards}, by about **{points}** points.",
            cards=faces.inline(*mistake.better),
            points=say.tenths(mistake.cost),
        ),
    )
