"""Read `.env` as editors and shells really save it, and set a value in it.

python-dotenv takes only one encoding, keeps curly quotes, and turns the `\\n` of a quoted Windows
path into a line break.
"""

import os
import re
import stat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import chardet

from bot.errors import SetupError

ENV_FILE = Path(".env")
_QUOTES = "\"'`“”„‘’‚«»"
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x00\x1a]")
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?(\w+)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(rf"\s*[{_QUOTES}](.*?)[{_QUOTES}]\s*(?:#.*)?")
_COMMENT = re.compile(r"\s#.*")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# PowerShell's `>>` appends UTF-16 to any file. Only ASCII survives that, with a NUL after each.
_APPENDED = re.compile(rb"[^\0]*[\r\n](?:[\x01-\x7f]\0)+")
_SETTING_BESIDE_UTF_16 = re.compile(rb"(?s)(?=.*\0).*\w{4} ?=")


class EnvFile(NamedTuple):
    values: dict[str, str]  # by name in capitals; empty ones are left out
    unreadable_lines: list[int]


def read(path: Path) -> EnvFile:
    """Return the settings in a file, which may be missing."""
    found = EnvFile({}, [])
    for number, written in enumerate(_lines(path), start=1):
        line = tidy(written)  # cmd's `echo "NAME=value"` keeps the quotes
        if assignment := _ASSIGNMENT.fullmatch(line):
            name, value = assignment.groups()
            if value := tidy(value if _QUOTED.fullmatch(value) else _COMMENT.sub("", value)):
                found.values[name.upper()] = value
        elif line and not line.startswith("#"):
            found.unreadable_lines.append(number)
    return found


def save(path: Path, name: str, value: str) -> None:
    """Set one value and keep every other line, in a UTF-8 file that only its owner can read."""
    new, lines = f"{name}={value}", []
    for line in _lines(path):
        assignment = _ASSIGNMENT.fullmatch(tidy(line))
        lines.append(new if assignment and assignment[1].upper() == name else line)
    lines += [new] * (new not in lines)
    real = path.resolve()
    try:
        # The folder is private, and goes whatever happens. A crash leaves the old file whole.
        with TemporaryDirectory(dir=real.parent) as folder:
            (draft := Path(folder, real.name)).touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in lines)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(real)
    except OSError as error:
        raise SetupError(f"Cannot write {real}: {error.strerror}.") from None


def shows_to_all(path: Path, name: str) -> bool:
    """Say whether a value is in a file that every user may read. Windows has no such mode."""
    return (
        os.name == "posix"
        and name in read(path).values
        and bool(path.stat().st_mode & stat.S_IROTH)
    )


def _lines(path: Path) -> list[str]:
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise SetupError(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    if _APPENDED.fullmatch(data):
        data = data.replace(b"\0", b"")
    if _SETTING_BESIDE_UTF_16.match(data):
        raise SetupError(f"Cannot tell the encoding of {path.absolute()}. Save it again as UTF-8.")
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    return data.decode(encoding or "utf-8", "replace").splitlines()


def exported() -> dict[str, str]:
    """Return the environment, tidied too, since `docker run --env-file` leaves quotes in it."""
    return {name.upper(): tidy(value) for name, value in os.environ.items()}


def tidy(value: str) -> str:
    """Drop the quotes, spaces and invisible characters that come with a paste."""
    value = _INVISIBLE.sub("", value)
    quoted = _QUOTED.fullmatch(value)
    return (quoted[1] if quoted else value).strip()
