"""The selects that change a setup, and what their answers mean."""

from collections.abc import Callable, Sequence

from cogs.ui.message import Choice, Component, select
from cogs.ui.setup import options
from cogs.ui.setup.options import NO_VARIATIONS, VARIATIONS, Option
from cogs.ui.setup.presets import PRESETS
from cogs.words import Words, phrase
from engine.computer import Level
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.tables import Setup, Speed

_AUTOMATIC = "auto"
_LENGTHS = {
    ("deals", 1): phrase("A few minutes"),
    ("deals", 4): phrase("The fewest deals for a rated game"),
    ("deals", 8): None,
    ("target", 50): phrase("About five deals"),
    ("target", 100): phrase("The standard game, about ten deals"),
    ("target", 150): None,
}


def selects(
    say: Words, setup: Setup, custom_id: Callable[[str], str], *, offers_slow: bool = True
) -> dict[str, Component]:
    rules = setup.rules
    size = str(setup.players or _AUTOMATIC)
    length = ("deals", rules.deals) if rules.deals else ("target", rules.target)
    lengths = _lengths(say, setup, length)
    variations = [Choice(it.key, say(it.words.label), it.explain(say, rules)) for it in VARIATIONS]
    in_play = [each.key for each in VARIATIONS if each.is_in(rules)]
    speeds, levels = _named(say, options.SPEED), _named(say, options.COMPUTERS)
    speeds = [it for it in speeds if offers_slow or it.value != Speed.SLOW]
    presets = [Choice(key, say(it.label), say(it.meaning)) for key, it in PRESETS.items()]
    preset = [key for key, it in PRESETS.items() if it.is_in(setup)]
    return {
        "preset": select(custom_id("preset"), say("Choose a named game"), presets, preset),
        "players": select(custom_id("players"), say("Table size"), _sizes(say), [size]),
        "length": select(custom_id("length"), say("Length"), lengths, [_key(length)]),
        "speed": select(custom_id("speed"), say("Speed"), speeds, [setup.speed]),
        "computers": select(
            custom_id("computers"), say("Computer level"), levels, [setup.computers]
        ),
        "rules": select(custom_id("rules"), say("Add variations"), variations, in_play, many=True),
    }


def level_select(say: Words, chosen: Level | None, custom_id: str) -> Component:
    """Build a server's choice of level, which may be left to each player's experience."""
    automatic = Choice(
        _AUTOMATIC,
        say("Automatic level"),
        say("Beginner until someone finishes a game alone, then Normal"),
    )
    levels = [automatic, *_named(say, options.COMPUTERS)]
    return select(custom_id, say("Computer level"), levels, [chosen or _AUTOMATIC])


def read_choice(name: str, values: Sequence[str], setup: Setup) -> dict[str, object]:
    """Turn a select's answer into choices for `Setup.changed`."""
    if name == "rules":
        picked = [each for each in VARIATIONS if each.key in values]
        # Of two that exclude each other, the newly ticked one wins.
        picked.sort(key=lambda each: not each.is_in(setup.rules))
        return NO_VARIATIONS | {each.option: each.words.value for each in picked}
    (value,) = values
    if name == "preset":
        return PRESETS[value].choices
    if name == "length":
        ending, _, amount = value.partition("=")
        return {ending: int(amount)}
    return {name: None if value == _AUTOMATIC else value}


def size_and_speed(say: Words, setup: Setup) -> tuple[str, str]:
    size = next(it for it in _sizes(say) if it.value == str(setup.players or _AUTOMATIC))
    return size.label, options.speed_name(say, setup.speed)


def _named(say: Words, option: Option) -> list[Choice]:
    return [Choice(str(it.value), say(it.label), say(it.meaning)) for it in option.values]


def _sizes(say: Words) -> list[Choice]:
    sizes = [Choice(_AUTOMATIC, say("4 players or more"), say("Grows to six if that many join"))]
    for size in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        note = say("You draw after each trick") if size == 2 else None
        sizes.append(Choice(str(size), say.plural("{n} player", "{n} players", size), note))
    return sizes


def _lengths(say: Words, setup: Setup, current: tuple[str, int]) -> list[Choice]:
    lengths = []
    for length in sorted({current, *_LENGTHS}):
        label = options.length(say, Rules.model_validate(dict([length])))
        if length == current and setup.is_shortened:
            label = say("{length} (shortened for a slow game)", length=label)
        note = _LENGTHS.get(length)
        lengths.append(Choice(_key(length), label, note and say(note)))
    return lengths


def _key(length: tuple[str, int]) -> str:
    return "{}={}".format(*length)
