"""How cards appear in messages: as uploaded emojis, or as text until there are some."""

import re
from collections.abc import Iterable, Mapping

from cogs.screens.message import Component, Style, button
from engine.rules import ALL_CARDS, Card, Suit

_TEXT_STYLE = "\ufe0e"  # emoji-style clubs and spades vanish on a dark button
_BARE_SUIT = re.compile(f"[♣♦♠♥](?!{_TEXT_STYLE})")
_LABELS = {card: str(card) + ("" if card.is_joker else _TEXT_STYLE) for card in ALL_CARDS}


def emoji_name(card: Card) -> str:
    """Return a card's emoji name, which is also what a screen reader says."""
    return f"joker_{card.rank}" if card.is_joker else card.name.replace(" ", "_")


def suit_symbol(suit: Suit) -> str:
    return suit.symbol + _TEXT_STYLE


def text_style(words: str) -> str:
    """Keep the suits in the engine's sentences from turning into dark emojis."""
    return _BARE_SUIT.sub(rf"\g<0>{_TEXT_STYLE}", words)


def labels(cards: Iterable[Card]) -> str:
    return " ".join(_LABELS[card] for card in cards)


class Faces:
    def __init__(self, emoji_ids: Mapping[Card, int] | None = None) -> None:
        self._emojis = {
            card: {"id": str(emoji_id), "name": emoji_name(card)}
            for card, emoji_id in (emoji_ids or {}).items()
        }
        self._inline = {card: f"**{text}**" for card, text in _LABELS.items()} | {
            card: "<:{name}:{id}>".format_map(emoji) for card, emoji in self._emojis.items()
        }

    def inline(self, *cards: Card) -> str:
        return " ".join(self._inline[card] for card in cards)

    def button(
        self, card: Card, custom_id: str, style: Style, *, enabled: bool, mark: str = ""
    ) -> Component:
        emoji = self._emojis.get(card)
        if emoji is None:
            return button(_LABELS[card] + mark, custom_id, style, enabled=enabled)
        # The emoji shows the suit and speaks the name; a short label fits four across a phone.
        return button(card.rank_label + mark, custom_id, style, enabled=enabled) | {"emoji": emoji}


TEXT_FACES = Faces()
