"""Games that people know by name, each a set of variations."""

from typing import NamedTuple

from cogs.ui.setup.options import NO_VARIATIONS
from cogs.words import phrase
from engine.tables import Setup


class Preset(NamedTuple):
    label: str
    meaning: str
    differences: dict[str, object]

    @property
    def choices(self) -> dict[str, object]:
        return NO_VARIATIONS | {"pairs_people": False} | self.differences

    def is_in(self, setup: Setup) -> bool:
        current = dict(setup) | dict(setup.rules)
        return all(current[name] == value for name, value in self.choices.items())


# The keys ride in selects, for ever.
PRESETS = {
    "standard": Preset(phrase("Standard game"), phrase("No variations"), {}),
    "windows": Preset(
        phrase("Classic Windows game"),
        phrase("No points may be played on the first trick"),
        {"first_trick_points": False},
    ),
    "omnibus": Preset(
        phrase("Jack of diamonds Omnibus"),
        phrase("The jack of diamonds is −10"),
        {"jack_of_diamonds": True},
    ),
    "black_maria": Preset(
        phrase("Black Maria"),
        phrase("The king of spades is 10 and the ace 7"),
        {"black_maria": True},
    ),
    "partners": Preset(
        phrase("Partners"), phrase("Opposite seats share one score"), {"partners": True}
    ),
    "together": Preset(
        phrase("Two of us against computers"),
        phrase("Partners, with the first two people on one side"),
        {"partners": True, "pairs_people": True},
    ),
}
