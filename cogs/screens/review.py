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
from engine.computer import Mistake
from engine.rules import SeatView
from engine.tables import TableView

_NONE_FOUND = "Well played: no decision of yours cost more than the noise in my estimate."
_ROUGH = "-# This was only a quick look, as my deeper search is not running just now."


def review(
    table: TableView,
    found: Sequence[tuple[Mistake, SeatView]],
    record: Attachment | None,
    faces: Faces,
    *,
    is_rough: bool = False,
) -> Message:
    """Show each costly decision beside the position as the player saw it."""
    intro = "Your costliest decisions, judged only on what you could know at the time."
    parts = [text("## Your review", intro if found else _NONE_FOUND, _ROUGH if is_rough else None)]
    for mistake, view in found:
        parts += [divider(), _mistake(table, mistake, view, faces)]
    if record:
        caption = text("-# The game's record, which `hearts replay` reads:")
        parts += [divider(), caption, download(record)]
    return Message([box(Accent.FELT, *parts)], file=record)


def _mistake(table: TableView, mistake: Mistake, view: SeatView, faces: Faces) -> Component:
    game = view.public
    names = seat_names(table, you=view.seat)
    trick = None
    if game.trick:
        played = position.plays(game.trick, names, faces)
        trick = f"The trick so far: {played}" if played else "It was your lead."
    verb = "passed" if mistake.play is None else "played"
    return text(
        f"**{position.headline(table, game)}**",
        f"Your hand: {faces.inline(*view.hand)}",
        trick,
        f"You {verb} {faces.inline(*mistake.chosen)}.",
        f"Better: {faces.inline(*mistake.better)}, by about **{mistake.cost:.1f}** points.",
    )
