"""Discord's markup, which is the same in every language."""

SIDE_MARKS = "▲●■"  # as the pictures draw them


def numeral(place: int) -> str:
    """Mark a place without starting a Markdown list, which would renumber ties."""
    if place < 10:
        return f"{place}\ufe0f\u20e3"
    return "🔟" if place == 10 else f"**{place}\\.**"


def medal(place: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place) or numeral(place)


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def relative_time(moment: float) -> str:
    """Return a timestamp that Discord counts down by itself."""
    return f"<t:{round(moment)}:R>"


def full_time(moment: float) -> str:
    """Return a timestamp that each reader sees with its weekday, in their own time zone."""
    return f"<t:{round(moment)}:F>"


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"


def small(line: str | None) -> str | None:
    return line and f"-# {line}"


def dotted(*parts: str | None) -> str:
    """Set facts side by side, leaving out those that are None or empty."""
    return " · ".join(filter(None, parts))
