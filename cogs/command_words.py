"""The words of slash commands, and the options that set up a game."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Any, TypeVar

import discord
from annotated_types import Ge, Le
from discord import app_commands
from discord.app_commands import Choice, Range, locale_str

from cogs.ui import languages
from cogs.ui.setup.options import Option, Value
from cogs.words import ENGLISH, Words, for_locale
from engine.rules import Rules
from engine.tables import Setup

WEEKDAY_CHOICES = [
    Choice(name=locale_str(ENGLISH.weekday(it), word=partial(Words.weekday, number=it)), value=day)
    for it, day in enumerate("monday tuesday wednesday thursday friday saturday sunday".split())
]
LANGUAGE_CHOICES = [Choice(name=name, value=code) for code, name in languages.NAMES.items()]

_T = TypeVar("_T")
_Callback = TypeVar("_Callback", bound=Callable[..., Any])
_Location = app_commands.TranslationContextLocation
_NAMES = (_Location.command_name, _Location.group_name, _Location.parameter_name)


class CatalogueTranslator(app_commands.Translator):
    """Translates descriptions and choices when the commands are synced. Names stay as they are."""

    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        say, word = for_locale(locale.value), string.extras.get("word")
        translated: str = word(say) if word else say(string.message)
        return None if translated == string.message else translated


def with_options(options: Sequence[Option]) -> Callable[[_Callback], _Callback]:
    """Give a command that takes `**choices` a parameter for each option, after its own."""

    def add(callback: _Callback) -> _Callback:
        *own, _ = signature(callback).parameters.values()
        added = [
            Parameter(
                it.name, Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(it) | None
            )
            for it in options
        ]
        callback.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
        named = {it.name: list(map(_choice, it.values)) for it in options if len(it.values) > 1}
        app_commands.choices(**named)(callback)
        return app_commands.describe(**{it.name: it.description for it in options})(callback)

    return add


def _annotation(option: Option) -> Any:
    field = (Setup.model_fields | Rules.model_fields)[option.name]
    lowest = [bound.ge for bound in field.metadata if isinstance(bound, Ge)]
    highest = [bound.le for bound in field.metadata if isinstance(bound, Le)]
    if lowest:
        return Range[int, *lowest, *highest]
    return bool if field.annotation is bool else str


def _choice(value: Value) -> Choice[str]:
    word = partial(_choice_name, value)
    return Choice(name=locale_str(word(ENGLISH), word=word), value=str(value.value))


def _choice_name(value: Value, say: Words) -> str:
    return f"{value.value}: {say(value.in_command or value.meaning)}"


def given(**values: _T | None) -> dict[str, _T]:
    """Keep the options that were typed."""
    return {name: value for name, value in values.items() if value is not None}
