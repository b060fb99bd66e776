"""The coach's private review of a finished game."""

from collections.abc import Iterator, Sequence

from cogs.features.coach.screens.reasons import explanation
from cogs.features.replay import screens as replay
from cogs.ui import position
from cogs.ui.actions import TableButton
from cogs.ui.faces import Faces
from cogs.ui.markup import small
from cogs.ui.message import Accent, Component, Message, box, divider, row, text
from cogs.ui.names import seat_names
from cogs.words import Words
from engine.computer.coach.review import ExplainedMistake
from engine.tables import TableView

HINT = TableButton[()]("hint")
REVIEW = TableButton[()]("review")


def review(
    say: Words, table: TableView, found: Sequence[ExplainedMistake], faces: Faces, *, is_rough: bool
) -> Message:
    """Show each costly decision beside the position as the player saw it."""
    intro = say("Your costliest decisions, judged only on what you could know at the time.")
    if not found:
        intro = say("Well played: I found no decision of yours that clearly cost points.")
    rough = say("-# This was only a quick look, as my deeper search is not running just now.")
    parts = [text(say("## Your review"), intro, rough if is_rough else None)]
    for each in found:
        parts += [divider(), text(*_mistake(say, table, each, faces)), _link(say, table, each)]
    return Message([box(Accent.FELT, *parts)])


def nothing_to_review(say: Words) -> Message:
    why = say("There is nothing to review: you never had to choose between cards in this game.")
    return Message([box(Accent.QUIET, text(say("## Your review"), why))])


def _mistake(
    say: Words, table: TableView, explained: ExplainedMistake, faces: Faces
) -> Iterator[str | None]:
    mistake, view, reasons = explained
    game, names = view.public, seat_names(say, table, you=view.seat)
    chosen = faces.inline(*mistake.chosen)
    yield f"**{position.headline(say, table, game)}**"
    if game.trick:
        yield small(position.dangers(say, game, faces))
        yield from position.seat_lines(say, game, names, faces, view.seat)
    yield say("Your hand: {cards}", cards=faces.inline(*view.hand))
    yield (
        say("You played {cards}.", cards=chosen)
        if game.trick
        else say("You passed {cards}.", cards=chosen)
    )
    yield say(
        "**Better:** {cards}, by about {points} points. {why}",
        cards=faces.inline(*mistake.better),
        points=say.tenths(mistake.cost),
        why=explanation(say, faces, reasons),
    )


def _link(say: Words, table: TableView, explained: ExplainedMistake) -> Component:
    game = explained.view.public
    trick = 0 if game.to_pass else len(game.tricks) + 1
    return row(replay.open_button(say, table, game.deal_number, trick, say("See it in Replay")))
