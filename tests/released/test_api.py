"""Programs written against a release keep working. The lists beside this file never change."""

import inspect
import re
from enum import Enum
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from tests.released import api

_MANY = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def released():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for package, lines in re.findall(r"\[(.+)\]\n([^\[]*)", path.read_text("utf-8")):
            yield pytest.param(package, lines.splitlines(), id=f"{path.stem} {package}")


def breach(package, line):
    """Say how a package differs from one line of a release's list, if that matters to a caller."""
    name, promised = re.fullmatch(r"([\w.]+)(.*)", line).groups()
    export, *path = name.split(".")
    if export not in package.__all__:
        return "is not exported"
    thing = getattr(package, export)
    for member in path:
        if not (hasattr(thing, member) or member in {*api.members(thing), *api.fields(thing)}):
            return "is gone"
        thing = getattr(thing, member, None)
    if promised.startswith("("):
        written, nature = re.fullmatch(r"\((.*)\)(.*)", promised).groups()
        old, new = inspect.signature(eval(f"lambda {written}: None")), api.arguments(thing)
        is_kept = new is not None and takes_every_call(old, new) and nature == api.nature(thing)
    else:
        is_kept = promised == api.detail(thing) or (not promised and not inspect.isroutine(thing))
    return None if is_kept else f"is now {name}{api.detail(thing)}"


def takes_every_call(old, new):
    for place, was in enumerate(old.parameters.values()):
        if was.kind in _MANY:
            if all(it.kind != was.kind for it in new.parameters.values()):
                return False
            continue
        now = new.parameters.get(was.name)
        if now is None or now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            return False
        if was.kind in _BY_POSITION and list(new.parameters).index(was.name) != place:
            return False
    return _required(new) <= _required(old)


def _required(signature):
    named = (it for it in signature.parameters.values() if it.kind not in _MANY)
    return {it.name for it in named if it.default is it.empty}


@pytest.mark.parametrize(("package", "lines"), list(released()))
def test_what_was_released_is_still_there(package, lines):
    module = import_module(package)
    breaches = [f"{line} {how}" for line in lines if (how := breach(module, line))]
    assert not breaches, "\n".join(breaches)


class Pair(NamedTuple):
    first: int
    second: int


@pytest.mark.parametrize(
    ("line", "thing", "is_broken"),
    [
        ("it(a, b=...)", lambda a, b=1, c=2, *, d=3: None, False),
        ("it(a, *, b)", lambda a, b: None, False),
        ("it(a)", lambda a, b: None, True),
        ("it(a)", lambda renamed: None, True),
        ("it(a, b)", lambda b, a: None, True),
        ("it(a, b)", lambda a, *, b: None, True),
        ("it(a=...)", lambda a: None, True),
        ("it(*args)", lambda a=1: None, True),
        ("it() async", lambda: None, True),
        ("it", lambda: None, True),
        ("other", 1, True),
        ("it.second", Pair, False),
        ("it.third", Pair, True),
        ("it.A = 1", Enum("it", {"A": 1}), False),
        ("it.A = 1", Enum("it", {"A": 2}), True),
    ],
)
def test_only_a_change_that_breaks_a_caller_is_reported(line, thing, is_broken):
    assert bool(breach(SimpleNamespace(__all__=["it"], it=thing), line)) == is_broken
