"""The public facts of a game as lines of text, for boards, panels and DMs alike."""

import unicodedata
from collections.abc import Sequence

from cogs.screens import ending
from cogs.screens.faces import Faces
from cogs.screens.markup import dotted, medal, relative_time
from cogs.screens.names import seat_names, sitters, tagged
from cogs.words import Words, phrase
from engine.rules import Direction, PublicView, Trick, points
from engine.tables import Stage, TableView
from engine.tables.kind import Kind

_SHEET_DEALS = 10
_SHEET_WIDTH = 24  # letters beside the deal number that fit across a phone
_PASSING = {
    Direction.LEFT: phrase("passing left"),
    Direction.RIGHT: phrase("passing right"),
    Direction.ACROSS: phrase("passing across"),
}


def headline(say: Words, table: TableView, game: PublicView) -> str:
    is_daily = table.kind is Kind.DAILY
    parts = [say("Daily deal") if is_daily else say("Deal {n}", n=game.deal_number)]
    if game.to_pass:
        parts.append(say(_PASSING[game.direction]))
    else:
        if game.direction is Direction.HOLD and game.rules.passing and not game.tricks:
            parts.append(say("no pass this time"))
        parts.append(say("trick {n} of {all}", n=len(game.tricks) + 1, all=game.tricks_per_deal))
        parts.append(say("hearts broken") if game.hearts_broken else say("hearts unbroken"))
    return dotted(*parts, say("stock {n}", n=game.stock_size) if game.stock_size else None)


def plays(trick: Trick, names: Sequence[str], faces: Faces) -> str:
    # A no-break space keeps each card on the same line as its player.
    return dotted(*(f"{names[seat]}\u00a0{faces.inline(card)}" for seat, card in trick.plays))


def trick_lines(say: Words, game: PublicView, names: Sequence[str], faces: Faces) -> list[str]:
    """Tell what has just happened: the last trick and this one, or how the last deal ended."""
    lines = []
    if game.tricks:
        last = game.tricks[-1]
        cost = points(last.cards, game.rules)
        taker = names[last.winner] + (f"\u00a0{say.signed(cost)}" if cost else "")
        lines.append(
            say("Last: {plays} →\u00a0{taker}", plays=plays(last, names, faces), taker=taker)
        )
    elif game.results:
        scores = zip(names, game.results[-1].scores, strict=True)
        scored = dotted(*(f"{name}\u00a0{say.signed(score)}" for name, score in scores))
        lines.append(_ending(say, game, names))
        lines.append(say("Deal {n} scored: {scores}", n=len(game.results), scores=scored))
    if game.trick and game.trick.cards:
        lines.append(say("Now: {plays}", plays=plays(game.trick, names, faces)))
    return lines


def _ending(say: Words, game: PublicView, names: Sequence[str]) -> str:
    """Tell how the last deal ended, without cards that might be taken for this deal's."""
    result = game.results[-1]
    if result.shooter is not None:
        return say("🌕 **{name} shot the moon!**", name=names[result.shooter])
    trick = result.deciding_trick
    taken = {"name": names[trick.winner], "points": say.signed(points(trick.cards, game.rules))}
    if result.tricks_after:
        return say("-# {name} took the last points ({points}), so the rest played itself.", **taken)
    return say("-# {name} took the last points ({points}).", **taken)


def tally(say: Words, game: PublicView, names: Sequence[str], first: int = 0) -> str:
    seats = [(first + step) % game.players for step in range(game.players)]
    scores = (
        f"{names[seat]}\u00a0{say.number(game.points[seat])}/{say.number(game.totals[seat])}"
        for seat in seats
    )
    return say("This deal / total: {scores}", scores=dotted(*scores))


def waiting_for(say: Words, game: PublicView, names: Sequence[str]) -> str:
    if game.to_play is not None:
        return say("Waiting for {name}", name=names[game.to_play])
    return say("Waiting for {names} to pass", names=say.listing(names[it] for it in game.to_pass))


def clock(say: Words, table: TableView) -> str | None:
    return say("time is up {when}", when=relative_time(table.deadline)) if table.deadline else None


def outcome(say: Words, table: TableView, game: PublicView, you: int | None = None) -> list[str]:
    """Tell how a game ended: the winner and the places, or why there are none."""
    names = seat_names(say, table, you)
    if table.stage is not Stage.FINISHED:
        return [ending.no_winner(say, table, names)]
    order = sorted(range(game.players), key=lambda seat: table.placings[seat].place)
    winners = [seat for seat in order if table.placings[seat].place == 1]
    if len(winners) > 1:
        won = say("{names} share the win!", names=say.listing(names[seat] for seat in winners))
    else:
        won = say("You win!") if winners == [you] else say("{name} wins!", name=names[winners[0]])
    titles = tagged(say, table, names)
    places = [_place(say, table, game, seat, titles[seat]) for seat in order]
    return [f"🏆 **{won}**", _ending(say, game, names), *places]


def score_sheet(say: Words, table: TableView, game: PublicView) -> str | None:
    """Lay the latest deals out in columns narrow enough for a phone."""
    if not game.results:
        return None
    width = _SHEET_WIDTH // max(3, game.players) - 1

    def line(head: object, cells: Sequence[object]) -> str:
        return f"{head:>2} " + " ".join(f"{cell:>{width}}" for cell in cells)

    numbered = list(enumerate(game.results, start=1))[-_SHEET_DEALS:]
    lines = [
        line(deal, [f"{'*' * (it.shooter == seat)}{score}" for seat, score in enumerate(it.scores)])
        for deal, it in numbered
    ]
    footnote = [say("* shot the moon")] * any(it.shooter is not None for _, it in numbered)
    sheet = [line("#", _column_heads(say, table, width)), *lines, line("=", game.totals), *footnote]
    return "```\n" + "\n".join(sheet) + "\n```"


def _place(say: Words, table: TableView, game: PublicView, seat: int, name: str) -> str:
    place, forfeits = table.placings[seat]
    parts = [f"{medal(place)} {name}", f"**{say.number(game.totals[seat])}**"]
    if forfeits:
        parts.append(say("last, for missing play"))
    for change in table.rating_changes:
        if change.seat == seat:
            rating = say.number(change.after) + "?" * change.is_provisional
            gain = say.signed(round(change.after) - round(change.before))
            parts.append(say("rating {rating} ({change})", rating=rating, change=gain))
    return dotted(*parts)


def _column_heads(say: Words, table: TableView, width: int) -> list[str]:
    """Shorten names to plain letters, since anything else would break the columns."""
    people = sitters(say, table)
    heads = [(_letters(it.name) or _letters(it.fallback_name))[:width] for it in people]
    numbered = [f"{head[: width - 1]}{seat + 1}" for seat, head in enumerate(heads)]
    taken = [head.lower() for head in (*heads, *numbered, say("You"))]
    return [
        numbered[seat] if people[seat].is_numbered or taken.count(head.lower()) > 1 else head
        for seat, head in enumerate(heads)
    ]


def _letters(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name) if c.isascii() and c.isalnum())
