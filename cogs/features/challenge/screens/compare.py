"""Two plays of one deal, side by side from the first choice in which they differ."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cogs.art import Sitter
from cogs.features.challenge.screens import buttons, lines
from cogs.features.coach.screens.reasons import (
    QUICK_LOOK,
    WHAT_POINTS_ARE,
    better_move,
)
from cogs.features.replay import screens as replay
from cogs.ui import position
from cogs.ui.faces import Faces
from cogs.ui.markup import dotted, small
from cogs.ui.message import (
    Accent,
    Choice,
    Component,
    Message,
    Style,
    box,
    button,
    divider,
    row,
    select,
    text,
    user_select,
)
from cogs.ui.names import known_as, listed_names, seat_names, sitters
from cogs.words import Words, phrase
from engine.challenges import scoring
from engine.challenges.parting import Parting
from engine.challenges.scoring import PAR
from engine.computer.coach.verdict import Verdict
from engine.computer.players.par import SEAT
from engine.rules import QUEEN_OF_SPADES, Game
from engine.rules.replay import moment
from engine.rules.scoring import card_values, pooled
from engine.rules.view import public_view
from engine.store.challenges.sheets import Sheet
from engine.tables import TableView

_MOST_CHOICES = 25


class Pair(NamedTuple):
    """The reader's play of a deal and a rival's, in that order."""

    sheet: Sheet
    deal: int
    rival: int
    rivals: Sequence[int]
    table: TableView  # the reader's
    games: tuple[Game, Game]

    @property
    def scores(self) -> tuple[int, int]:
        field = self.sheet.fields[self.deal]
        return field[self.sheet.reader_id], field[self.rival]


def compare(
    say: Words, pair: Pair, judged: tuple[Parting, Verdict] | None, faces: Faces
) -> Message:
    who = (say("You"), _rival_name(say, pair, pair.rival))
    scores = (f"{name} **{say.number(it)}**" for name, it in zip(who, pair.scores, strict=True))
    parts = [text("### " + dotted(say("Compare"), _deal_name(say, pair)), dotted(*scores))]
    if judged:
        parting, verdict = judged
        parts += [divider(), text(*_position(say, pair, parting, faces))]
        for side, name in enumerate(who):
            parts += [divider(), text(*_from_there(say, pair, parting, side, name, faces))]
        parts += [divider(), text(*_verdict(say, pair, parting, verdict, faces))]
    elif pair.games[0].deal.plays == pair.games[1].deal.plays:
        parts.append(text(say("You both made the same choices, from first to last.")))
    else:
        parts.append(
            text(say("After an upgrade, the computers answered the same move differently."))
        )
    trick = judged[0].trick if judged else 0
    plays = row(
        _step(pair, say("Your play"), "open", False, trick),
        _step(pair, say("Their play"), "open", True, trick),
    )
    return Message([box(Accent.FELT, *parts), plays, *_selects(say, pair)])


def step(
    say: Words, pair: Pair, is_rivals: bool, trick: int, faces: Faces, *, with_picture: bool
) -> Message:
    """Show a trick of either play, as Replay would."""
    shown, names = moment(pair.games[is_rivals], 1, trick), seat_names(say, pair.table)
    seated, whose = list(sitters(say, pair.table)), say("Your play")
    if is_rivals:
        names[SEAT], seated[SEAT] = _rival_name(say, pair, pair.rival), _rival_sitter(say, pair)
        whose = say("As {name} played it", name=names[SEAT])
    titles = replay.Titles(whose, _deal_name(say, pair), pair.deal)
    body = replay.showing(say, titles, shown, names, tuple(seated) if with_picture else (), faces)
    before, after = (it and it[1] for it in (shown.preceding, shown.following))
    other = say("Your play") if is_rivals else say("Their play")
    controls = [
        row(
            _step(pair, say("Back"), "back", is_rivals, before),
            _step(pair, say("Next trick"), "next", is_rivals, after, Style.BLUE),
        ),
        row(
            _step(pair, other, "switch", not is_rivals, shown.trick),
            buttons.COMPARE(pair.sheet.challenge, say("Compare"), "back", pair.deal, pair.rival),
        ),
    ]
    return body._replace(components=[*body.components, *controls])


def _step(
    pair: Pair,
    label: str,
    control: str,
    is_rivals: bool,
    trick: int | None,
    style: Style = Style.GREY,
) -> Component:
    target = buttons.STEP.id(
        pair.sheet.challenge, control, pair.deal, pair.rival, is_rivals, trick or 0
    )
    return button(label, target, style, enabled=trick is not None)


def _deal_name(say: Words, pair: Pair) -> str:
    challenge = pair.sheet.challenge
    return challenge.day or say("Deal {deal} of {deals}", deal=pair.deal, deals=challenge.deals)


def _rival_name(say: Words, pair: Pair, rival: int) -> str:
    return (
        lines.par_name(say)
        if rival == PAR
        else listed_names(say, [pair.sheet.entrant(rival)])[rival]
    )


def _rival_sitter(say: Words, pair: Pair) -> Sitter:
    if pair.rival == PAR:
        return Sitter(say("Par"), say("Par"), is_computer=True)
    who = pair.sheet.entrant(pair.rival)
    return Sitter(known_as(say, who.name, who.username), who.username)


def _position(say: Words, pair: Pair, parting: Parting, faces: Faces) -> Iterator[str | None]:
    view, names = parting.view, seat_names(say, pair.table, you=SEAT)
    if trick := view.public.trick:
        yield say("**You parted at trick {n}**", n=parting.trick)
        yield small(position.dangers(say, view.public, faces))
        played = [f"{names[seat]}\u00a0{faces.inline(card)}" for seat, card in trick.plays]
        yield (
            say("So far: {cards}", cards=", ".join(played)) if played else say("It was your lead.")
        )
    else:
        yield say(
            "**You parted at the pass**, which went to {name}",
            name=names[view.public.receiver(SEAT)],
        )
    yield say("Your hand: {cards}", cards=faces.inline(*view.hand))


def _from_there(
    say: Words, pair: Pair, parting: Parting, side: int, name: str, faces: Faces
) -> Iterator[str]:
    game, cards = pair.games[side], faces.inline(*parting.moves[side])
    names, you = seat_names(say, pair.table), None if side else SEAT
    names[SEAT] = name
    if side:
        said = (
            phrase("**{name} played** {cards}")
            if parting.trick
            else phrase("**{name} passed** {cards}")
        )
        yield say(said, name=name, cards=cards)
    else:
        said = (
            phrase("**You played** {cards}") if parting.trick else phrase("**You passed** {cards}")
        )
        yield say(said, cards=cards)
    for number, trick in enumerate(game.deal.tricks, start=1):
        has_queen = QUEEN_OF_SPADES in trick.cards and number > parting.trick
        if number == parting.trick or has_queen:
            title = say("Trick {n}", n=number)
            yield from position.trick_lines(say, title, trick, game.rules, names, faces)
    moon = position.moon(say, public_view(game), names, you)
    taken = sorted(card_values(game.rules).keys() & pooled(game.deal.taken, game.rules)[SEAT])
    yield from moon
    ending = say("In the end: {points}", points=lines.points(say, pair.scores[side]))
    yield dotted(ending, faces.inline(*taken) if taken and not moon else None)


def _verdict(
    say: Words, pair: Pair, parting: Parting, verdict: Verdict, faces: Faces
) -> Iterator[str]:
    if verdict.is_about_equal:
        yield say("🎓 **About equal.** On what you could know, neither choice was clearly better.")
        if pair.scores[0] != pair.scores[1]:
            yield say("The difference was only luck, unless a later choice made it.")
    elif verdict.better is None:
        yield say("🎓 **No verdict.** On what you could know, I cannot fault one beside the other.")
    else:
        yield "🎓 " + better_move(say, faces, verdict.better, verdict.cost, verdict.reasons)
        better = parting.moves.index(verdict.better)
        if pair.scores[better] >= pair.scores[1 - better]:
            yield say("It scored no better this time: only luck, unless a later choice cost it.")
        yield say(WHAT_POINTS_ARE)
    if verdict.is_rough:
        yield say(QUICK_LOOK)


def _selects(say: Words, pair: Pair) -> Iterator[Component]:
    sheet, challenge, you = pair.sheet, pair.sheet.challenge, pair.sheet.reader_id
    if len(deals := scoring.gaps(sheet.fields, you, pair.rival)) > 1:
        choices = [
            Choice(
                str(deal),
                say("Deal {n}", n=deal),
                say(
                    "Your {own} against their {others}",
                    own=say.number(sheet.fields[deal][you]),
                    others=say.number(sheet.fields[deal][pair.rival]),
                ),
            )
            for deal in deals
        ]
        target = buttons.COMPARE.id(challenge, "deal", pair.deal, pair.rival)
        yield select(target, say("Choose a deal"), choices, [str(pair.deal)])
    if len(pair.rivals) > 1:
        listed = list(pair.rivals[:_MOST_CHOICES])
        listed = listed if pair.rival in listed else [*listed[:-1], pair.rival]
        target = buttons.COMPARE.id(challenge, "rival", pair.deal, pair.rival)
        choices = [_choice(say, sheet, it) for it in listed]
        yield select(target, say("Compare with"), choices, [str(pair.rival)])
    if len(pair.rivals) > _MOST_CHOICES:
        target = buttons.COMPARE.id(challenge, "anyone", pair.deal, pair.rival)
        yield user_select(target, say("Compare with someone else"))


def _choice(say: Words, sheet: Sheet, rival: int) -> Choice:
    if rival == PAR:
        return Choice(str(PAR), lines.par_name(say))
    who = sheet.entrant(rival)
    return Choice(str(rival), known_as(say, who.name, who.username), who.username or None)
