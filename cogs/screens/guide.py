"""How to play, for someone who never has. Every sentence is true of the rules it is given."""

from collections.abc import Iterator

from cogs.screens import options
from cogs.screens.message import Accent, Message, box, divider, text
from cogs.screens.words import listing
from engine.rules import ALL_CARDS, MAX_DEALS, Rules, deck, hand_size, moon_worth
from engine.tables import Setup, Speed

_VALUES = "Each heart you take is 1 point, and the queen of spades is 13."
_SPOT_VALUES = (
    "The ace of hearts is 5 points, the king 3, the queen 2 and every other heart 1. "
    "The queen of spades is 13."
)
_MOON = "🌕 **Shoot the moon** by taking *every* heart and the queen of spades."
_OMNIBUS_MOON = (
    "🌕 **Shoot the moon** by taking *every* heart, the queen of spades and the ten of diamonds."
)
_MOON_SCORES = {
    "add": "The hearts and the queen then cost you nothing, and everyone else scores {worth}.",
    "subtract": "The hearts and the queen then cost you nothing, and {worth} comes off your score.",
    "best": (
        "The hearts and the queen then cost you nothing, and everyone else scores {worth}. "
        "If that would end the game with you losing, {worth} comes off your score instead."
    ),
}
_PASSING_TIP = "- Pass high hearts, and the ace and king of spades: they catch the queen."
_TIPS = """\
- Keep your low spades. They let you duck while others hunt for the queen.
- Play your highest card that still loses the trick.
- Run out of a suit early, so that you can drop points on it.
- If one player is taking all the points, take a heart yourself to stop their moon.

-# `/hearts start` opens a table · `/hearts hand` brings your cards back · `/hearts leave` and \
`/hearts end` stop · `/hearts daily` is one deal a day, the same for everyone"""


def guide(setup: Setup, players: int, *, is_table: bool) -> Message:
    """Explain the game as it is played at a table, or as new tables start."""
    rules = setup.rules
    values = _SPOT_VALUES if rules.spot else _VALUES
    moon_score = _MOON_SCORES[rules.moon].format(worth=moon_worth(rules))
    how_to_play = text(
        "## How to play Hearts",
        f"**Avoid taking points: the lowest score wins.** {values}",
        *(f"{at}. {step}" for at, step in enumerate(_steps(players, rules), start=1)),
        f"\n{_OMNIBUS_MOON if rules.omnibus else _MOON} {moon_score}",
        "\nYou can only tap the cards you may play, so you cannot go wrong.",
    )
    own = text(
        "### At this table" if is_table else "### At new tables here",
        f"{players} players get {hand_size(players, rules)} cards each.",
        _left_out(players, rules),
        _ending(rules),
        _clock(setup.speed),
        *(options.explanations(rules) or ["There are no variations or house rules."]),
    )
    tips = text("### Tips", _PASSING_TIP if rules.passing else None, _TIPS)
    return Message([box(Accent.FELT, how_to_play, divider(), own, divider(), tips)])


def _steps(players: int, rules: Rules) -> Iterator[str]:
    if rules.passing:
        yield f"**Pass.** Give away three cards you do not want, and get three. {_cycle(players)}"
    yield f"**Play a trick.** Everyone plays one card in turn. {_opening(players, rules)}"
    yield " ".join(_following(rules))
    yield (
        "**The highest card of the suit led takes the trick**, with its points, and leads the "
        "next. Aces are high, and there are no trumps."
    )
    if players == 2:
        yield "**Draw** a card each after every trick while the stock lasts, the taker first."
    breaking = (
        "They are *broken* once a heart or the queen of spades has been played."
        if rules.queen_breaks_hearts
        else "They are *broken* once a heart has been played."
    )
    yield f"**Hearts cannot be led** while unbroken, unless you have no other suit. {breaking}"


def _cycle(players: int) -> str:
    if players == 2:
        return "Every fourth deal has no pass."
    if players % 2:
        return "The direction changes each deal, and every third deal has no pass."
    return "The direction changes each deal, and every fourth deal has no pass."


def _opening(players: int, rules: Rules) -> str:
    if players == 2:  # the two of clubs may be in the stock
        return "The lowest club in either hand opens the deal."
    return f"The {min(deck(players, rules)).name} opens the deal."


def _following(rules: Rules) -> Iterator[str]:
    yield "**Follow suit** if you can. If you cannot, play anything: it is a chance to drop points."
    if not rules.first_trick_points:
        yield "But hearts and the queen of spades stay out of the first trick, if you can help it."
    if rules.jokers:
        yield "A joker can go on any trick, but you can lead one only if you hold nothing else."


def _left_out(players: int, rules: Rules) -> str | None:
    in_play = deck(players, rules)
    missing = [f"the {it.name}" for it in ALL_CARDS if not it.is_joker and it not in in_play]
    return f"To make the hands equal, the deck leaves out {listing(missing)}." if missing else None


def _ending(rules: Rules) -> str:
    if rules.deals:
        return f"The game is {options.length(rules)} long."
    return (
        f"The game ends after the deal in which someone reaches {rules.target}, "
        f"or after {MAX_DEALS} deals at most."
    )


def _clock(speed: Speed) -> str:
    if speed is Speed.SLOW:
        return "With two people or more there is a clock: 24 hours a turn, played from your DMs."
    return f"With two people or more there is a clock: {speed.turn_seconds} seconds to play a card."
