"""Read `.env` as editors and shells really save it.

python-dotenv takes only one encoding, keeps curly quotes, and turns the `\\n` of a quoted Windows
path into a line break.
"""

import codecs
import os
import re
from pathlib import Path
from typing import NamedTuple

from bot.errors import SetupError

ENV_FILE = Path(".env")
_QUOTES = "\"'`“”„‘’‚«»"
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x00\x1a]")
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?(\w+)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(rf"\s*[{_QUOTES}](.*?)[{_QUOTES}]\s*(?:#.*)?")
_COMMENT = re.compile(r"\s#.*")
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


class EnvFile(NamedTuple):
    values: dict[str, str]  # by name in capitals; empty ones are left out
    unreadable_lines: list[int]


def read(path: Path) -> EnvFile:
    """Return the settings in a file, which may be missing."""
    try:
        text = _decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise SetupError(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    found = EnvFile({}, [])
    for number, written in enumerate(text.splitlines(), start=1):
        line = tidy(written)  # cmd's `echo "NAME=value"` keeps the quotes
        if assignment := _ASSIGNMENT.fullmatch(line):
            name, value = assignment.groups()
            if value := tidy(value if _QUOTED.fullmatch(value) else _COMMENT.sub("", value)):
                found.values[name.upper()] = value
        elif line and not line.startswith("#"):
            found.unreadable_lines.append(number)
    return found


def exported() -> dict[str, str]:
    """Return the environment, tidied too, since `docker run --env-file` leaves quotes in it."""
    return {name.upper(): tidy(value) for name, value in os.environ.items()}


def tidy(value: str) -> str:
    """Drop the quotes, spaces and invisible characters that come with a paste."""
    value = _INVISIBLE.sub("", value)
    quoted = _QUOTED.fullmatch(value)
    return (quoted[1] if quoted else value).strip()


def _decode(data: bytes) -> str:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return data.decode(encoding, "replace")
    if data.startswith(b"\0"):
        return data.decode("utf-16-be", "replace")
    # UTF-16 may also begin part-way, where PowerShell's `>>` added to a UTF-8 file.
    split = data.index(0) - 1 if 0 in data else len(data)
    head, tail = data[:split].removesuffix(codecs.BOM_UTF16_LE), data[split:]
    try:
        text = head.decode()
    except UnicodeDecodeError:
        text = head.decode("cp1252", "replace")
    return text + tail.decode("utf-16-le", "replace")
