"""What a picture and its alt text both say, worked out once so that they agree."""

from engine.rules import Direction, PublicView, Trick


def shown_trick(game: PublicView) -> Trick | None:
    """Return the trick under way or, until someone leads, the one just taken."""
    if game.trick and game.trick.cards:
        return game.trick
    return game.tricks[-1] if game.tricks else None


def fresh_moon(game: PublicView) -> int | None:
    """Return the seat that shot the moon in the last deal, until the next deal's first card."""
    return game.results[-1].shooter if game.results and not shown_trick(game) else None


def deal_heading(game: PublicView) -> str:
    out_of = f" of {game.rules.deals}" if game.rules.deals else ""
    return f"Deal {game.deal_number}{out_of}"


def trick_heading(game: PublicView) -> str:
    if game.to_pass:
        return "Passing"
    return f"Trick {min(len(game.tricks) + 1, game.tricks_per_deal)} of {game.tricks_per_deal}"


def pass_heading(game: PublicView) -> str:
    if game.direction is Direction.HOLD:
        return "No pass"
    return f"{'Pass' if game.to_pass else 'Passed'} {game.direction}"


def finishing_order(places: tuple[int, ...]) -> list[int]:
    return sorted(range(len(places)), key=places.__getitem__)


def winners(places: tuple[int, ...]) -> list[int]:
    return [seat for seat, place in enumerate(places) if place == 1]


def counted(number: int, noun: str) -> str:
    return f"{figure(number)} {noun}{'' if abs(number) == 1 else 's'}"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)
