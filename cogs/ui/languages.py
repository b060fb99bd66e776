"""Choosing a language."""

from babel import Locale

from cogs.words import LANGUAGES, phrase

AUTOMATIC = "auto"


def language_name(code: str) -> str:
    """Name a language in itself, so that someone lost in another can find their own."""
    return str(Locale.parse(code, sep="-").get_language_name()).capitalize()


NAMES = {AUTOMATIC: phrase("Same as Discord")} | {code: language_name(code) for code in LANGUAGES}


def read_language(value: str) -> str | None:
    return value if value in LANGUAGES else None
