"""A picture's facts in words, for a screen reader."""

import unicodedata
from collections.abc import Sequence

from cogs.art import facts
from cogs.art.facts import counted, figure
from cogs.art.namesakes import cut, needs_number, numbered, visible
from cogs.art.scenes import RatingScene, ResultScene, Scene, Sitter, TableScene
from engine.rules import PublicView

_LONGEST_TEXT = 1024  # Discord's limit
_LONGEST_NAME = 32
_LONGEST_NUMBERED_NAME = 28


def describe(scene: Scene) -> str:
    """Return the alt text for a scene's picture."""
    match scene:
        case TableScene():
            sentences = _table(scene)
        case ResultScene():
            sentences = _result(scene)
        case RatingScene():
            sentences = _rating(scene)
    return " ".join(f"{sentence}." for sentence in sentences)[:_LONGEST_TEXT]


def _table(scene: TableScene) -> list[str]:
    game = scene.game
    sentences = [
        f"{facts.deal_heading(game)}, {facts.trick_heading(game).lower()}",
        facts.pass_heading(game),
        "Hearts are broken" if game.hearts_broken else "Hearts are not broken",
    ]
    if (shooter := facts.fresh_moon(game)) is not None:
        sentences.insert(0, f"{_seat_name(scene.sitters, shooter)} shot the moon")
    if game.stock_size:
        sentences.append(f"{counted(game.stock_size, 'card')} in the stock")
    trick = facts.shown_trick(game)
    if trick and trick.is_complete:
        sentences.append("The last trick is on the table")
    first = trick.leader if trick else 0
    for turn in range(game.players):
        seat = (first + turn) % game.players
        score = f"{figure(game.points[seat])} this deal, total {figure(game.totals[seat])}"
        clauses = ", ".join([*_doings(game, seat), score])
        sentences.append(f"{_title(scene.sitters, seat)}: {clauses}")
    return sentences


def _doings(game: PublicView, seat: int) -> list[str]:
    if game.to_pass:
        return ["still choosing" if seat in game.to_pass else "has passed"]
    doings = []
    trick = facts.shown_trick(game)
    if trick and (card := dict(trick.plays).get(seat)):
        doings.append(f"{'led' if seat == trick.leader else 'played'} the {card.name}")
        if seat == trick.winner:
            doings.append("took the trick" if trick.is_complete else "winning")
    if seat == game.to_play:
        doings.append("to play")
    return doings


def _result(scene: ResultScene) -> list[str]:
    results = scene.game.results
    sentences = [f"Game over after {counted(len(results), 'deal')}"]
    if (shooter := results[-1].shooter) is not None:
        sentences.append(f"{_seat_name(scene.sitters, shooter)} shot the moon in the last deal")
    winning = "wins" if len(facts.winners(scene.places)) == 1 else "shares the win"
    for seat in facts.finishing_order(scene.places):
        place = scene.places[seat]
        finish = winning if place == 1 else f"takes place {place}"
        moons = sum(result.shooter == seat for result in results)
        tally = counted(scene.game.totals[seat], "point")
        tally += f" and {counted(moons, 'moon')}" if moons else ""
        sentences.append(f"{_title(scene.sitters, seat)} {finish} with {tally}")
    return sentences


def _rating(scene: RatingScene) -> list[str]:
    ratings = [round(rating) for rating in scene.ratings]
    return [
        f"Rating of {_name(scene.sitter)} over {counted(len(ratings) - 1, 'rated game')}",
        f"It began at {figure(ratings[0])} and is now {figure(ratings[-1])}",
        f"Best {figure(max(ratings))}, lowest {figure(min(ratings))}",
    ]


def _title(sitters: Sequence[Sitter], seat: int) -> str:
    sitter = sitters[seat]
    note = " (away)" if sitter.is_away else " (computer)" if sitter.is_computer else ""
    return _seat_name(sitters, seat) + note


def _seat_name(sitters: Sequence[Sitter], seat: int) -> str:
    others = [_name(sitter) for sitter in sitters]
    name = others.pop(seat)
    if sitters[seat].is_numbered or needs_number(name, others):
        return numbered(cut(name, _LONGEST_NUMBERED_NAME), seat)
    return name


def _name(sitter: Sitter) -> str:
    """Keep a name in its own script, which a screen reader can say though the font cannot."""
    plain = unicodedata.normalize("NFKC", sitter.name)
    kept = "".join(filter(str.isprintable, visible(plain)))
    name = kept if any(map(str.isalnum, kept)) else sitter.fallback_name
    return name[:_LONGEST_NAME]
