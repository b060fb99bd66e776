"""A position, its answer, and the page on how someone plays."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from cogs.features.coach.screens.reasons import QUICK_LOOK, WHAT_POINTS_ARE, explanation
from cogs.ui import position
from cogs.ui.actions import Button, CommandButton
from cogs.ui.buttons import HOW_YOU_PLAY, PRACTICE
from cogs.ui.faces import Faces, SpokenFaces
from cogs.ui.markup import dotted, small
from cogs.ui.message import Accent, Message, Style, box, button, divider, row, rows, text
from cogs.ui.names import anonymous
from cogs.ui.setup import options
from cogs.words import Words, phrase
from engine.computer.coach import study
from engine.computer.coach.practice import Answer, Puzzle, Theme
from engine.computer.model.bits import to_bits, whole_suit
from engine.computer.model.position import seen_from
from engine.computer.players.habits import unseen_cards
from engine.rules import Card, Cards, SeatView
from engine.rules.cards import SUITS
from engine.store.practice import StoredPuzzle, StudiedDeal

CHOOSE = Button[int, int, str, Card]("drill")  # the puzzle, its tries so far, the theme asked for
NEXT = Button[str]("next-drill")  # the theme, or none
PRACTISE = CommandButton[Theme]("drill-on")

_CARDS_ACROSS_A_PHONE = 4
_THEMES = {
    Theme.PASS: phrase("The pass"),
    Theme.QUEEN: phrase("The queen"),
    Theme.MOON: phrase("Stopping a moon"),
    Theme.LEAD: phrase("Leading"),
    Theme.FOLLOW: phrase("Following and discarding"),
}


def question(say: Words, stored: StoredPuzzle, puzzle: Puzzle, theme: str, faces: Faces) -> Message:
    view, hand = puzzle.view, []
    for _, suit in groupby(view.hand, key=lambda card: card.suit):
        buttons = [
            faces.button(
                card,
                CHOOSE.id(stored.id, stored.tries, theme, card),
                Style.BLUE if card in puzzle.choices else Style.GREY,
                enabled=card in puzzle.choices,
            )
            for card in suit
        ]
        hand += rows(buttons, _CARDS_ACROSS_A_PHONE)
    task = say("**Which card do you play?**")
    if puzzle.given:
        task = say("**You pass {cards} and one more. Which?**", cards=faces.inline(*puzzle.given))
    return Message([box(Accent.YOUR_TURN, text(*_position(say, stored, view, faces), task)), *hand])


def answered(
    say: Words,
    stored: StoredPuzzle,
    puzzle: Puzzle,
    card: Card,
    answer: Answer,
    theme: str,
    faces: Faces,
) -> Message:
    def shown(move: Cards) -> str:
        return faces.inline(*(it for it in move if it not in puzzle.given))

    why, names = explanation(say, faces, answer.reasons), {"card": faces.inline(card)}
    if answer.cost:
        verdict = say("❌ You chose {card}. This one comes back tomorrow.", **names)
    elif puzzle.move_for(card) == answer.best:
        verdict = say("✅ **Right:** {card}.", **names)
    else:
        verdict = say("✅ **Right:** {card} is about as good as my choice.", **names)
    best = say("**Best:** {cards}. {why}", cards=shown(answer.best), why=why)
    worth = None
    if answer.against and answer.worth:
        worth = say(
            "It is {points} points better than {cards}, on average.",
            points=say.tenths(answer.worth),
            cards=shown(answer.against),
        )
    body = box(
        Accent.QUIET if answer.cost else Accent.GOLD,
        text(
            *_position(say, stored, puzzle.view, faces),
            say("Your hand: {cards}", cards=faces.inline(*puzzle.view.hand)),
        ),
        divider(),
        text(
            verdict,
            best,
            worth,
            worth and say(WHAT_POINTS_ARE),
            say(QUICK_LOOK) if answer.is_rough else None,
        ),
    )
    another = button(say("Next position"), NEXT.id(theme), Style.GREEN)
    return Message([body, row(another, button(say("How you play"), HOW_YOU_PLAY.id(False)))])


def how_you_play(
    say: Words, deals: Sequence[StudiedDeal], waiting: int, *, can_study: bool
) -> Message:
    themes = study.costliest_themes([it for deal in deals for it in deal.mistakes])
    lines: list[str | None] = [say("### How you play")]
    if deals:
        lines += [_trend(say, deals), *_themes(say, themes, len(deals))]
    if not can_study:
        lines.append(say("I cannot go through your games, as my deeper search is not installed."))
    elif waiting:
        lines.append(
            say.plural(
                "⏳ I am going through {n} more deal of yours in my spare time. Look again soon.",
                "⏳ I am going through {n} more deals of yours in my spare time. Look again soon.",
                waiting,
            )
        )
    elif not deals:
        lines.append(
            say("Finish a game in which you make every move, and I can tell you where points go.")
        )
    practise = [
        PRACTISE(say("Practise: {theme}", theme=say(_THEMES[it])), it, style=Style.BLUE)
        for it, _, _ in themes
    ]
    again = button(say("Look again"), HOW_YOU_PLAY.id(True)) if waiting and can_study else None
    controls = [*map(row, practise), row(PRACTICE(say("Practice")), again)]
    return Message([box(Accent.FELT, text(*lines)), *controls])


def _trend(say: Words, deals: Sequence[StudiedDeal]) -> str:
    costs = [sum(cost for _, cost in it.mistakes) for it in deals if it.is_usual]
    found = study.trend(costs)
    if found.change is study.Change.TOO_FEW:
        return say(
            "To tell whether you are improving I need {least} standard deals of four players, and "
            "have {n}.",
            least=study.FEWEST_FOR_A_TREND,
            n=len(costs),
        )
    if found.change is study.Change.UNCLEAR:
        return say(
            "Your mistakes cost about **{points}** points a deal. {n} deals show no clear change.",
            points=say.tenths(fmean(costs)),
            n=len(costs),
        )
    figures = {"later": say.tenths(found.later), "earlier": say.tenths(found.earlier)}
    if found.change is study.Change.BETTER:
        return say(
            "📈 Your mistakes cost less than they did: **{later}** points a deal, from {earlier}.",
            **figures,
        )
    return say(
        "📉 Your mistakes cost more than they did: **{later}** points a deal, from {earlier}.",
        **figures,
    )


def _themes(say: Words, themes: Sequence[tuple[Theme, int, float]], deals: int) -> Iterator[str]:
    if not themes:
        yield say("No one kind of mistake stands out so far.")
        return
    yield say.plural(
        "**What cost you most, in {n} deal**", "**What cost you most, in {n} deals**", deals
    )
    for theme, mistakes, cost in themes:
        yield dotted(
            say(_THEMES[theme]),
            say.plural("{n} mistake", "{n} mistakes", mistakes),
            say("about {points} points", points=say.number(cost)),
        )


def _position(
    say: Words, stored: StoredPuzzle, view: SeatView, faces: Faces
) -> Iterator[str | None]:
    game = view.public
    names = [say("You") if at == view.seat else anonymous(say, at) for at in range(game.players)]
    origin = say("from a game of yours") if stored.table_id else None
    yield "### " + dotted(say("Practice"), say("once more") if stored.tries else origin)
    yield small(dotted(position.moment_name(say, game), *options.variation_names(say, game.rules)))
    for partner in set(game.side(view.seat)) - {view.seat}:
        yield small(say("Your partner is {name}", name=names[partner]))
    if game.results:
        yield small(options.length(say, game.rules))
    if game.trick:
        yield from map(small, _remembered(say, view, names, faces))
    if game.trick or game.results:
        yield from position.seat_lines(say, game, names, faces, view.seat)
        yield None if isinstance(faces, SpokenFaces) else position.legend(say, game)


def _remembered(say: Words, view: SeatView, names: Sequence[str], faces: Faces) -> Iterator[str]:
    """Give what a player who had followed the deal would know."""
    game, unseen = view.public, unseen_cards(view)
    suits = (
        " ".join([faces.suit(suit), *(it.rank_label for it in some)])
        for suit, some in groupby(unseen, key=lambda card: card.suit)
    )
    cards = faces.inline(*unseen) if isinstance(faces, SpokenFaces) else dotted(*suits)
    yield say("Not yet seen: {cards}", cards=cards)
    if given := [card for card in view.passed if card in unseen]:
        name = names[game.receiver(view.seat)]
        yield say("You passed {cards} to {name}", cards=faces.inline(*given), name=name)
    voids = seen_from(view).voids
    for seat, name in enumerate(names):
        lacking = [it for it in SUITS if to_bits(unseen) & voids[seat] & whole_suit(it)]
        if lacking and seat != view.seat:
            yield say(
                "{name} has no {suits}", name=name, suits=say.either(map(faces.suit, lacking))
            )
