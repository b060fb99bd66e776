"""Check that the pins resolve to wheels alone, on each supported system and Python. Needs uv."""

import os
import subprocess
import sys
from typing import NamedTuple

from scripts.requirements import PINS, ROOT, requirements

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


class System(NamedTuple):
    name: str
    target: str  # as uv calls it
    oldest_macos: str = ""
    can_have_numba: bool = True


SYSTEMS = (
    System("Linux x86-64", "x86_64-manylinux_2_28"),
    System("Linux Arm64", "aarch64-manylinux_2_28"),
    System("Windows x86-64", "x86_64-pc-windows-msvc"),
    System("Windows Arm64", "aarch64-pc-windows-msvc"),
    System("Mac, Apple silicon", "aarch64-apple-darwin", oldest_macos="12.0"),
    System("Mac, Intel", "x86_64-apple-darwin", oldest_macos="12.0"),
    System("Alpine x86-64", "x86_64-unknown-linux-musl", can_have_numba=False),
    System("Alpine Arm64", "aarch64-unknown-linux-musl", can_have_numba=False),
)


def main(extra: str | None = None) -> int:
    """Print a table of what resolves, and return 1 if anything does not."""
    failures = []
    print(_row("", *PYTHONS))
    for system in SYSTEMS:
        cells = []
        for python in PYTHONS:
            resolved = _resolve(extra, system, python)
            if resolved.returncode:
                cells.append("FAILS")
                failures.append(f"\n{system.name}, Python {python}:\n{resolved.stderr}")
            else:
                cells.append("yes" if "numba==" in resolved.stdout else "no numba")
        print(_row(system.name, *cells), flush=True)
    sys.stderr.writelines(failures)
    return 1 if failures else 0


def _resolve(extra: str | None, system: System, python: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--only-binary=:all:"]
    command += ["--constraint", PINS.name, "--python", sys.executable, "--no-python-downloads"]
    command += ["--python-platform", system.target, "--python-version", python]
    return subprocess.run(
        command,
        input="\n".join(requirements(extra, with_numba=system.can_have_numba)),
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": system.oldest_macos},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def _row(name: str, *cells: str) -> str:
    return f"{name:20}{''.join(f'{cell:10}' for cell in cells)}".rstrip()


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
