"""Paths and numbers in settings, read as whoever typed them meant."""

import os
import re
from pathlib import Path

from bot.settings import env_file

# As sh, PowerShell and cmd write one. The last choices are sh's commands and defaults.
_VARIABLE = re.compile(r"\$env:(\w+)|\$\{(\w+)\}|\$([A-Za-z_]\w*)|%(\w+)%|\$[({]|`", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3})*")


def whole_number(typed: object) -> object:
    """Drop what separates thousands, which would pass for a decimal point in 1.000."""
    is_grouped = isinstance(typed, str) and _THOUSANDS.fullmatch(typed)
    return re.sub(r"\D", "", str(typed)) if is_grouped else typed


def has_variable(path: Path) -> bool:
    return _VARIABLE.search(str(path)) is not None


def expanded(path: Path) -> Path:
    """Fill in `~` and variables, from the environment or `.env`, or raise `ValueError`."""
    values = env_file.read(env_file.ENV_FILE).values | env_file.exported()

    def value_of(variable: re.Match[str]) -> str:
        name = next(filter(None, variable.groups()), "").upper()
        if name == "PWD":
            return str(Path.cwd())
        if name in ("HOME", "USERPROFILE") and not values.get(name):  # as under systemd
            return str(Path.home())
        if not (value := values.get(name)) or _VARIABLE.search(value):
            raise ValueError("an unknown variable")
        return value

    try:
        path = Path(_VARIABLE.sub(value_of, str(path))).expanduser()
    except RuntimeError:
        raise ValueError("no such home folder") from None
    os.fsencode(path)  # raises a ValueError if this system's locale cannot spell it
    return path
