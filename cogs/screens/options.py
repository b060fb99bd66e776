"""The choices of a setup in a player's words, and the selects that change them.

Cards are spelled out here, so that a card's face in a message always means a card in play.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cogs.screens.message import Choice, Component, select
from cogs.screens.words import count, number
from engine.computer import Level
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.tables import Setup, Speed
from engine.tables.setup import SLOW_GAME_DEALS


class Variation(NamedTuple):
    option: str
    value: bool | str
    label: str
    meaning: str

    @property
    def key(self) -> str:
        return self.value if isinstance(self.value, str) else self.option

    def is_in(self, rules: Rules) -> bool:
        return bool(getattr(rules, self.option) == self.value)

    def explain(self, rules: Rules) -> str:
        return self.meaning.format(joker_points=number(rules.joker_points))


VARIATIONS = (
    Variation("passing", False, "No passing", "You play the hand you are dealt"),
    Variation("omnibus", True, "Omnibus", "The ten of diamonds is −10, and a moon needs it too"),
    Variation("common_man", True, "Common man", "The three of clubs is −5"),
    Variation(
        "jokers",
        True,
        "Jokers",
        "Two jokers go on any trick, never win it, and score {joker_points} each for its taker",
    ),
    Variation("spot", True, "Spot Hearts", "The ace of hearts is 5, the king 3 and the queen 2"),
    Variation(
        "first_trick_points",
        False,
        "Safe first trick",
        "No hearts or queen of spades on the first trick, if you can help it",
    ),
    Variation(
        "queen_breaks_hearts",
        True,
        "Queen breaks hearts",
        "Hearts may be led once the queen of spades has been played",
    ),
    Variation("jack_of_diamonds", True, "Jack of diamonds", "The jack of diamonds is −10"),
    Variation(
        "moon", "subtract", "Moon subtracts", "A moon takes points off the shooter's score instead"
    ),
    Variation(
        "moon", "best", "Safe moon", "A moon subtracts when adding would lose the shooter the game"
    ),
)
SPEEDS = (
    Choice(Speed.FAST, "Fast game", "20 seconds a turn"),
    Choice(Speed.NORMAL, "Normal speed", "60 seconds a turn"),
    Choice(
        Speed.SLOW,
        "Slow game",
        f"24 hours a turn, from your DMs. Shortens the standard game to {SLOW_GAME_DEALS} deals",
    ),
)
LEVELS = (
    Choice(Level.EASY, "Easy computers", "Plain good habits"),
    Choice(Level.NORMAL, "Normal computers", "Good club players"),
    Choice(Level.HARD, "Hard computers", "They count cards, and shoot and stop moons"),
)
_AUTOMATIC_SIZE = "auto"
_SIZES = (
    Choice(_AUTOMATIC_SIZE, "4 players or more", "Grows to six if that many join"),
    *(
        Choice(str(size), f"{size} players", "You draw after each trick" if size == 2 else None)
        for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    ),
)
_LENGTHS = {
    "deals=1": "A few minutes",
    "deals=4": "The fewest deals for a rated game",
    "deals=8": None,
    "target=50": "About five deals",
    "target=100": "The standard game, about ten deals",
    "target=150": None,
}


def length(rules: Rules) -> str:
    return _length_label(_length_key(rules))


def shortening(setup: Setup) -> str | None:
    """Say so if choosing a slow game has changed the length."""
    if not setup.is_shortened:
        return None
    return (
        f"**Slow game:** It is shortened to {length(setup.rules)}, as playing to "
        f"{setup.rules.target} points could take months. You can choose another length."
    )


def variations_in(rules: Rules) -> list[Variation]:
    return [variation for variation in VARIATIONS if variation.is_in(rules)]


def explanations(rules: Rules) -> list[str]:
    """Explain, a line each, how these rules differ from the standard game."""
    return [f"**{each.label}:** {each.explain(rules)}." for each in variations_in(rules)]


def selects(setup: Setup, custom_id: Callable[[str], str]) -> list[Component]:
    """Build the selects for a setup. `read_choice` understands their answers."""
    rules = setup.rules
    current = _length_key(rules)
    hints = {current: None} | _LENGTHS
    labels = {key: _length_label(key) for key in hints}
    if setup.is_shortened:
        labels[current] += " (shortened for a slow game)"
    lengths = [Choice(key, labels[key], hint) for key, hint in hints.items()]
    lengths.sort(key=lambda choice: (choice.value[0], int(choice.value.partition("=")[2])))
    variations = [Choice(each.key, each.label, each.explain(rules)) for each in VARIATIONS]
    in_play = [each.key for each in variations_in(rules)]
    return [
        select(custom_id("players"), "Table size", _SIZES, [str(setup.players or _AUTOMATIC_SIZE)]),
        select(custom_id("length"), "Length", lengths, [current]),
        select(custom_id("speed"), "Speed", SPEEDS, [setup.speed]),
        select(custom_id("computers"), "Computer level", LEVELS, [setup.computers]),
        select(custom_id("rules"), "Add variations", variations, in_play, many=True),
    ]


def read_choice(name: str, values: Sequence[str], setup: Setup) -> dict[str, object]:
    """Turn a select's answer into choices for `Setup.changed`."""
    if name == "rules":
        choices: dict[str, object] = {
            each.option: getattr(Rules(), each.option) for each in VARIATIONS
        }
        picked = [each for each in VARIATIONS if each.key in values]
        # Of two that exclude each other, the newly ticked one wins.
        picked.sort(key=lambda each: not each.is_in(setup.rules))
        return choices | {each.option: each.value for each in picked}
    (value,) = values
    if name == "length":
        ending, _, amount = value.partition("=")
        return {ending: int(amount)}
    return {name: None if value == _AUTOMATIC_SIZE else value}


def _length_key(rules: Rules) -> str:
    return f"deals={rules.deals}" if rules.deals else f"target={rules.target}"


def _length_label(key: str) -> str:
    ending, _, amount = key.partition("=")
    return count(int(amount), "deal") if ending == "deals" else f"To {count(int(amount), 'point')}"
