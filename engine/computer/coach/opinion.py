"""The coach's one opinion of a position, for the lesson, Hint, Review, Compare and practice."""

from collections.abc import Callable, Generator
from functools import cached_property, lru_cache

from engine.computer.coach.comparison import LEAST_COST, WORLDS, Outcome
from engine.computer.coach.facts import Odds, are_equal, highest_that_does_the_same, why_no_choice
from engine.computer.model.position import seen_from
from engine.computer.model.ratings import choose_by_rating, rated_loss
from engine.computer.players.habits import choose_by_habit, is_winning
from engine.computer.search.simulator import choose_by_search
from engine.rules import PASS_SIZE, QUEEN_OF_SPADES, Card, Cards, SeatView

CLEAR_RATED_LOSS = 4.0  # points; the network alone is seldom wrong by this much


class Opinion:
    """It depends on nothing but its arguments. With no worlds it is a quick look, by ratings."""

    def __init__(self, view: SeatView, worlds: int) -> None:
        self.view, self.is_rough, self._worlds = view, not worlds, worlds
        self._outcomes: dict[Cards, Outcome] = {}

    @cached_property
    def move(self) -> Cards:
        if len(self.view.legal) == 1:
            return self.view.legal
        if self.is_rough or why_no_choice(self.view):
            return self._plainest_near(choose_by_rating(self.view), self._rated_loss)
        # A quick look cannot repeat the search, and faults any move that is rated too badly.
        fit = [it for it in self._candidates if self._rated_loss(it) < CLEAR_RATED_LOSS]
        return self._plainest_near(min(fit, key=self._cost), self._cost)

    @property
    def alternatives(self) -> list[Cards]:
        """List the other moves that someone might make, the most tempting first."""
        moves = self._tempting if self.is_rough else [*self._tempting, *self._candidates]
        return self._distinct([self.move, *moves])[1:]

    def cost_of(self, chosen: Cards) -> float | None:
        """Return what a move clearly costs against the advised one, if it is a mistake."""
        if self.may_have_been_advised(chosen):
            return None
        if self.is_rough:
            loss = self._rated_loss(chosen)
            return loss if loss >= CLEAR_RATED_LOSS else None
        return self.outcome(self.move).gain_over(self.outcome(chosen))

    def may_have_been_advised(self, move: Cards) -> bool:
        """A hint is a quick look while the search is busy, and that must never be faulted later."""
        advised = self.move, opinion_of(self.view, can_search=False).move
        return any(are_equal(self.view, move, it) for it in advised)

    def outcome(self, move: Cards) -> Outcome:
        alike = (it for key, it in self._outcomes.items() if are_equal(self.view, key, move))
        if (found := next(alike, None)) is None:
            found = self._outcomes[move] = Outcome(self.view, move, self._worlds)
        return found

    def odds_of(self, card: Card) -> Odds:
        return self.outcome((card,)).odds

    def thinking(self, *others: Cards) -> Generator[None, None, None]:
        """Do the slow part in short steps, so that live moves can go between them."""
        if not (self.is_rough or why_no_choice(self.view)):
            for move in (*self._candidates, *others):
                yield
                self.outcome(move)

    @cached_property
    def _habit(self) -> Cards:
        return choose_by_habit(self.view)

    @cached_property
    def _candidates(self) -> list[Cards]:
        searched = choose_by_search(self.view, seed=0)
        return self._distinct([self._habit, searched, choose_by_rating(self.view), *self._tempting])

    @cached_property
    def _tempting(self) -> list[Cards]:
        """List the move of `easy`, then those of someone who looks only at ranks."""
        view, trick = self.view, self.view.public.trick
        by_rank = sorted(view.legal or view.hand, key=lambda card: card.rank)
        if trick is None:
            return [self._habit, tuple(sorted(by_rank[-PASS_SIZE:]))]
        # Even a learner knows better than to win a trick with the queen.
        sensible = [it for it in by_rank if it != QUEEN_OF_SPADES or not is_winning(it, trick)]
        found = self._distinct([self._habit, (sensible[0],), (sensible[-1],)])
        return found if len(found) > 1 else self._distinct([*found, *((it,) for it in by_rank)])[:2]

    def _plainest_near(self, best: Cards, cost: Callable[[Cards], float]) -> Cards:
        """Prefer the move of habit, then a higher card that does the same, if about as good."""
        for move in (self._habit, *highest_that_does_the_same(self.view, best)):
            is_fit = self._rated_loss(move) < CLEAR_RATED_LOSS
            if is_fit and cost(move) - cost(best) < LEAST_COST:
                return self._plainest(move)
        return self._plainest(best)

    def _plainest(self, move: Cards) -> Cards:
        """Of cards that are as good as each other, name the one that its reason will speak of."""
        if self.view.must_pass:
            return move
        suit = [it for it in self.view.legal if it.suit is move[0].suit]
        alike = [it for it in suit if are_equal(self.view, (it,), move)]
        return (alike[0],) if alike[0] == suit[0] and alike[-1] != suit[-1] else (alike[-1],)

    def _distinct(self, moves: list[Cards]) -> list[Cards]:
        found: list[Cards] = []
        for move in moves:
            if not any(are_equal(self.view, move, it) for it in found):
                found.append(move)
        return found

    def _cost(self, move: Cards) -> float:
        return float(self.outcome(move).game_costs.mean())

    def _rated_loss(self, move: Cards) -> float:
        return rated_loss(seen_from(self.view), move)


@lru_cache(maxsize=24)
def opinion_of(view: SeatView, *, can_search: bool) -> Opinion:
    return Opinion(view, WORLDS if can_search else 0)
