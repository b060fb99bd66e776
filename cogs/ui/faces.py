"""How cards appear in messages: as uploaded emojis, as text until there are some, or in words."""

from collections.abc import Mapping
from functools import cache

from cogs.ui.message import Component, Style, button
from cogs.words import ENGLISH, Words
from engine.rules import ALL_CARDS, Card, Suit

BLANK_EMOJI_NAME = "no_card"
_TEXT_STYLE = "\ufe0e"  # emoji-style clubs and spades vanish on a dark button


def emoji_name(card: Card) -> str:
    """Return a card's emoji name, which is also what a screen reader says."""
    return f"joker_{card.rank}" if card.is_joker else card.name.replace(" ", "_")


def label(say: Words, card: Card) -> str:
    return say("Joker") if card.is_joker else card.rank_label + card.suit.symbol + _TEXT_STYLE


class Faces:
    def __init__(
        self,
        emoji_ids: Mapping[Card, int] | None = None,
        say: Words = ENGLISH,
        blank_id: int | None = None,
    ) -> None:
        self.blank = f"<:{BLANK_EMOJI_NAME}:{blank_id}>" if blank_id else "▫️"
        self._labels = {card: label(say, card) for card in ALL_CARDS}
        self._emojis = {
            card: {"id": str(emoji_id), "name": emoji_name(card)}
            for card, emoji_id in (emoji_ids or {}).items()
        }
        self._inline = {card: f"**{text}**" for card, text in self._labels.items()} | {
            card: "<:{name}:{id}>".format_map(emoji) for card, emoji in self._emojis.items()
        }
        # The emoji shows the suit and speaks the name; a short label fits four across a phone.
        self._on_buttons = self._labels | {
            card: card.rank_label for card in self._emojis if not card.is_joker
        }

    def inline(self, *cards: Card) -> str:
        return " ".join([self._inline[card] for card in cards])

    def suit(self, suit: Suit) -> str:
        return suit.symbol + _TEXT_STYLE

    def button(
        self, card: Card, custom_id: str, style: Style, *, enabled: bool, mark: str = ""
    ) -> Component:
        made = button(self._on_buttons[card] + mark, custom_id, style, enabled=enabled)
        if emoji := self._emojis.get(card):
            made["emoji"] = emoji
        return made


class SpokenFaces(Faces):
    """For screen readers, which make little of symbols."""

    def __init__(self, say: Words) -> None:
        super().__init__(say=say)
        self._say = say

    def inline(self, *cards: Card) -> str:
        return self._say.listing(map(self._say.card, cards))

    def suit(self, suit: Suit) -> str:
        return self._say.suit(suit)

    def button(
        self, card: Card, custom_id: str, style: Style, *, enabled: bool, mark: str = ""
    ) -> Component:
        name = self._say.card(card)
        if mark:
            is_chosen = style is Style.GREEN
            say = self._say
            name = say("{card}, chosen", card=name) if is_chosen else say("{card}, new", card=name)
        return button(name, custom_id, style, enabled=enabled)


@cache
def text_faces(say: Words, *, is_spoken: bool = False) -> Faces:
    return SpokenFaces(say) if is_spoken else Faces(say=say)
