"""The public facts of a game as lines of text, for boards, panels and DMs alike."""

import unicodedata
from collections.abc import Sequence

from cogs.screens import ending
from cogs.screens.faces import Faces
from cogs.screens.names import sitters, tag
from cogs.screens.words import listing, medal, number, relative_time, signed
from engine.rules import Direction, PublicView, Rules, Trick, points
from engine.tables import Stage, TableView

_SHEET_DEALS = 10
_SHEET_WIDTH = 24  # letters beside the deal number that fit across a phone


def headline(table: TableView, game: PublicView) -> str:
    deal = f"Deal {game.deal_number}"
    parts = ["Daily deal" if table.day else deal]
    if game.to_pass:
        parts.append(f"passing {game.direction}")
    else:
        if game.direction is Direction.HOLD and game.rules.passing and not game.tricks:
            parts.append("no pass this time")
        parts.append(f"trick {len(game.tricks) + 1} of {game.tricks_per_deal}")
        parts.append("hearts broken" if game.hearts_broken else "hearts unbroken")
    if game.stock_size:
        parts.append(f"stock {game.stock_size}")
    return " · ".join(parts)


def plays(trick: Trick, names: Sequence[str], faces: Faces) -> str:
    # A no-break space keeps each card on the same line as its player.
    return " · ".join(f"{names[seat]}\u00a0{faces.inline(card)}" for seat, card in trick.plays)


def trick_lines(game: PublicView, names: Sequence[str], faces: Faces) -> list[str]:
    """Tell what has just happened: the last trick and this one, or how the last deal ended."""
    lines = []
    if game.tricks:
        lines.append(f"Last: {_taken(game.tricks[-1], game.rules, names, faces)}")
    elif game.results:
        lines += last_deal(game, names)
    if game.trick and game.trick.cards:
        lines.append(f"Now: {plays(game.trick, names, faces)}")
    return lines


def last_deal(game: PublicView, names: Sequence[str]) -> list[str]:
    scores = zip(names, game.results[-1].scores, strict=True)
    scored = " · ".join(f"{name}\u00a0{signed(score)}" for name, score in scores)
    return [*_ending(game, names), f"Deal {len(game.results)} scored: {scored}"]


def _ending(game: PublicView, names: Sequence[str]) -> list[str]:
    """Tell how the last deal ended, without cards that might be taken for this deal's."""
    result = game.results[-1]
    if result.shooter is not None:
        return [f"🌕 **{names[result.shooter]} shot the moon!**"]
    trick = result.deciding_trick
    taken = (
        f"{names[trick.winner]} took the last points ({signed(points(trick.cards, game.rules))})"
    )
    return [f"-# {taken}{', so the rest played itself' if result.tricks_after else ''}."]


def tally(game: PublicView, names: Sequence[str], first: int = 0) -> str:
    seats = [(first + step) % game.players for step in range(game.players)]
    return "This deal / total: " + " · ".join(
        f"{names[seat]}\u00a0{number(game.points[seat])}/{number(game.totals[seat])}"
        for seat in seats
    )


def waiting_for(game: PublicView, names: Sequence[str]) -> str:
    if game.to_play is not None:
        return f"Waiting for {names[game.to_play]}"
    return f"Waiting for {listing([names[seat] for seat in game.to_pass])} to pass"


def clock(table: TableView) -> str:
    return f" · time is up {relative_time(table.deadline)}" if table.deadline else ""


def outcome(table: TableView, game: PublicView, names: Sequence[str]) -> list[str]:
    """Tell how a game ended: the winner and the places, or why there are none."""
    if table.stage is not Stage.FINISHED:
        return [ending.no_winner(table, names)]
    order = sorted(range(game.players), key=lambda seat: table.placings[seat].place)
    winners = [names[seat] for seat in order if table.placings[seat].place == 1]
    verb = "share the win" if len(winners) > 1 else "win" if winners == ["You"] else "wins"
    places = [_place(table, game, seat, names[seat]) for seat in order]
    return [f"🏆 **{listing(winners)} {verb}!**", *_ending(game, names), *places]


def score_sheet(table: TableView, game: PublicView) -> str | None:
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
    footnote = ["* shot the moon"] * any(it.shooter is not None for _, it in numbered)
    sheet = [line("#", _column_heads(table, width)), *lines, line("=", game.totals), *footnote]
    return "```\n" + "\n".join(sheet) + "\n```"


def _taken(trick: Trick, rules: Rules, names: Sequence[str], faces: Faces) -> str:
    cost = points(trick.cards, rules)
    taker = names[trick.winner] + (f"\u00a0{signed(cost)}" if cost else "")
    return f"{plays(trick, names, faces)} →\u00a0{taker}"


def _place(table: TableView, game: PublicView, seat: int, name: str) -> str:
    place, forfeits = table.placings[seat]
    occupant = table.occupants[seat]
    line = f"{medal(place)} {name}{tag(occupant)} · **{number(game.totals[seat])}**"
    if forfeits:
        line += " · last, for missing play"
    for change in table.rating_changes:
        if change.seat == seat:
            rating = number(change.after) + "?" * change.is_provisional
            line += f" · rating {rating} ({signed(round(change.after) - round(change.before))})"
    return line


def _column_heads(table: TableView, width: int) -> list[str]:
    """Shorten names to plain letters, since anything else would break the columns."""
    people = sitters(table)
    heads = [(_letters(it.name) or _letters(it.fallback_name))[:width] for it in people]
    numbered = [f"{head[: width - 1]}{seat + 1}" for seat, head in enumerate(heads)]
    taken = [head.lower() for head in (*heads, *numbered, "You")]
    return [
        numbered[seat] if people[seat].is_numbered or taken.count(head.lower()) > 1 else head
        for seat, head in enumerate(heads)
    ]


def _letters(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name) if c.isascii() and c.isalnum())
