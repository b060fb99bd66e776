"""The length of a game, its variations and its house rules."""

from typing import Literal

from pydantic import ConfigDict, Field

from engine.rules.frozen import Frozen

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_TARGET = 500
# With several bonus cards in play the totals may never reach the target.
MAX_DEALS = 50
MAX_JOKER_POINTS = 10
PARTNERS_SIZES = (4, 6)

MoonRule = Literal["add", "subtract", "best"]


class Rules(Frozen):
    """The options of one game. They all combine, and only partners needs a certain table size."""

    model_config = ConfigDict(strict=True)

    target: int = Field(default=100, ge=1, le=MAX_TARGET)
    deals: int | None = Field(default=None, ge=1, le=MAX_DEALS)
    passing: bool = True
    omnibus: bool = False
    common_man: bool = False
    jokers: bool = False
    joker_points: int = Field(default=5, ge=-MAX_JOKER_POINTS, le=MAX_JOKER_POINTS)
    spot: bool = False
    first_trick_points: bool = True
    queen_breaks_hearts: bool = False
    jack_of_diamonds: bool = False
    moon: MoonRule = "add"
    partners: bool = False
    black_maria: bool = False
    sun: bool = False
    tiebreak: bool = False
    always_pass: bool = False

    def changed(self, **options: object) -> "Rules":
        """Return these rules with some options replaced, checked like new ones."""
        return Rules.model_validate(self.model_dump() | options)

    @property
    def is_standard(self) -> bool:
        """Whether deals are played and scored the standard way, whatever the game's length."""
        differences = self.model_dump(exclude_defaults=True)
        return differences.keys() <= {"target", "deals", "joker_points", "tiebreak"}

    def side(self, seat: int, players: int) -> tuple[int, ...]:
        """Return the seats that pool their tricks with a seat, itself included, lowest first."""
        half = players // 2
        return (seat % half, seat % half + half) if self.partners else (seat,)

    def end_game(self, deals_played: int, totals: tuple[int, ...]) -> bool:
        """Say whether a game stops after this many deals with these totals."""
        if deals_played >= MAX_DEALS:
            return True
        if self.tiebreak and totals.count(min(totals)) > len(self.side(0, len(totals))):
            return False
        return max(totals) >= self.target if self.deals is None else deals_played >= self.deals
