"""The public facts of a game as lines of text, for boards, panels and DMs alike.

Each line fits across a phone with names of twelve letters, and none comes or goes during a trick.
"""

from collections.abc import Sequence
from functools import lru_cache

from cogs.ui.faces import Faces, SpokenFaces
from cogs.ui.kinds import screens_of
from cogs.ui.markup import SIDE_MARKS, dotted
from cogs.words import Words, phrase
from engine.rules import QUEEN_OF_SPADES, Direction, PublicView, Rules, Suit, Trick, points
from engine.tables import TableView

_PASSING = {
    Direction.LEFT: phrase("passing left"),
    Direction.RIGHT: phrase("passing right"),
    Direction.ACROSS: phrase("passing across"),
}
_TO_PLAY, _CHOOSING, _PASSED, _WINNER = "👉", "⏳", "✅", "👑"


def headline(say: Words, table: TableView, game: PublicView) -> str:
    return dotted(screens_of(table).deal_name(say, table, game), moment_name(say, game))


def moment_name(say: Words, game: PublicView) -> str:
    if game.to_pass:
        return say(_PASSING[game.direction])
    trick = say("trick {n} of {all}", n=len(game.tricks) + 1, all=game.tricks_per_deal)
    if game.direction is Direction.HOLD and game.rules.passing and not game.tricks:
        return dotted(trick, say("no pass"))
    return dotted(trick, say("{n} to draw", n=game.stock_size) if game.stock_size else None)


def dangers(say: Words, game: PublicView, faces: Faces) -> str:
    """Say whether hearts are broken and the queen is gone."""
    is_gone = any(QUEEN_OF_SPADES in pile for pile in game.taken)
    is_down = game.trick is not None and QUEEN_OF_SPADES in game.trick.cards
    if isinstance(faces, SpokenFaces):
        queen = say("The queen of spades is still to come")
        if is_gone or is_down:
            queen = say("The queen of spades has been played")
    elif is_gone:
        queen = say("{suit} queen gone", suit=faces.suit(Suit.SPADES))
    elif is_down:
        queen = say("{suit} queen played", suit=faces.suit(Suit.SPADES))
    else:
        queen = say("{suit} queen to come", suit=faces.suit(Suit.SPADES))
    if game.hearts_broken:
        return dotted(say("Can lead {suit} now", suit=faces.suit(Suit.HEARTS)), queen)
    return dotted(say("Can't lead {suit} yet", suit=faces.suit(Suit.HEARTS)), queen)


def shows_last_deal(game: PublicView) -> bool:
    """Say whether the deal before is still the news: until a pass, or a first trick, is over."""
    is_early = bool(game.to_pass) or (game.direction is Direction.HOLD and not game.tricks)
    return is_early and bool(game.results)


def seat_lines(
    say: Words, game: PublicView, names: Sequence[str], faces: Faces, you: int | None = None
) -> list[str]:
    """Give each seat a line with its card and its score, in order of play and with you last."""
    first = 0 if you is None else you + 1
    seats = [(first + step) % game.players for step in range(game.players)]
    if isinstance(faces, SpokenFaces):
        return [_spoken_seat(say, game, seat, names[seat], faces) for seat in seats]
    # Someone who is choosing is spared an edit for each of the others' passes.
    slots = None if you in game.to_pass else _slots(game, faces)
    taker, scores, lines = _taker(game), _scores(say, game), []
    for seat in seats:
        who = f"{slots[seat]} {names[seat]}" if slots else names[seat]
        taking = " " + say("**taking**") if seat == taker else ""
        lines.append(f"{who} {separator(game, seat)} {scores[seat]}{taking}")
    return lines


def separator(game: PublicView, seat: int) -> str:
    """Return what stands between a name and its score: with partners, the mark of its side."""
    return SIDE_MARKS[game.side(seat)[0]] if game.rules.partners else "·"


def moon(say: Words, game: PublicView, names: Sequence[str], you: int | None = None) -> list[str]:
    """Tell of the last deal's moon or sun, if it had one."""
    shooters = game.shooters(game.results[-1])
    if not shooters:
        return []
    if you in shooters:
        words = say("You shot the sun!") if game.was_sun else say("You shot the moon!")
    elif game.was_sun:
        who = say.listing(names[seat] for seat in shooters)
        words = say.plural("{name} shot the sun!", "{name} shot the sun!", len(shooters), name=who)
    else:
        who = say.listing(names[seat] for seat in shooters)
        words = say.plural(
            "{name} shot the moon!", "{name} shot the moon!", len(shooters), name=who
        )
    return [f"{'☀️' if game.was_sun else '🌕'} **{words}**"]


def legend(say: Words, game: PublicView) -> str:
    if shows_last_deal(game):
        return say("-# Scores: total (last deal) · lowest wins")
    return say("-# Scores: total (this deal) · lowest wins")


def trick_lines(
    say: Words, title: str, trick: Trick, rules: Rules, names: Sequence[str], faces: Faces
) -> tuple[str, str]:
    """Show a finished trick in the order played, with who led it and which card took it."""
    leader, taker = names[trick.leader], names[trick.winner]
    return _trick_lines(say, title, trick, rules, leader, taker, faces)


@lru_cache(maxsize=4096)  # every edit of every panel shows the last trick again
def _trick_lines(
    say: Words, title: str, trick: Trick, rules: Rules, leader: str, taker: str, faces: Faces
) -> tuple[str, str]:
    cost, is_spoken = points(trick.cards, rules), isinstance(faces, SpokenFaces)
    marked = (_WINNER * (seat == trick.winner) + faces.inline(it) for seat, it in trick.plays)
    cards = " ".join([title, *marked])
    if is_spoken:
        worth = say.plural("**{n} point**", "**{n} points**", cost) if cost else None
        cards = ", ".join(filter(None, [f"{title}: {faces.inline(*trick.cards)}", worth]))
    who = {"leader": leader, "taker": taker, "points": say.signed(cost)}
    if cost and not is_spoken:
        if trick.leader == trick.winner:
            return cards, say("-# {taker} led and took it · {points} pt", **who)
        return cards, say("-# {leader} led · {taker} {points} pt", **who)
    if trick.leader == trick.winner:
        return cards, say("-# {name} led and took it", name=leader)
    return cards, say("-# {leader} led · {taker} took it", **who)


def last_deal(
    say: Words,
    table: TableView,
    game: PublicView,
    names: Sequence[str],
    faces: Faces,
    you: int | None = None,
    since_tap: Sequence[Trick] = (),
) -> list[str]:
    """Tell how the last deal ended: any moon, its deciding trick, and why the rest was skipped.

    `since_tap` runs from the last trick that the reader tapped in. That and the queen's are shown.
    """
    result, lines = game.results[-1], moon(say, game, names, you)
    queens = [trick for trick in since_tap if QUEEN_OF_SPADES in trick.cards]
    first, *later = dict.fromkeys([*since_tap[:1], *queens, result.deciding_trick])
    if result.deciding_trick not in since_tap:  # they went on tapping after the last points
        first, *later = result.deciding_trick, *since_tap[:1]
    title = say("Earlier") if game.deal_number == 1 else say("Last deal")
    title = say("Last points") if game.is_over and not later else title
    for trick in (first, *later):
        lines += trick_lines(say, title, trick, game.rules, names, faces)
        title = say("Then")
    if claimed := table.claimed_tricks:
        name = names[result.deciding_trick.winner]
        lines.append(say("-# {name} could not lose a trick", name=name))
        lines.append(
            say.plural(
                "-# So the last {n} played itself", "-# So the last {n} played themselves", claimed
            )
        )
    elif result.tricks_after:
        lines.append(say("-# No points left: the rest played itself"))
    return lines


def waiting_for(say: Words, game: PublicView, names: Sequence[str]) -> str:
    if game.to_play is not None:
        return say("Waiting for {name}", name=names[game.to_play])
    return say("Waiting for {names} to pass", names=say.listing(names[it] for it in game.to_pass))


def _slots(game: PublicView, faces: Faces) -> list[str]:
    if game.trick is None:
        return [_CHOOSING if seat in game.to_pass else _PASSED for seat in range(game.players)]
    slots = [faces.blank] * game.players
    slots[game.trick.next_seat] = _TO_PLAY
    for seat, card in game.trick.plays:
        slots[seat] = faces.inline(card)
    return slots


def _taker(game: PublicView) -> int | None:
    return game.trick.winner if game.trick and game.trick.cards else None


def _scores(say: Words, game: PublicView) -> list[str]:
    is_last_deal = shows_last_deal(game)
    added = game.results[-1].scores if is_last_deal else game.points
    return [
        f"{say.number(total)} ({say.signed(more)})" if more or is_last_deal else say.number(total)
        for total, more in zip(game.totals, added, strict=True)
    ]


def _spoken_seat(say: Words, game: PublicView, seat: int, name: str, faces: Faces) -> str:
    facts = {"name": name, "total": say.number(game.totals[seat])}
    if shows_last_deal(game):
        scored = say.number(game.results[-1].scores[seat])
        line = say("{name}: {points} last deal, total {total}.", points=scored, **facts)
    else:
        scored = say.number(game.points[seat])
        line = say("{name}: {points} this deal, total {total}.", points=scored, **facts)
    if card := game.trick and dict(game.trick.plays).get(seat):
        line += " " + say("Played the {card}.", card=faces.inline(card))
    return line + " " + say("Taking the trick so far.") if seat == _taker(game) else line
