"""Choosing a language."""

from babel import Locale

from cogs.ui import custom_id
from cogs.ui.custom_id import Action
from cogs.ui.message import Choice, Component, select
from cogs.words import LANGUAGES, Words, phrase

AUTOMATIC = "auto"


def language_name(code: str) -> str:
    """Name a language in itself, so that someone lost in another can find their own."""
    return str(Locale.parse(code, sep="-").get_language_name()).capitalize()


NAMES = {AUTOMATIC: phrase("Same as Discord")} | {code: language_name(code) for code in LANGUAGES}


def language_select(say: Words, chosen: str | None) -> Component:
    choices = [Choice(code, f"🌐 {say(name)}") for code, name in NAMES.items()]
    return select(custom_id.write(Action.LANGUAGE), say("Language"), choices, [chosen or AUTOMATIC])


def read_language(value: str) -> str | None:
    return value if value in LANGUAGES else None
