"""The pins fit pyproject.toml everywhere. `make wheels` asks the index whether they are wheels."""

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.check_wheels import PYTHONS
from scripts.requirements import PINS, requirements

SYSTEMS_AND_PYTHONS_WITH_NUMBA = [
    ("linux", "x86_64", PYTHONS),
    ("linux", "aarch64", PYTHONS),
    ("linux", "armv7l", ()),
    ("win32", "AMD64", PYTHONS),
    ("win32", "ARM64", ("3.12", "3.13", "3.14")),
    ("darwin", "arm64", PYTHONS),
    ("darwin", "x86_64", ("3.11", "3.12", "3.13")),
]


def in_force(lines, system, machine, python):
    place = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.1",
    }
    return [it for it in map(Requirement, lines) if not it.marker or it.marker.evaluate(place)]


@pytest.mark.parametrize(("system", "machine", "with_numba"), SYSTEMS_AND_PYTHONS_WITH_NUMBA)
def test_each_dependency_has_one_pin_that_fits(system, machine, with_numba):
    for python in PYTHONS:
        pins = in_force(PINS.read_text("utf-8").splitlines(), system, machine, python)
        wanted = in_force(requirements("demo") + requirements("test"), system, machine, python)
        for need in wanted:
            (pin,) = (it for it in pins if it.name == canonicalize_name(need.name))
            (exactly,) = pin.specifier
            assert exactly.version in need.specifier, (need, python)
        for name in ("numba", "llvmlite"):
            assert any(need.name == name for need in wanted) == (python in with_numba)


def test_an_install_without_numba_leaves_out_nothing_else():
    left_out = set(requirements("demo")) - set(requirements("demo", with_numba=False))
    assert {Requirement(line).name for line in left_out} == {"numba", "llvmlite"}
