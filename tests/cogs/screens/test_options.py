"""`Rules`, `/hearts start`, the lobby, the guide, packed buttons and the manual must agree."""

import re
from pathlib import Path
from typing import get_args

import pytest

from cogs.features.learn.screens.guide import guide
from cogs.features.lobby.screens import DROP
from cogs.hearts import Hearts
from cogs.ui.actions import Click
from cogs.ui.setup.options import OPTIONS, VARIATIONS
from cogs.ui.setup.packed import unpack_setup
from cogs.ui.setup.selects import read_choice, selects
from cogs.words import ENGLISH
from engine.computer import Level
from engine.rules import Rules
from engine.tables import Setup, Speed, table_view
from tests.end_to_end.club import walk
from tests.engine.games import dealt_table

MANUAL = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
CHOOSABLE = {*Rules.model_fields, *Setup.model_fields} - {
    "rules",
    "is_shortened",
    "is_eased",
    "pairs_people",
}
# Every value of a rule, other than a number, that is not its default.
CHANGES = [
    (name, value)
    for name, field in Rules.model_fields.items()
    for value in ((False, True) if field.annotation is bool else get_args(field.annotation))
    if isinstance(value, bool | str) and value != field.default
]


def test_the_command_has_every_option_with_its_values():
    parameters = {it.name: it for it in Hearts.start.parameters}
    assert parameters.keys() == {*CHOOSABLE, "invite"}
    for name, values in (
        ("computers", Level),
        ("speed", Speed),
        ("moon", ["add", "subtract", "best"]),
    ):
        assert [choice.value for choice in parameters[name].choices] == list(values)
    assert (parameters["players"].min_value, parameters["players"].max_value) == (2, 6)
    assert all(0 < len(it.description) <= 100 for it in parameters.values())


@pytest.mark.parametrize(("name", "value"), CHANGES)
def test_the_lobby_the_guide_and_the_manual_have_every_variation(name, value):
    setup = Setup().changed(**{name: value})
    offered = next(
        it for it in walk(selects(ENGLISH, setup, str).values()) if it.get("custom_id") == "rules"
    )
    (ticked,) = [option for option in offered["options"] if option["default"]]
    assert Setup().changed(**read_choice("rules", [ticked["value"]], Setup())) == setup
    assert f"**{ticked['label']}:**" in str(guide(ENGLISH, setup, 4, is_table=True))
    written = f"`{value}`" if isinstance(value, str) else str(value).lower()
    assert f"| {ticked['label']} | `{name}`: {written} |" in MANUAL


def test_the_manual_and_the_lobby_have_no_other_rule():
    assert set(re.findall(r"\| `(\w+)`:", MANUAL)) == set(Rules.model_fields)
    assert sorted((it.option, it.words.value) for it in VARIATIONS) == sorted(CHANGES)


def test_keys_are_distinct_and_never_change():
    keys = "".join(option.key for option in OPTIONS)
    assert len(set(keys + "ZYG")) == len(OPTIONS) + 3
    assert unpack_setup("+P6ChardSfastT500D50XOMJV-10HFQKUsubtractABNEW") == everything("fast")


def everything(speed):
    changes = dict(reversed(CHANGES))
    numbers = {"players": 6, "deals": 50, "target": 500, "joker_points": -10}
    return Setup().changed(computers="hard", speed=speed, **numbers, **changes)


@pytest.mark.parametrize(
    "setup",
    [
        everything("relaxed").changed(
            computers="beginner", is_eased=True, pairs_people=True, private=True
        ),
        Setup(),
        Setup().changed(speed="slow"),
        None,
    ],
)
def test_any_setup_rides_in_a_button(setup):
    button = DROP.id(
        table_view(dealt_table([1]))._replace(id=2**40, opened_at=16777.215), setup, 9999
    )
    assert len(button) <= 100
    assert DROP.read(Click.read(button).parts[1:]) == [setup, 9999]


def test_a_setup_packed_by_the_first_release_still_reads():
    unpacked = unpack_setup(",easy,slow,100,4,1,1,0,0,5,0,1,0,0,add")
    assert unpacked == Setup().changed(computers="easy", speed="slow", deals=4, omnibus=True)
