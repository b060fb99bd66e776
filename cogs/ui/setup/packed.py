"""A setup, short enough to ride in a button."""

import re

from cogs.ui.setup.options import OPTIONS
from engine.rules import Rules
from engine.tables import Setup

_MARK = "+"
_KEYS = {option.name: option.key for option in OPTIONS} | {
    "is_shortened": "Z",
    "is_eased": "Y",
    "pairs_people": "G",
}
_NAMES = {key: name for name, key in _KEYS.items()}
_SWITCHED = {
    name: str(not field.default)
    for name, field in (Setup.model_fields | Rules.model_fields).items()
    if field.annotation is bool
}
_VERSION_1_ORDER = (
    "players computers speed target deals passing omnibus common_man jokers joker_points spot "
    "first_trick_points queen_breaks_hearts jack_of_diamonds moon"
).split()


def pack_setup(setup: Setup | None) -> str:
    """Write each choice that is not the default as its key and, unless it is a switch, its value.

    >>> pack_setup(Setup().changed(players=3, passing=False, moon="best"))
    '+P3XUbest'
    """
    if setup is None:
        return ""
    choices = setup.model_dump(mode="json", exclude_defaults=True)
    choices |= choices.pop("rules", {})
    values = ("" if isinstance(value, bool) else value for value in choices.values())
    return _MARK + "".join(f"{_KEYS[name]}{it}" for name, it in zip(choices, values, strict=True))


def unpack_setup(packed: str) -> Setup | None:
    if not packed:
        return None
    if packed.startswith(_MARK):
        named = [(_NAMES.get(key, key), it) for key, it in re.findall("([A-Z])([^A-Z]*)", packed)]
        pairs = [(name, value or _SWITCHED.get(name, "?")) for name, value in named]
    else:
        pairs = list(zip(_VERSION_1_ORDER, packed.split(","), strict=True))
    own = {name: value for name, value in pairs if value and name in Setup.model_fields}
    rules = {name: value for name, value in pairs if value and name not in own}
    return Setup.model_validate(own | {"rules": Rules.model_validate(rules, strict=False)})
