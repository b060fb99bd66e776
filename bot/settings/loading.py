"""Load the settings, saying in a host's words what is wrong with them.

No message repeats a value, since any of them may be a token pasted in the wrong place.
"""

import shlex
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.errors import SetupError
from bot.settings import PREFIX, DatabaseSettings, Settings, env_file, variable
from bot.settings.env_file import ENV_FILE
from bot.settings.typed_values import has_variable

_S = TypeVar("_S", bound=DatabaseSettings)
_TOKEN = variable("discord_token")
_MISNAMED_FILES = (".env.txt", "env.txt", "env", ".env.rtf")
WHERE_TO_GET_A_TOKEN = (
    "To get one, open https://discord.com/developers/applications, create or choose an\n"
    "application, and press Reset Token on its Bot page. Then run `hearts setup` in a terminal,\n"
    f"or put the line {_TOKEN}=the-token in a file named .env."
)


def load(kind: type[_S], **given: Any) -> _S:
    """Return the settings, or raise a `SetupError` that names every bad one."""
    try:
        return kind(**given)
    except ValidationError as error:
        problems = {str(problem["loc"][0]): problem["type"] for problem in error.errors()}
    lines = [_explain(field, problem) for field, problem in problems.items()]
    raise SetupError("\n".join(lines + ignored_settings()))


def has_token() -> bool:
    return bool(env_file.exported().get(_TOKEN) or env_file.read(ENV_FILE).values.get(_TOKEN))


def ignored_settings() -> list[str]:
    """Return a line for each thing that looks like a setting but has no effect."""
    saved = env_file.read(ENV_FILE)
    exported = env_file.exported()
    lines = [
        f"Line {number} of {ENV_FILE} is ignored: it should read NAME=value."
        for number in saved.unreadable_lines
    ]
    names = {name for name in exported if name.startswith(PREFIX)} | set(saved.values)
    lines += filter(None, map(_explain_unknown, sorted(names)))
    if _TOKEN not in saved.values and not exported.get(_TOKEN):
        lines += [
            f"{name} is not read: rename it to {ENV_FILE}."
            for name in _MISNAMED_FILES
            if Path(name).is_file()
        ]
    elif _TOKEN in saved.values and exported.get(_TOKEN, "") not in ("", saved.values[_TOKEN]):
        lines.append(f"The {_TOKEN} in {ENV_FILE} is ignored: the environment has another.")
    return lines + _ignored_variable()


def _ignored_variable() -> list[str]:
    try:
        database = DatabaseSettings().database
    except ValidationError:
        return []
    if not has_variable(database):
        return []
    return [
        f"The variable in HEARTS_DATABASE is not filled in, because your games are in a file "
        f"whose path is really spelt {shlex.quote(str(database.absolute()))}. It goes on being "
        "used. To move it, stop the bot, run `hearts backup copy.db`, write the new path in "
        "HEARTS_DATABASE with no variable, and run `hearts restore copy.db`."
    ]


def _explain(field: str, problem: str) -> str:
    if problem == "missing":
        return (
            f"{_TOKEN} is not set, in the environment or in {ENV_FILE.absolute()}.\n"
            f"{WHERE_TO_GET_A_TOKEN}\nTo play with no token, try `hearts demo` or `make demo`."
        )
    return f"{variable(field)} should be {Settings.model_fields[field].description}."


def _explain_unknown(name: str) -> str | None:
    """Point out a name that is nearly ours. `.env` may also hold other programs' settings."""
    known = {field.upper(): variable(field) for field in Settings.model_fields}
    if name in known.values():
        return None
    stem = name.removeprefix(PREFIX)
    if stem in ("TOKEN", "BOT_TOKEN"):
        stem = "DISCORD_TOKEN"
    if close := get_close_matches(stem, known, n=1, cutoff=0.7):
        return f"{name} is not a setting and is ignored. Did you mean {known[close[0]]}?"
    if name.startswith(PREFIX):
        return f"{name} is not a setting and is ignored. See .env.example for those there are."
    return None
