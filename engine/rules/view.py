"""What can be seen of a game. Screens and computer players get these and never the game."""

from typing import NamedTuple

from engine.rules.cards import Cards
from engine.rules.deck import tricks_per_deal
from engine.rules.game import DealResult, Game
from engine.rules.options import Rules
from engine.rules.passing import Direction
from engine.rules.scoring import is_sun, points, pooled
from engine.rules.trick import Trick


class PublicView(NamedTuple):
    """What a spectator knows. Tuples run by seat."""

    players: int
    rules: Rules
    deal_number: int
    direction: Direction
    to_pass: tuple[int, ...]
    to_play: int | None
    tricks: tuple[Trick, ...]  # the finished tricks of this deal
    trick: Trick | None
    hearts_broken: bool
    stock_size: int
    taken: tuple[Cards, ...]
    points: tuple[int, ...]  # taken by the seat's side in this deal, before any moon
    results: tuple[DealResult, ...]
    totals: tuple[int, ...]  # of finished deals
    is_over: bool
    was_sun: bool = False  # the last finished deal's moon

    @property
    def tricks_per_deal(self) -> int:
        return tricks_per_deal(self.players, self.rules)

    def side(self, seat: int) -> tuple[int, ...]:
        return self.rules.side(seat, self.players)

    def shooters(self, result: DealResult) -> tuple[int, ...]:
        return () if result.shooter is None else self.side(result.shooter)

    def receiver(self, seat: int) -> int:
        return (seat + self.direction.offset(self.players)) % self.players

    def giver(self, seat: int) -> int:
        return (seat - self.direction.offset(self.players)) % self.players


class SeatView(NamedTuple):
    """What one seat knows."""

    public: PublicView
    seat: int
    hand: Cards  # holds the cards being passed until everyone has chosen
    legal: Cards  # empty unless this seat is to play
    passed: Cards
    received: Cards
    drawn: Cards  # from the stock, in order

    @property
    def must_pass(self) -> bool:
        return self.seat in self.public.to_pass


def public_view(game: Game) -> PublicView:
    deal = game.deal
    return PublicView(
        players=game.players,
        rules=game.rules,
        deal_number=len(game.deals),
        direction=deal.direction,
        to_pass=deal.to_pass,
        to_play=deal.to_play,
        tricks=deal.tricks,
        trick=deal.trick,
        hearts_broken=deal.hearts_broken,
        stock_size=len(deal.stock),
        taken=deal.taken,
        points=tuple(points(pile, game.rules) for pile in pooled(deal.taken, game.rules)),
        results=game.results,
        totals=game.totals,
        is_over=game.is_over,
        was_sun=bool(game.results) and is_sun(game.deals[len(game.results) - 1].taken, game.rules),
    )


def seat_view(game: Game, seat: int, public: PublicView | None = None) -> SeatView:
    """Build a seat's view, reusing the game's public view if the caller has it."""
    deal = game.deal
    return SeatView(
        public=public or public_view(game),
        seat=seat,
        hand=deal.hands[seat],
        legal=deal.legal_cards() if deal.to_play == seat else (),
        passed=deal.passes[seat] or (),
        received=deal.received(seat),
        drawn=deal.drawn[seat],
    )
