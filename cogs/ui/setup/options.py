"""The words for each choice in a setup. The command, the lobby and the guide follow from these.

Cards are spelled out here, so that a card's face in a message always means a card in play.
"""

from functools import lru_cache
from typing import NamedTuple

from cogs.words import Words, phrase
from engine.computer import Level
from engine.rules import Rules
from engine.tables import Setup, Speed
from engine.tournaments.progress import SECONDS_A_CARD


class Value(NamedTuple):
    """A value that has a name. For a rule it is a variation, which the lobby offers."""

    value: bool | str
    label: str
    meaning: str
    in_command: str | None = None  # its meaning there, if that differs


class Option(NamedTuple):
    name: str  # a field of `Setup` or `Rules`
    key: str  # a capital that names it in buttons, for ever
    description: str  # in `/hearts start`
    values: tuple[Value, ...] = ()


def _switch(name: str, key: str, label: str, meaning: str, description: str = "") -> Option:
    value = not Rules.model_fields[name].default
    return Option(name, key, description or meaning, (Value(value, label, meaning),))


COMPUTERS = Option(
    "computers",
    "C",
    phrase("How well the computers play"),
    (
        Value(Level.BEGINNER, phrase("Beginner computers"), phrase("They are learning too")),
        Value(Level.EASY, phrase("Easy computers"), phrase("Plain good habits")),
        Value(Level.NORMAL, phrase("Normal computers"), phrase("Good club players")),
        Value(
            Level.HARD,
            phrase("Hard computers"),
            phrase("They count cards, and shoot and stop moons"),
        ),
    ),
)
SPEED = Option(
    "speed",
    "S",
    phrase("How long each turn may take"),
    (
        Value(Speed.FAST, phrase("Fast game"), phrase("20 seconds a turn")),
        Value(Speed.NORMAL, phrase("Normal speed"), phrase("60 seconds a turn")),
        Value(Speed.RELAXED, phrase("Relaxed game"), phrase("5 minutes a turn")),
        Value(
            Speed.SLOW,
            phrase("Slow game"),
            phrase("24 hours a turn, from your DMs. Shortens the standard game to 4 deals"),
        ),
        Value(
            Speed.UNTIMED,
            phrase("No clock"),
            phrase("For friends on a call. Whoever is kept waiting can start one"),
        ),
    ),
)
OPTIONS = (
    Option("players", "P", phrase("Table size. Left out: four, growing to six if more join")),
    Option("deals", "D", phrase("Play exactly this many deals")),
    Option("target", "T", phrase("Play until someone reaches this score (100 unless you say)")),
    COMPUTERS,
    SPEED,
    Option("private", "I", phrase("Only those you invite can join")),
    _switch(
        "passing",
        "X",
        phrase("No passing"),
        phrase("You play the hand you are dealt"),
        phrase("False: you play the hand you are dealt"),
    ),
    _switch(
        "omnibus",
        "O",
        phrase("Omnibus"),
        phrase("The ten of diamonds is −10, and a moon needs it too"),
    ),
    _switch("common_man", "M", phrase("Common man"), phrase("The three of clubs is −5")),
    _switch(
        "jokers",
        "J",
        phrase("Jokers"),
        phrase(
            "Two jokers go on any trick, never win it, and score {joker_points} each for its taker"
        ),
        phrase("Two jokers go on any trick and never win it"),
    ),
    Option("joker_points", "V", phrase("What each joker scores for its taker (5 unless you say)")),
    _switch(
        "spot",
        "H",
        phrase("Spot Hearts"),
        phrase("The ace of hearts is 5, the king 3 and the queen 2"),
        phrase("Spot Hearts: the ace of hearts is 5, the king 3 and the queen 2"),
    ),
    _switch(
        "first_trick_points",
        "F",
        phrase("Safe first trick"),
        phrase("No heart, and no spade that scores, on the first trick, if you can help it"),
        phrase("False: no hearts or queen of spades on the first trick"),
    ),
    _switch(
        "queen_breaks_hearts",
        "Q",
        phrase("Queen breaks hearts"),
        phrase("Hearts may be led once the queen of spades has been played"),
    ),
    _switch(
        "jack_of_diamonds", "K", phrase("Jack of diamonds"), phrase("The jack of diamonds is −10")
    ),
    Option(
        "moon",
        "U",
        phrase("What shooting the moon does"),
        (
            Value("add", "", phrase("everyone else scores the moon")),
            Value(
                "subtract",
                phrase("Moon subtracts"),
                phrase("A moon takes points off the shooter's score instead"),
                phrase("the shooter's score goes down"),
            ),
            Value(
                "best",
                phrase("Safe moon"),
                phrase("A moon subtracts when adding would lose the shooter the game"),
                phrase("add, unless that would lose the shooter the game"),
            ),
        ),
    ),
    _switch(
        "partners",
        "A",
        phrase("Partners"),
        phrase("Opposite seats are a side, and share their tricks and score. For 4 or 6 players"),
    ),
    _switch(
        "black_maria",
        "B",
        phrase("Black Maria"),
        phrase("The king of spades is 10 and the ace 7, and a moon needs them too"),
    ),
    _switch(
        "sun", "N", phrase("Shoot the sun"), phrase("A moon that takes every trick counts double")
    ),
    _switch("tiebreak", "E", phrase("Tiebreak"), phrase("Play goes on until there is one winner")),
    _switch("always_pass", "W", phrase("Always pass"), phrase("Every deal has a pass")),
)

# Its tables seat three to five people, for a number of deals, in one evening.
TOURNAMENT_OPTIONS = (
    Option("deals", "D", phrase("Deals in each round (4 unless you say)")),
    SPEED._replace(values=tuple(it for it in SPEED.values if it.value in SECONDS_A_CARD)),
    *(
        it
        for it in OPTIONS
        if it.name in Rules.model_fields and it.name not in ("deals", "target", "partners")
    ),
)


class Variation(NamedTuple):
    option: str
    words: Value

    @property
    def key(self) -> str:
        return self.words.value if isinstance(self.words.value, str) else self.option

    def is_in(self, rules: Rules) -> bool:
        return bool(getattr(rules, self.option) == self.words.value)

    def explain(self, say: Words, rules: Rules) -> str:
        return say(self.words.meaning, joker_points=say.number(rules.joker_points))


VARIATIONS = tuple(
    Variation(option.name, value)
    for option in OPTIONS
    if option.name in Rules.model_fields
    for value in option.values
    if value.value != Rules.model_fields[option.name].default
)
NO_VARIATIONS: dict[str, object] = {it.option: getattr(Rules(), it.option) for it in VARIATIONS}


def level_name(say: Words, level: Level) -> str:
    return next(say(it.label) for it in COMPUTERS.values if it.value == level)


def speed_name(say: Words, speed: Speed) -> str:
    return next(say(it.label) for it in SPEED.values if it.value == speed)


def variation_names(say: Words, rules: Rules) -> list[str]:
    return [say(each.words.label) for each in _variations_in(rules)]


@lru_cache(maxsize=1024)
def _variations_in(rules: Rules) -> tuple[Variation, ...]:
    return tuple(each for each in VARIATIONS if each.is_in(rules))


def explanations(say: Words, rules: Rules) -> list[str]:
    """Explain, a line each, how these rules differ from the standard game."""
    return [
        say("**{name}:** {meaning}.", name=say(each.words.label), meaning=each.explain(say, rules))
        for each in _variations_in(rules)
    ]


def length(say: Words, rules: Rules) -> str:
    if rules.deals:
        return say.plural("{n} deal", "{n} deals", rules.deals)
    return say.plural("To {n} point", "To {n} points", rules.target)


def shortening(say: Words, setup: Setup) -> str | None:
    """Say so if choosing a slow game has changed the length."""
    if not setup.is_shortened:
        return None
    return say(
        "**Slow game:** It is shortened to {length}, as playing to {target} points could take "
        "months. You can choose another length.",
        length=length(say, setup.rules),
        target=setup.rules.target,
    )
