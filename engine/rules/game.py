"""A game: a series of deals and their scores. Like a deal, it never changes in place."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from engine.rules.cards import Card
from engine.rules.deal import Deal
from engine.rules.deck import Layout, check_layout
from engine.rules.errors import IllegalError
from engine.rules.options import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, PARTNERS_SIZES, Rules
from engine.rules.passing import pass_direction
from engine.rules.scoring import card_values, score_deal, shooter
from engine.rules.trick import Trick


class DealResult(NamedTuple):
    scores: tuple[int, ...]
    shooter: int | None  # with partners, the first seat of the side
    deciding_trick: Trick  # the last with a scoring card in it
    tricks_after: int


@dataclass(frozen=True, slots=True)
class Game:
    """A game of Hearts. The caller supplies each deal's cards.

    >>> from engine.rules import shuffle
    >>> game = Game(4, Rules(passing=False))
    >>> game = game.start_deal(shuffle(game.players, game.rules))
    >>> game.deal.legal_cards()
    (2C,)
    """

    players: int
    rules: Rules = field(default_factory=Rules)
    deals: tuple[Deal, ...] = ()
    results: tuple[DealResult, ...] = ()
    first_deal: int = 1  # where in the cycle of passes it begins

    def __post_init__(self) -> None:
        if not MIN_PLAYERS <= self.players <= MAX_PLAYERS:
            raise IllegalError(f"Hearts takes {MIN_PLAYERS} to {MAX_PLAYERS} players.")
        if self.rules.partners and self.players not in PARTNERS_SIZES:
            raise IllegalError("`partners` takes 4 or 6 players.")

    @property
    def deal(self) -> Deal:
        """The latest deal, finished or not."""
        if not self.deals:
            raise IllegalError("No cards have been dealt.")
        return self.deals[-1]

    @property
    def totals(self) -> tuple[int, ...]:
        rows = [result.scores for result in self.results]
        return tuple(map(sum, zip(*rows, strict=True))) or (0,) * self.players

    @property
    def is_over(self) -> bool:
        between_deals = len(self.results) == len(self.deals)
        return between_deals and self.rules.end_game(len(self.results), self.totals)

    @property
    def needs_deal(self) -> bool:
        return len(self.results) == len(self.deals) and not self.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        totals = self.totals
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that owe a pass, or the one that owes a card."""
        if not self.deals:
            return ()
        to_play = self.deal.to_play
        return self.deal.to_pass if to_play is None else (to_play,)

    def with_no_end_in_sight(self) -> Self:
        """Return it as the start of a long game, so that whoever thinks about it plays for points.

        In a last deal they would play to win the table, and so gang up on whoever is doing best.
        """
        return replace(self, rules=self.rules.changed(deals=None, target=MAX_TARGET))

    def start_deal(self, layout: Layout) -> Self:
        if not self.needs_deal:
            raise IllegalError(
                "The game is over." if self.is_over else "The deal before is not finished."
            )
        check_layout(layout, self.players, self.rules)
        direction = pass_direction(len(self.deals) + self.first_deal, self.players, self.rules)
        return replace(self, deals=(*self.deals, Deal.begin(layout, self.rules, direction)))

    def pass_cards(self, seat: int, chosen: Iterable[Card]) -> Self:
        return self._with_deal(self.deal.pass_cards(seat, chosen))

    def play(self, card: Card) -> Self:
        return self._with_deal(self.deal.play(card))

    def move(self, seat: int, chosen: Iterable[Card]) -> Self:
        """Make whichever move is due from a seat: three cards to pass, or one to play."""
        if self.deal.to_pass:
            return self.pass_cards(seat, chosen)
        played = tuple(chosen)
        if seat != self.deal.to_play:
            raise IllegalError("It is not your turn.")
        if len(played) != 1:
            raise IllegalError("A play is one card.")
        return self.play(played[0])

    def _with_deal(self, deal: Deal) -> Self:
        results = self.results
        if deal.is_over:
            scores = score_deal(deal.taken, self.rules, self.totals, len(self.deals))
            results += (_result(deal, scores),)
        return replace(self, deals=(*self.deals[:-1], deal), results=results)


def _result(deal: Deal, scores: tuple[int, ...]) -> DealResult:
    scoring = card_values(deal.rules).keys()
    tricks_after, deciding = next(
        (count, trick)
        for count, trick in enumerate(reversed(deal.tricks))
        if not scoring.isdisjoint(trick.cards)
    )
    return DealResult(scores, shooter(deal.taken, deal.rules), deciding, tricks_after)
