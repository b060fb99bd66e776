"""What a picture and its alt text both say, worked out once so that they agree."""

from cogs.words import Words, phrase
from engine.rules import Direction, PublicView, Trick

# Each is the heading during the pass, then after it.
_PASS_HEADINGS = {
    Direction.LEFT: (phrase("Pass left"), phrase("Passed left")),
    Direction.RIGHT: (phrase("Pass right"), phrase("Passed right")),
    Direction.ACROSS: (phrase("Pass across"), phrase("Passed across")),
    Direction.HOLD: (phrase("No pass"), phrase("No pass")),
}


def shown_trick(game: PublicView) -> Trick | None:
    """Return the trick under way or, until someone leads, the one just taken."""
    if game.trick and game.trick.cards:
        return game.trick
    return game.tricks[-1] if game.tricks else None


def moon_shooters(game: PublicView) -> tuple[int, ...]:
    """Return the seats that shot the moon in the last deal, until the next deal's first card."""
    return game.shooters(game.results[-1]) if game.results and not shown_trick(game) else ()


def sides(game: PublicView) -> list[tuple[int, ...]]:
    return sorted({game.side(seat) for seat in range(game.players)})


def deal_heading(game: PublicView, say: Words) -> str:
    heading = phrase("Deal {deal} of {deals}") if game.rules.deals else phrase("Deal {deal}")
    if game.rules.deals and game.deal_number > game.rules.deals:
        heading = phrase("Tiebreak deal {deal}")
    return say(heading, deal=say.number(game.deal_number), deals=say.number(game.rules.deals or 0))


def trick_heading(game: PublicView, say: Words) -> str:
    if game.to_pass:
        return say("Passing")
    return _numbered_trick(min(len(game.tricks) + 1, game.tricks_per_deal), game, say)


def step_heading(game: PublicView, say: Words) -> str:
    """Name a step of a replay, which shows the trick just taken and not the next."""
    return _numbered_trick(len(game.tricks), game, say) if game.tricks else pass_heading(game, say)


def _numbered_trick(trick: int, game: PublicView, say: Words) -> str:
    last = game.tricks_per_deal
    return say("Trick {trick} of {tricks}", trick=say.number(trick), tricks=say.number(last))


def pass_heading(game: PublicView, say: Words) -> str:
    during, after = _PASS_HEADINGS[game.direction]
    return say(during if game.to_pass else after)


def finishing_order(game: PublicView, places: tuple[int, ...]) -> list[int]:
    """List the seats by place, keeping partners together when sides tie."""
    return sorted(range(len(places)), key=lambda seat: (places[seat], game.side(seat)))
