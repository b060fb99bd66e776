"""Numbers, lists and times as players read them."""

from collections.abc import Sequence


def number(value: float) -> str:
    return str(round(value)).replace("-", "−")


def signed(value: float) -> str:
    return f"+{round(value)}" if round(value) >= 0 else number(value)


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{suffix or 'th'}"


def numeral(place: int) -> str:
    """Mark a place without starting a Markdown list, which would renumber ties."""
    if place < 10:
        return f"{place}\ufe0f\u20e3"
    return "🔟" if place == 10 else f"**{place}\\.**"


def medal(place: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place) or numeral(place)


def relative_time(moment: float) -> str:
    """Return a timestamp that Discord counts down by itself."""
    return f"<t:{round(moment)}:R>"


def small(line: str | None) -> str | None:
    return line and f"-# {line}"
