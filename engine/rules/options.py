"""The length of a game, its variations and its house rules."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_TARGET = 500
# With several bonus cards in play the totals may never reach the target.
MAX_DEALS = 50
MAX_JOKER_POINTS = 10

MoonRule = Literal["add", "subtract", "best"]


class Rules(BaseModel):
    """The options of one game. They all combine, at every table size."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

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

    def changed(self, **options: object) -> "Rules":
        """Return these rules with some options replaced, checked like new ones."""
        return Rules.model_validate(self.model_dump() | options)

    @property
    def is_standard(self) -> bool:
        """Whether deals are played and scored the standard way, whatever the game's length."""
        differences = self.model_dump(exclude_defaults=True)
        return differences.keys() <= {"target", "deals", "joker_points"}

    def end_game(self, deals_played: int, totals: tuple[int, ...]) -> bool:
        """Say whether a game stops after this many deals with these totals."""
        if self.deals is not None:
            return deals_played >= self.deals
        return deals_played >= MAX_DEALS or max(totals) >= self.target
