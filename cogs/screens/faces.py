"""How cards appear in messages: as uploaded emojis, or as text until there are some."""

from collections.abc import Iterable, Mapping
from functools import cache

from cogs.screens.message import Component, Style, button
from cogs.words import ENGLISH, Words
from engine.rules import ALL_CARDS, Card, Suit

_TEXT_STYLE = "\ufe0e"  # emoji-style clubs and spades vanish on a dark button


def emoji_name(card: Card) -> str:
    """Return a card's emoji name, which is also what a screen reader says."""
    return f"joker_{card.rank}" if card.is_joker else card.name.replace(" ", "_")


def suit_symbol(suit: Suit) -> str:
    return suit.symbol + _TEXT_STYLE


def label(say: Words, card: Card) -> str:
    return say("Joker") if card.is_joker else card.rank_label + suit_symbol(card.suit)


def labels(say: Words, cards: Iterable[Card]) -> str:
    return " ".join(label(say, card) for card in cards)


class Faces:
    def __init__(self, emoji_ids: Mapping[Card, int] | None = None, say: Words = ENGLISH) -> None:
        self._labels = {card: label(say, card) for card in ALL_CARDS}
        self._emojis = {
            card: {"id": str(emoji_id), "name": emoji_name(card)}
            for card, emoji_id in (emoji_ids or {}).items()
        }
        self._inline = {card: f"**{text}**" for card, text in self._labels.items()} | {
            card: "<:{name}:{id}>".format_map(emoji) for card, emoji in self._emojis.items()
        }

    def inline(self, *cards: Card) -> str:
        return " ".join(self._inline[card] for card in cards)

    def button(
        self, card: Card, custom_id: str, style: Style, *, enabled: bool, mark: str = ""
    ) -> Component:
        emoji = self._emojis.get(card)
        # The emoji shows the suit and speaks the name; a short label fits four across a phone.
        text = card.rank_label if emoji and not card.is_joker else self._labels[card]
        made = button(text + mark, custom_id, style, enabled=enabled)
        return made | {"emoji": emoji} if emoji else made


@cache
def text_faces(say: Words) -> Faces:
    return Faces(say=say)
