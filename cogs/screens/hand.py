"""A player's own cards: what they are asked to do, and the buttons that do it."""

from collections.abc import Sequence

from cogs.screens import custom_id, position
from cogs.screens.custom_id import Action
from cogs.screens.faces import Faces, suit_symbol
from cogs.screens.markup import dotted
from cogs.screens.message import Component, Style, button
from cogs.screens.names import distinct_names
from cogs.words import Words, phrase
from engine.rules import PASS_SIZE, Card, Cards, SeatView, Suit
from engine.tables import PlayerView, Presence, Stage

_NEW_MARK = "•"
_OPENINGS = {
    Suit.CLUBS: phrase("Your turn: open the deal with your lowest club"),
    Suit.DIAMONDS: phrase("Your turn: nobody has a club, so open with your lowest diamond"),
    Suit.SPADES: phrase(
        "Your turn: nobody has a club or a diamond, so open with your lowest spade"
    ),
}
# These two go by the suits of the cards that are held but may not be played.
_LEADS = {
    (): phrase("Your turn: lead any card"),
    (Suit.HEARTS,): phrase("Your turn: hearts are unbroken, so lead another suit"),
    (Suit.JOKER,): phrase("Your turn: lead any card but a joker"),
    (Suit.HEARTS, Suit.JOKER): phrase(
        "Your turn: hearts are unbroken, so lead any card but a heart or a joker"
    ),
}
_DISCARDS = {
    (): phrase("Your turn: no {suit} left, so play any card"),
    (Suit.HEARTS,): phrase("Your turn: no {suit} left, but hearts cannot go on the first trick"),
    (Suit.SPADES,): phrase(
        "Your turn: no {suit} left, but the queen of spades cannot go on the first trick"
    ),
    (Suit.SPADES, Suit.HEARTS): phrase(
        "Your turn: no {suit} left, but hearts and the queen of spades cannot go on the first trick"
    ),
}


def prompt(say: Words, view: PlayerView, cards: SeatView, names: Sequence[str]) -> str:
    """Say whose move it is and, if it is the player's, what to do."""
    table, game = view.table, cards.public
    if (presence := table.occupants[view.seat].presence) is not Presence.PRESENT:
        why = say("You left.") if presence is Presence.LEFT else say("You ran out of time twice.")
        if table.is_paused:
            return f"💤 **{why}** " + say("The game is paused until you come back.")
        return f"💤 **{why}** " + say("A computer is playing for you until you come back.")
    if not view.is_awaited:
        waiting = position.waiting_for(say, game, names) + "…"
        return say("Your card plays itself") if cards.legal else waiting
    if cards.must_pass:
        task = say("Pick three cards for {name}", name=names[game.receiver(view.seat)])
    else:
        task = _instruction(say, cards)
    return dotted(f"**{task}**", position.clock(say, table) if view.is_clocked else None)


def news(
    say: Words, view: PlayerView, cards: SeatView, names: Sequence[str], faces: Faces
) -> str | None:
    """Tell of cards that have just left or joined the hand."""
    game = cards.public
    if game.to_pass and cards.passed:
        name = names[game.receiver(view.seat)]
        return say("You are giving {cards} to {name}", cards=faces.inline(*cards.passed), name=name)
    if not (fresh := faces.inline(*_fresh_cards(cards))):
        return None
    if cards.drawn:
        return say("You drew {cards} (marked •)", cards=fresh)
    return say("{name} gave you {cards} (marked •)", name=names[game.giver(view.seat)], cards=fresh)


def card_buttons(view: PlayerView, cards: SeatView, faces: Faces) -> dict[Card, Component]:
    """Build a button for each card held, enabled only if a click would play or choose it."""
    table = view.table
    is_live = table.stage is Stage.PLAYING and view.is_awaited
    if is_live and cards.must_pass:
        return {card: _toggle(view, card, faces) for card in cards.hand}
    legal = cards.legal if is_live else ()
    fresh = _fresh_cards(cards)
    stem = custom_id.at_table(Action.PLAY, table, table.turn)
    return {
        card: faces.button(
            card,
            f"{stem}:{card.code}",
            Style.BLUE if card in legal else Style.GREY,
            enabled=card in legal,
            mark=_NEW_MARK if card in fresh else "",
        )
        for card in cards.hand
    }


def pass_button(say: Words, view: PlayerView, cards: SeatView) -> Component | None:
    if not (view.is_awaited and cards.must_pass):
        return None
    receiver = distinct_names(say, view.table)[cards.public.receiver(view.seat)]
    is_ready = len(view.chosen) == PASS_SIZE
    # It carries the cards it shows, so a pass made on an out-of-date screen is the one seen there.
    chosen = "+".join(card.code for card in view.chosen) if is_ready else "-"
    return button(
        say("Pass to {name}", name=receiver)
        + ("" if is_ready else f" ({len(view.chosen)}/{PASS_SIZE})"),
        custom_id.at_table(Action.PASS, view.table, view.table.turn, chosen),
        Style.GREEN,
        enabled=is_ready,
    )


def _toggle(view: PlayerView, card: Card, faces: Faces) -> Component:
    is_chosen = card in view.chosen
    action = Action.UNPICK if is_chosen else Action.PICK
    return faces.button(
        card,
        f"{custom_id.at_table(action, view.table, view.table.turn)}:{card.code}",
        Style.GREEN if is_chosen else Style.GREY,
        enabled=is_chosen or len(view.chosen) < PASS_SIZE,
        mark="✓" if is_chosen else "",
    )


def _fresh_cards(cards: SeatView) -> Cards:
    tricks = len(cards.public.tricks)
    if not tricks:
        return cards.received
    return cards.drawn[-1:] if len(cards.drawn) == tricks else ()


def _instruction(say: Words, cards: SeatView) -> str:
    """Say what may be played, and why not the rest. It names no card that is not held."""
    trick = cards.public.trick
    barred = tuple(sorted({card.suit for card in cards.hand if card not in cards.legal}))
    if trick is None or not trick.cards:
        return say(_LEADS[barred] if cards.public.tricks else _OPENINGS[cards.legal[0].suit])
    if trick.suit is None:
        return say("Your turn: a joker was led, so play any card")
    suit = suit_symbol(trick.suit)
    if all(card.suit is not trick.suit for card in cards.hand):
        return say(_DISCARDS[barred], suit=suit)
    if any(card.is_joker for card in cards.legal):
        return say("Your turn: follow {suit} or play a joker", suit=suit)
    return say("Your turn: follow {suit}", suit=suit)
