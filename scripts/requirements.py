"""What the project depends on, read with the standard library since nothing is installed yet."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "constraints.txt"
_FOR_NUMBA = ("numba", "llvmlite")


def requirements(extra: str | None = None, *, with_numba: bool = True) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"][extra] if extra else [])
    wanted = [it for it in wanted if not it.startswith(project["name"])]  # another of its extras
    return [line for line in wanted if with_numba or not line.startswith(_FOR_NUMBA)]
