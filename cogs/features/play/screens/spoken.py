"""Scores as sentences, for screen readers, which make nothing of columns."""

from collections.abc import Iterator

from cogs.ui.names import whole_names
from cogs.words import Words
from engine.rules import PublicView
from engine.tables import TableView

_DEALS, _MOST_CHARACTERS = 10, 700


def score_sheet(say: Words, table: TableView, game: PublicView) -> str | None:
    if not game.results:
        return None
    names = whole_names(say, table)
    totals = (
        say("{name}: total {total}.", name=name, total=say.number(total))
        for name, total in zip(names, game.totals, strict=True)
    )
    return "\n".join([*totals, *_deals(say, game, names)])


def _deals(say: Words, game: PublicView, names: list[str]) -> Iterator[str]:
    """Give the latest deals first, as many as a message has room for."""
    room = _MOST_CHARACTERS
    for number, result in list(enumerate(game.results, start=1))[: -_DEALS - 1 : -1]:
        scored = (f"{name} {say.number(n)}" for name, n in zip(names, result.scores, strict=True))
        line = say("Deal {n} scored: {scores}", n=number, scores=", ".join(scored)) + "."
        if (room := room - len(line)) < 0:
            return
        yield line
