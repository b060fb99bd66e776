"""The coach's private review of a finished game."""

from collections.abc import Iterator

from cogs.features.coach.screens.reasons import QUICK_LOOK, WHAT_POINTS_ARE, better_move
from cogs.features.replay import screens as replay
from cogs.ui import position
from cogs.ui.actions import TableButton
from cogs.ui.buttons import PRACTICE
from cogs.ui.faces import Faces
from cogs.ui.markup import small
from cogs.ui.message import Accent, Component, Message, box, divider, row, text
from cogs.ui.names import seat_names
from cogs.words import Words
from engine.computer.coach.review import ExplainedMistake, Findings
from engine.tables import TableView

HINT = TableButton[()]("hint")
REVIEW = TableButton[()]("review")

_MOONS_SHOWN = 3


def review(say: Words, table: TableView, seat: int, found: Findings, faces: Faces) -> Message:
    """Show each costly decision beside the position as the player saw it."""
    moons = list(_rivals_moons(say, table, seat))
    intro = say("Your costliest decisions, judged only on what you could know at the time.")
    if not found.mistakes and (moons or found.is_rough):
        intro = say("I found no single decision of yours that clearly cost points.")
    elif not found.mistakes:
        intro = say("Well played: I found no decision of yours that clearly cost points.")
    rough = say("-# A lesson gets only a quick look.") if table.kind.is_guided else say(QUICK_LOOK)
    parts = [text(say("## Your review"), intro, *moons, rough if found.is_rough else None)]
    for each in found.mistakes:
        parts += [divider(), text(*mistake_lines(say, table, each, faces)), _link(say, table, each)]
    parts += [text(say(WHAT_POINTS_ARE))] * bool(found.mistakes)
    return Message([box(Accent.FELT, *parts), row(PRACTICE(say("Practice")))])


def _rivals_moons(say: Words, table: TableView, seat: int) -> Iterator[str]:
    if (game := table.game) is None:
        return
    names, shot = seat_names(say, table), []
    for number, result in enumerate(game.results, start=1):
        if (shooters := game.shooters(result)) and seat not in shooters:
            shot.append(
                say(
                    "🌕 In deal {deal}, {name} took every penalty card. That moon put you {points} "
                    "points behind them.",
                    deal=table.challenge_deal.number if table.challenge_deal else number,
                    name=say.listing(names[it] for it in shooters),
                    points=say.number(result.scores[seat] - result.scores[shooters[0]]),
                )
            )
    yield from shot[-_MOONS_SHOWN:]
    if shot:
        yield say(
            "When one rival has every point so far, take a heart yourself, or give one to someone "
            "else."
        )


def nothing_to_review(say: Words) -> Message:
    why = say("There is nothing to review: you never had to choose between cards in this game.")
    return Message([box(Accent.QUIET, text(say("## Your review"), why))])


def mistake_lines(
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
    yield better_move(say, faces, mistake.better, mistake.cost, reasons)


def _link(say: Words, table: TableView, explained: ExplainedMistake) -> Component:
    game, better = explained.view.public, explained.mistake.better
    trick = 0 if game.to_pass else len(game.tricks) + 1
    return row(replay.SEE_BETTER(table, say("See it in Replay"), game.deal_number, trick, better))
