"""The score sheet, and what the Scores button shows."""

import unicodedata
from collections.abc import Iterator, Sequence

from cogs.features.play.screens import spoken
from cogs.ui import position
from cogs.ui.actions import TableButton
from cogs.ui.faces import Faces, SpokenFaces, text_faces
from cogs.ui.markup import dotted
from cogs.ui.message import Accent, Message, box, text
from cogs.ui.names import seat_names, sitters, whole_names
from cogs.words import Words
from engine.rules import Cards, PublicView, Rules, SeatView, Trick, card_values, points
from engine.tables import PlayerView, Speed, TableView

SCORES = TableButton[()]("scores")

_SHEET_DEALS = 10
_MOST_TEXT = 3900  # characters, of Discord's 4,000
_SHEET_WIDTH = 24  # letters beside the deal number that fit across a phone


def scores(say: Words, view: PlayerView, cards: SeatView, faces: Faces) -> Message:
    table, game = view.table, cards.public
    is_spoken = isinstance(faces, SpokenFaces)
    names = whole_names(say, table) if is_spoken else seat_names(say, table, view.seat)
    sheet = sheet_for(say, table, game, faces) or say("No deal has been scored yet.")
    # So many emojis would pass Discord's limit on text.
    plain = text_faces(say, is_spoken=is_spoken)
    parts = [text(say("### Scores"), sheet)]
    if game.results and not game.is_over:
        taken = [_taken_by(seat, view.last_deal) for seat in range(game.players)]
        last_deal = cards_taken(say, game.rules, taken, names, faces)
        parts.append(text(say("### Last deal"), *position.moon(say, game, names), *last_deal))
    this_deal = text(
        say("### Last deal") if game.is_over else say("### This deal"),
        *_passes(say, cards, names, faces),
        *cards_taken(say, game.rules, game.taken, names, faces),
    )
    parts.append(this_deal)
    # At a live table with other people, remembering the cards is part of the game.
    if game.tricks and (
        game.is_over or table.setup.speed is Speed.SLOW or not table.kind.is_between_people
    ):
        room = _MOST_TEXT - sum(len(part["content"]) for part in parts)
        lines = list(_tricks(say, game, names, plain))
        while sum(len(line) + 1 for line in lines) > room and len(lines) > 1:
            del lines[1]  # the earliest
        parts.append(text(say("### Every trick"), *lines))
    return Message([box(Accent.FELT, *parts)])


def sheet_for(say: Words, table: TableView, game: PublicView, faces: Faces) -> str | None:
    if isinstance(faces, SpokenFaces):
        return spoken.score_sheet(say, table, game)
    return score_sheet(say, table, game, with_totals=True)


def score_sheet(say: Words, table: TableView, game: PublicView, *, with_totals: bool) -> str | None:
    """Lay the latest deals out in columns narrow enough for a phone."""
    if not game.results:
        return None
    width = _SHEET_WIDTH // max(3, game.players) - 1

    def line(head: object, cells: Sequence[object]) -> str:
        return f"{head:>2} " + " ".join(f"{cell:>{width}}" for cell in cells)

    numbered = list(enumerate(game.results, start=1))[-_SHEET_DEALS:]
    lines = [line("#", _column_heads(say, table, width))]
    for deal, it in numbered:
        lines.append(
            line(deal, [f"{'*' * (at in game.shooters(it))}{n}" for at, n in enumerate(it.scores)])
        )
    lines += [line("=", game.totals)] * with_totals
    lines += [say("* shot the moon")] * any(it.shooter is not None for _, it in numbered)
    return "```\n" + "\n".join(lines) + "\n```"


def _passes(say: Words, cards: SeatView, names: Sequence[str], faces: Faces) -> Iterator[str]:
    game = cards.public
    if cards.passed:
        name = names[game.receiver(cards.seat)]
        yield say("You passed {cards} to {name}", cards=faces.inline(*cards.passed), name=name)
    if cards.received:
        name = names[game.giver(cards.seat)]
        yield say("You got {cards} from {name}", cards=faces.inline(*cards.received), name=name)


def cards_taken(
    say: Words, rules: Rules, taken: Sequence[Cards], names: Sequence[str], faces: Faces
) -> Iterator[str]:
    for name, pile in zip(names, taken, strict=True):
        if scoring := sorted(card_values(rules).keys() & pile):
            yield dotted(name, f"**{say.signed(points(pile, rules))}**", faces.inline(*scoring))
        else:
            yield dotted(name, say("no points taken"))


def _taken_by(seat: int, tricks: Sequence[Trick]) -> Cards:
    return tuple(card for trick in tricks if trick.winner == seat for card in trick.cards)


def _tricks(say: Words, game: PublicView, names: Sequence[str], faces: Faces) -> Iterator[str]:
    yield say("-# Cards in the order played, then who took them")
    for number, trick in enumerate(game.tricks, start=1):
        cost = points(trick.cards, game.rules)
        taker = f"{names[trick.winner]} {say.signed(cost)}" if cost else names[trick.winner]
        if isinstance(faces, SpokenFaces):
            taken = say("{cards}, taken by {name}", cards=faces.inline(*trick.cards), name=taker)
            yield f"{number}. {taken}"
        else:
            yield f"{number}. {faces.inline(*trick.cards)} → {taker}"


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
