"""All that a player reads comes from here: sentences from a catalogue, grammar from Babel.

A screen is handed a `Words`, by convention as `say`. `make words` finds the literals given to
`say(…)`, `say.plural(…)`, `say.in_context(…)` and `phrase(…)`, and to a reply's `say`, `words`
and `conclude`.
"""

import io
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from gettext import GNUTranslations
from pathlib import Path

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from engine.rules import Card, Suit

CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = tuple(sorted(path.stem for path in CATALOGUES.glob("*.po")))
FALLBACK = "en"


def phrase(message: str) -> str:
    """Mark a message that is kept in a table, to be given to `say` later."""
    return message


def phrases(one: str, many: str) -> tuple[str, str]:
    """Mark the two forms of a message, to be given to `say.plural` later."""
    return one, many


_SUITS = {
    Suit.CLUBS: phrase("clubs"),
    Suit.DIAMONDS: phrase("diamonds"),
    Suit.SPADES: phrase("spades"),
    Suit.HEARTS: phrase("hearts"),
    Suit.JOKER: phrase("jokers"),
}
_RANKS = {
    2: phrase("two of {suit}"),
    3: phrase("three of {suit}"),
    4: phrase("four of {suit}"),
    5: phrase("five of {suit}"),
    6: phrase("six of {suit}"),
    7: phrase("seven of {suit}"),
    8: phrase("eight of {suit}"),
    9: phrase("nine of {suit}"),
    10: phrase("ten of {suit}"),
    11: phrase("jack of {suit}"),
    12: phrase("queen of {suit}"),
    13: phrase("king of {suit}"),
    14: phrase("ace of {suit}"),
}


class Words:
    """One language.

    >>> say = ENGLISH
    >>> say("{names} win!", names=say.listing(["Ada", "Ben", "Cy"]))
    'Ada, Ben and Cy win!'
    >>> say.plural("{n} point", "{n} points", -1), say.ordinal(22), say.signed(3)
    ('−1 point', '22nd', '+3')
    """

    def __init__(self, catalogue: Path) -> None:
        with catalogue.open("rb") as source:
            messages = read_po(source)
        compiled = io.BytesIO()
        write_mo(compiled, messages)
        compiled.seek(0)
        self.code = catalogue.stem
        self._translations = GNUTranslations(compiled)
        self._locale = Locale.parse(messages.locale)
        self._translate = lru_cache(4096)(self._translations.gettext)
        self._figure = lru_cache(4096)(partial(_figure, self._locale))

    def __reduce__(self) -> tuple[object, ...]:
        """Travel to another process as the language's code alone."""
        return for_locale, (self.code,)

    def __call__(self, message: str, /, **slots: object) -> str:
        """Translate a whole sentence, then fill its named slots."""
        return self._translate(message).format_map(slots)

    def plural(self, one: str, many: str, n: int, /, **slots: object) -> str:
        """Say a sentence whose form depends on a count, which fills the slot `{n}`."""
        return self._translations.ngettext(one, many, abs(n)).format(n=self.count(n), **slots)

    def in_context(self, context: str, message: str, /, **slots: object) -> str:
        """Say words that English uses for more than one thing."""
        return self._translations.pgettext(context, message).format_map(slots)

    def listing(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self._locale)

    def either(self, items: Iterable[str]) -> str:
        return format_list(list(items), "or", self._locale)

    def ordinal(self, n: int) -> str:
        match self._locale.ordinal_form(n):
            case "one":
                return self.in_context("ordinal: one", "{n}st", n=n)
            case "two":
                return self.in_context("ordinal: two", "{n}nd", n=n)
            case "few":
                return self.in_context("ordinal: few", "{n}rd", n=n)
        return self.in_context("ordinal: other", "{n}th", n=n)

    def number(self, value: float) -> str:
        """Write a score or a rating: whole, and with its digits ungrouped."""
        return self._figure(round(value), "0")

    def signed(self, value: float) -> str:
        return self._figure(round(value), "+0;-0")

    def count(self, value: int) -> str:
        return self._figure(value, "#,##0")

    def tenths(self, value: float) -> str:
        return self._figure(value, "0.0")

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self._locale)

    def month(self, when: float) -> str:
        return format_skeleton("yMMMM", datetime.fromtimestamp(when, UTC), locale=self._locale)

    def weekday(self, number: int) -> str:
        """Name a day of the week, from 0 for Monday."""
        return str(self._locale.days["stand-alone"]["wide"][number]).capitalize()

    def card(self, card: Card) -> str:
        return (
            self("joker") if card.is_joker else self(_RANKS[card.rank], suit=self.suit(card.suit))
        )

    def suit(self, suit: Suit) -> str:
        return self(_SUITS[suit])


@cache
def catalogue_for(locale: str | None) -> str:
    """Match one of Discord's locales, such as `es-419`, exactly or by its language alone."""
    language = (locale or FALLBACK).partition("-")[0]
    related = (code for code in LANGUAGES if code.partition("-")[0] == language)
    return locale if locale and locale in LANGUAGES else next(related, FALLBACK)


@cache
def for_locale(locale: str | None = None) -> Words:
    return _load(CATALOGUES / f"{catalogue_for(locale)}.po")


@cache
def _load(catalogue: Path) -> Words:
    return Words(catalogue)


def _figure(locale: Locale, value: float, pattern: str) -> str:
    return format_decimal(value, pattern, locale).replace("-", "−")


ENGLISH = for_locale("en")
