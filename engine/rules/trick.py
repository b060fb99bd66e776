"""One trick: its suit and who is taking it."""

from typing import NamedTuple

from engine.rules.cards import Card, Cards, Suit


class Trick(NamedTuple):
    """The cards played so far, clockwise from the leader."""

    players: int
    leader: int
    cards: Cards = ()

    @property
    def suit(self) -> Suit | None:
        """The suit to follow, which the first card that is not a joker sets."""
        for card in self.cards:
            if card.suit is not Suit.JOKER:
                return card.suit
        return None

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.players

    @property
    def next_seat(self) -> int:
        return (self.leader + len(self.cards)) % self.players

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Each card with the seat that played it."""
        return [((self.leader + turn) % self.players, card) for turn, card in enumerate(self.cards)]

    @property
    def winner(self) -> int:
        """The seat that takes the trick if nobody beats it. Jokers alone go to the leader."""
        suit = self.suit
        if suit is None:
            return self.leader
        highest = max([card for card in self.cards if card.suit is suit])
        return (self.leader + self.cards.index(highest)) % self.players
