"""A player's own cards: the buttons that play them, and those that have just arrived."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from cogs.ui.actions import TableButton
from cogs.ui.faces import Faces, SpokenFaces
from cogs.ui.message import Component, Style, button, row, rows
from cogs.ui.names import distinct_names
from cogs.words import Words
from engine.rules import PASS_SIZE, Card, Cards, SeatView
from engine.tables import PlayerView, Stage

PICK = TableButton[int, Card]("pick")  # each of these begins with the turn
UNPICK = TableButton[int, Card]("unpick")
PASS = TableButton[int, Cards]("pass")
PLAY = TableButton[int, Card]("play")
POINT = TableButton[int, Card]("point")  # the first of two taps

_NEW_MARK = "•"
_CARDS_ACROSS_A_PHONE = 4


def hand_rows(say: Words, view: PlayerView, cards: SeatView, faces: Faces) -> list[Component]:
    buttons, found = card_buttons(view, cards, faces), []
    for _, suit in groupby(cards.hand, key=attrgetter("suit")):
        found += rows([buttons[card] for card in suit], _CARDS_ACROSS_A_PHONE)
    confirm = pass_button(say, view, cards)
    return [*found, row(confirm)] if confirm else found


def new_cards(say: Words, cards: SeatView, names: Sequence[str], faces: Faces) -> list[str]:
    if not (fresh := _fresh_cards(cards)):
        return []
    if isinstance(faces, SpokenFaces):  # whose buttons say "new", and have no dot
        if cards.drawn:
            return [say("You drew {cards}", cards=faces.inline(*fresh))]
        giver = names[cards.public.giver(cards.seat)]
        return [say("You got {cards} from {name}", cards=faces.inline(*fresh), name=giver)]
    if cards.drawn:
        return [say("You drew {cards} (marked •)", cards=faces.inline(*fresh))]
    return [
        say("You were given {cards}", cards=faces.inline(*fresh)),
        say("-# By {name}, and marked •", name=names[cards.public.giver(cards.seat)]),
    ]


def card_buttons(view: PlayerView, cards: SeatView, faces: Faces) -> dict[Card, Component]:
    """Build a button for each card held, enabled only if a click would play or choose it."""
    table = view.table
    is_live = table.stage is Stage.PLAYING and view.is_awaited
    if is_live and cards.must_pass:
        return {card: _toggle(view, card, faces) for card in cards.hand}
    legal = cards.legal if is_live else ()
    fresh, found = _fresh_cards(cards), {}
    for card in cards.hand:
        is_chosen = card in view.chosen and card in legal
        action = POINT if view.preferences.second_tap and not is_chosen else PLAY
        style, mark = Style.BLUE if card in legal else Style.GREY, _NEW_MARK * (card in fresh)
        found[card] = faces.button(
            card,
            action.id(table, table.turn, card),
            Style.GREEN if is_chosen else style,
            enabled=card in legal,
            mark="✓" if is_chosen else mark,
        )
    return found


def pass_button(say: Words, view: PlayerView, cards: SeatView) -> Component | None:
    if not (view.is_awaited and cards.must_pass):
        return None
    receiver = distinct_names(say, view.table)[cards.public.receiver(view.seat)]
    is_ready = len(view.chosen) == PASS_SIZE
    # It carries the cards it shows, so a pass made on an out-of-date screen is the one seen there.
    chosen = view.chosen if is_ready else ()
    return button(
        say("Pass to {name}", name=receiver)
        + ("" if is_ready else f" ({len(view.chosen)}/{PASS_SIZE})"),
        PASS.id(view.table, view.table.turn, chosen),
        Style.GREEN,
        enabled=is_ready,
    )


def _toggle(view: PlayerView, card: Card, faces: Faces) -> Component:
    is_chosen = card in view.chosen
    action = UNPICK if is_chosen else PICK
    return faces.button(
        card,
        action.id(view.table, view.table.turn, card),
        Style.GREEN if is_chosen else Style.GREY,
        enabled=is_chosen or len(view.chosen) < PASS_SIZE,
        mark="✓" if is_chosen else "",
    )


def _fresh_cards(cards: SeatView) -> Cards:
    tricks = len(cards.public.tricks)
    if not tricks:
        return cards.received
    return cards.drawn[-1:] if len(cards.drawn) == tricks else ()
