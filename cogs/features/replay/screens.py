"""Stepping through a finished game with every hand shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cogs.art import Sitter
from cogs.art.scene import ReplayScene
from cogs.ui import position
from cogs.ui.actions import TableButton
from cogs.ui.faces import Faces
from cogs.ui.kinds import screens_of
from cogs.ui.markup import dotted, small
from cogs.ui.message import (
    Accent,
    Attachment,
    Choice,
    Component,
    Message,
    Style,
    box,
    button,
    download,
    gallery,
    row,
    select,
    text,
)
from cogs.ui.names import seat_names, sitters
from cogs.words import Words
from engine.rules import Cards
from engine.rules.replay import Moment
from engine.tables import TableView

REPLAY = TableButton[int, int]("replay")  # the deal and the trick
STEP = TableButton[str, int, int]("step")  # the control's name, then the same
SEE_BETTER = TableButton[int, int, Cards]("better")  # the same, and the coach's move
RECORD = TableButton[()]("record")

_MOST_CHOICES = 25


class Titles(NamedTuple):
    play: str
    deal: str
    deal_number: int


def replay(
    say: Words,
    table: TableView,
    moment: Moment,
    faces: Faces,
    *,
    with_picture: bool,
    better: Cards = (),
) -> Message:
    number = table.challenge_deal.number if table.challenge_deal else moment.deal
    titles = Titles(say("Replay"), screens_of(table).deal_name(say, table, moment.public), number)
    seated = sitters(say, table) if with_picture else ()
    body = showing(say, titles, moment, seat_names(say, table), seated, faces, better)
    return body._replace(components=[*body.components, *_controls(say, table, moment)])


def showing(
    say: Words,
    titles: Titles,
    moment: Moment,
    names: Sequence[str],
    seated: tuple[Sitter, ...],
    faces: Faces,
    better: Cards = (),
) -> Message:
    """Build a moment with no controls. It has a picture if there is anyone `seated` in it."""
    game, scene = moment.public, None
    if seated:
        deal_name = titles.deal if game.rules.deals == 1 else ""
        scene = ReplayScene(seated, game, moment.hands, moment.passes, say, deal_name, better)
    where = say("trick {n} of {all}", n=moment.trick, all=game.tricks_per_deal)
    title = dotted(titles.play, titles.deal, where if moment.trick else say("the pass"))
    hands = (
        say("-# {name}: {cards}", name=name, cards=faces.inline(*hand))
        for name, hand in zip(names, moment.hands, strict=True)
    )
    events = _events(say, moment, titles.deal_number, names, faces)
    advised = say("🎓 Better: {cards}", cards=faces.inline(*better)) if better else None
    facts = text(*events, advised, small(say("The hands before it:")), *hands)
    return Message([box(Accent.FELT, text(f"**{title}**"), gallery(scene), facts)], picture=scene)


def open_button(
    say: Words, table: TableView, deal: int = 1, trick: int = 0, label: str = ""
) -> Component:
    return button(label or say("Replay"), REPLAY.id(table, deal, trick))


def record(say: Words, file: Attachment) -> Message:
    caption = text(say("The game's record, which `hearts replay` reads:"))
    return Message([caption, download(file)], files=(file,))


def _events(
    say: Words, moment: Moment, deal: int, names: Sequence[str], faces: Faces
) -> Iterator[str]:
    game = moment.public
    if not moment.trick:
        for seat, given in enumerate(moment.passes):
            who = {"giver": names[seat], "receiver": names[game.receiver(seat)]}
            yield say("{giver} gave {cards} to {receiver}", cards=faces.inline(*given), **who)
        return
    yield from position.trick_lines(say, say("Played"), game.tricks[-1], game.rules, names, faces)
    if moment.trick == game.tricks_per_deal:
        result = game.results[-1]
        yield from position.moon(say, game, names)
        scored = (
            f"{name}\u00a0{say.signed(n)}" for name, n in zip(names, result.scores, strict=True)
        )
        yield say("Deal {n} scored: {scores}", n=deal, scores=dotted(*scored))


def _controls(say: Words, table: TableView, moment: Moment) -> Iterator[Component]:
    def step(label: str, control: str, to: tuple[int, int] | None, style: Style) -> Component:
        deal, trick = to or (moment.deal, moment.trick)
        target = STEP.id(table, control, deal, trick)
        return button(label, target, style, enabled=to is not None)

    is_new_deal = moment.following is not None and moment.following[0] != moment.deal
    yield row(
        step(say("Back"), "back", moment.preceding, Style.GREY),
        step(
            say("Next deal") if is_new_deal else say("Next trick"),
            "next",
            moment.following,
            Style.BLUE,
        ),
        button(say("Record"), RECORD.id(table)),
    )
    deals = table.game.deal_number if table.game else 1
    if deals > 1:
        first = max(1, min(moment.deal - _MOST_CHOICES // 2, deals - _MOST_CHOICES + 1))
        numbers = range(first, deals + 1)[:_MOST_CHOICES]
        choices = [Choice(str(number), say("Deal {n}", n=number)) for number in numbers]
        target = STEP.id(table, "deal", moment.deal, 0)
        yield select(target, say("Choose a deal"), choices, [str(moment.deal)])
