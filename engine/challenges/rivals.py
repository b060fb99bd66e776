"""With whom, and on which deal, someone's play can be compared."""

from engine.challenges import scoring
from engine.challenges.scoring import PAR, Fields


def rivals(fields: Fields, you: int) -> list[int]:
    """List par and then the people, in order of standing, who finished a deal that you did.

    Those who were erased have left scores, but no play.
    """
    met = {who for field in fields.values() if you in field for who in field} - {you}
    people = (it.entrant for it in scoring.standings(fields) if it.entrant > 0)
    return [who for who in (PAR, *people) if who in met]


def nearest_rival(fields: Fields, you: int) -> int | None:
    """Choose the person just ahead of you, or else just behind, or else par."""
    candidates = set(rivals(fields, you))
    everyone = (it.entrant for it in scoring.standings(fields))
    order = [who for who in everyone if who == you or who in candidates]
    if len(order) < 2 or you not in order:
        return PAR if PAR in candidates else None
    at = order.index(you)
    return order[at - 1 if at else 1]
