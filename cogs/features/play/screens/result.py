"""How a game ended, for its board and its panels."""

from collections.abc import Sequence
from functools import partial

from cogs.features.ending.screens import ending
from cogs.ui import position
from cogs.ui.faces import Faces, SpokenFaces
from cogs.ui.kinds import screens_of
from cogs.ui.markup import dotted, medal, numeral
from cogs.ui.names import seat_names, tagged, whole_names
from cogs.words import Words
from engine.rules import PublicView, Trick
from engine.tables import Stage, TableView


def outcome(
    say: Words,
    table: TableView,
    game: PublicView,
    faces: Faces,
    you: int | None = None,
    since_tap: Sequence[Trick] = (),
) -> list[str]:
    """Tell the winner, how the last deal ended and the places, or why there are none."""
    names = seat_names(say, table, you)
    if table.stage is not Stage.FINISHED:
        return [ending.no_winner(say, table, seat_names(say, table))]
    order = sorted(range(game.players), key=lambda seat: table.placings[seat].place)
    titles = tagged(say, table, names)
    # The board has a score sheet for this.
    has_last_scores = you is not None and game.deal_number > 1
    if isinstance(faces, SpokenFaces):
        titles, has_last_scores = whole_names(say, table), False
    write = _spoken_score if isinstance(faces, SpokenFaces) else partial(_score, has_last_scores)
    verdict = [
        *_verdict(say, table, game, names, you),
        *screens_of(table).standing_lines(say, table),
    ]
    last_tricks = position.last_deal(say, table, game, names, faces, you, since_tap)
    if not screens_of(table).lists_seats:
        return [*last_tricks, *verdict]
    return [
        *verdict,
        *last_tricks,
        *(_place(say, table, at, write(say, table, game, at, titles[at])) for at in order),
        *[say("-# Scores: total (last deal) · lowest wins")] * has_last_scores,
    ]


def winners(table: TableView) -> list[int]:
    placings = () if table.undos else table.placings
    return [at for at, it in enumerate(placings) if it.place == 1 and not it.forfeits]


def _verdict(
    say: Words, table: TableView, game: PublicView, names: list[str], you: int | None
) -> list[str]:
    if not table.kind.is_public:
        took = say.plural("**You scored {n} point.**", "**You scored {n} points.**", game.totals[0])
        return [took]
    if table.undos:
        return [say("**Undo was used,** so this game counts as played and not won.")]
    if not (first := winners(table)):
        return [say("**Nobody wins:** everyone missed too much of the play.")]
    if game.rules.partners and tuple(first) == game.side(first[0]):
        won = say("{names} win!", names=say.listing(names[seat] for seat in first))
    elif len(first) > 1:
        won = say("{names} share the win!", names=say.listing(names[seat] for seat in first))
    else:
        won = say("You win!") if first == [you] else say("{name} wins!", name=names[first[0]])
    return [f"🏆 **{won}**"]


def _score(
    has_last_score: bool, say: Words, table: TableView, game: PublicView, seat: int, name: str
) -> str:
    place, forfeits = table.placings[seat]
    total = f"**{say.number(game.totals[seat])}**"
    # Computers' places mean nothing in a game that is not about beating them.
    who = (
        f"{(numeral if forfeits or table.undos else medal)(place)} {name}"
        if table.kind.is_public
        else name
    )
    score = f"{total} ({say.signed(game.results[-1].scores[seat])})" if has_last_score else total
    return f"{who} {position.separator(game, seat)} {score}"


def _spoken_score(say: Words, table: TableView, game: PublicView, seat: int, name: str) -> str:
    total, last = say.number(game.totals[seat]), say.number(game.results[-1].scores[seat])
    line = say("{name}: {points} last deal, total {total}.", name=name, points=last, total=total)
    return f"{say.ordinal(table.placings[seat].place)}, {line}" if table.kind.is_public else line


def _place(say: Words, table: TableView, seat: int, line: str) -> str:
    place, forfeits = table.placings[seat]
    if forfeits:
        is_last = 1 < place == max(it.place for it in table.placings)
        line = dotted(line, say("last, for missing play") if is_last else say("missed play"))
    if seat in table.removers:
        line += "\n" + say("-# No win or rating is earned by removing an opponent")
    if seat in table.unopposed:
        return line + "\n" + say("-# Unrated: no opponent played")
    for change in table.rating_changes:
        if change.seat == seat:
            rating = say.number(change.after) + "?" * change.is_provisional
            gain = say.signed(round(change.after) - round(change.before))
            return line + "\n" + say("-# Rating {rating} ({change})", rating=rating, change=gain)
    return line
