"""How to play, for someone who never has. Every sentence is true of the rules it is given."""

from collections.abc import Iterator

from cogs.ui.message import Accent, Message, box, divider, text
from cogs.ui.setup import options
from cogs.words import Words, phrase
from engine.rules import (
    ALL_CARDS,
    MAX_DEALS,
    QUEEN_OF_SPADES,
    Rules,
    Suit,
    card_values,
    deck,
    hand_size,
    moon_cards,
    moon_worth,
)
from engine.tables import Setup, Speed
from engine.tables.kind import Kind
from engine.tables.lobby import GROUP

_VALUES = phrase("Each heart you take is 1 point, and the queen of spades is {queen}.")
_SPOT_VALUES = phrase(
    "The ace of hearts is 5 points, the king 3, the queen 2 and every other heart 1. "
    "The queen of spades is {queen}."
)
_MOON_SCORES = {
    "add": phrase(
        "Those hearts and spades then cost you nothing, and each opponent scores {worth}."
    ),
    "subtract": phrase(
        "Those hearts and spades then cost you nothing, and {worth} comes off your score."
    ),
    "best": phrase(
        "Those hearts and spades then cost you nothing, and each opponent scores {worth}. "
        "If that would end the game with you losing, {worth} comes off your score instead."
    ),
}
_ALONE = phrase("Whoever dealt this game alone never has a clock.")
_PASSING_TIP = phrase("- Pass high hearts, and the ace and king of spades: they catch the queen.")
_TIPS = phrase(
    "- Keep your low spades. They let you duck while others hunt for the queen.\n"
    "- Play your highest card that still loses the trick.\n"
    "- Run out of a suit early, so that you can drop points on it.\n"
    "- If one player is taking all the points, take a heart yourself to stop their moon."
)
_COMMANDS = phrase(
    "-# `/hearts learn` teaches by playing · `/hearts start` opens a table · `/hearts hand` "
    "brings your cards back · `/hearts leave` and `/hearts end` stop · `/hearts daily` is one "
    "deal a day, the same for everyone · `/hearts challenge` sets friends the same deals"
)


def guide(say: Words, setup: Setup, players: int, *, is_table: bool, kind: Kind = GROUP) -> Message:
    """Explain the game as it is played at a table, or as new tables start."""
    rules = setup.rules
    how_to_play = text(
        say("## How to play Hearts"),
        say("**Avoid taking points: the lowest score wins.**") + " " + _values(say, rules),
        *(f"{at}. {' '.join(it)}" for at, it in enumerate(_steps(say, players, rules), start=1)),
        "\n" + _moon(say, rules),
        "\n" + say("You can only tap the cards you may play, so you cannot go wrong."),
    )
    own = text(
        say("### At this table") if is_table else say("### At new tables here"),
        say("{players} players get {n} cards each.", players=players, n=hand_size(players, rules)),
        _left_out(say, players, rules),
        _ending(say, rules),
        _clock(say, setup.speed) if kind.is_public else None,
        say(_ALONE) if kind.is_public and not kind.is_between_people else None,
        *(options.explanations(say, rules) or [say("There are no variations or house rules.")]),
    )
    passing_tip = say(_PASSING_TIP) if rules.passing else None
    tips = text(say("### Tips"), passing_tip, say(_TIPS), "\n" + say(_COMMANDS))
    return Message([box(Accent.FELT, how_to_play, divider(), own, divider(), tips)])


def _values(say: Words, rules: Rules) -> str:
    usual = say(_SPOT_VALUES if rules.spot else _VALUES, queen=card_values(rules)[QUEEN_OF_SPADES])
    if rules.black_maria:
        return usual + " " + say("The king of spades is 10, and the ace of spades 7.")
    return usual


def _moon(say: Words, rules: Rules) -> str:
    others = [card for card in moon_cards(rules) if card.suit is not Suit.HEARTS]
    others.sort(key=lambda card: (card.suit is not Suit.SPADES, card))
    needed = [say("*every* heart"), *(say("the {card}", card=say.card(card)) for card in others)]
    how = say("🌕 **Shoot the moon** by taking {cards}.", cards=say.listing(needed))
    return f"{how} {say(_MOON_SCORES[rules.moon], worth=moon_worth(rules))}"


def _steps(say: Words, players: int, rules: Rules) -> Iterator[list[str]]:
    """Yield the sentences of each step."""
    if rules.passing:
        passing = say("**Pass.** Give away three cards you do not want, and get three.")
        yield [passing, _cycle(say, players, rules)]
    playing = say("**Play a trick.** Everyone plays one card in turn.")
    if players == 2:  # the two of clubs may be in the stock
        yield [playing, say("The lowest club in either hand opens the deal.")]
    else:
        yield [playing, say("The {card} opens the deal.", card=say.card(min(deck(players, rules))))]
    yield list(_following(say, rules))
    yield [
        say(
            "**The highest card of the suit led takes the trick**, with its points, and leads the "
            "next."
        ),
        say("Aces are high, and there are no trumps."),
    ]
    if players == 2:
        yield [
            say("**Draw** a card each after every trick while the stock lasts, the taker first.")
        ]
    yield [
        say("**Hearts cannot be led** while unbroken, unless you have no other suit."),
        say("They are *broken* once a heart or the queen of spades has been played.")
        if rules.queen_breaks_hearts
        else say("They are *broken* once a heart has been played."),
    ]


def _cycle(say: Words, players: int, rules: Rules) -> str:
    if rules.always_pass:
        return say("Every deal begins this way.")
    if players == 2:
        return say("Every fourth deal has no pass.")
    if players % 2:
        return say("The direction changes each deal, and every third deal has no pass.")
    return say("The direction changes each deal, and every fourth deal has no pass.")


def _following(say: Words, rules: Rules) -> Iterator[str]:
    yield say(
        "**Follow suit** if you can. If you cannot, play anything: it is a chance to drop points."
    )
    if not rules.first_trick_points:
        yield say(
            "But hearts, and any spade that scores, stay out of the first trick if you can help it."
        )
    if rules.jokers:
        yield say(
            "A joker can go on any trick, but you can lead one only if you hold nothing else."
        )


def _left_out(say: Words, players: int, rules: Rules) -> str | None:
    missing = [it for it in ALL_CARDS if not it.is_joker and it not in deck(players, rules)]
    cards = say.listing(say("the {card}", card=say.card(card)) for card in missing)
    return cards and say("To make the hands equal, the deck leaves out {cards}.", cards=cards)


def _ending(say: Words, rules: Rules) -> str:
    if rules.deals:
        return say.plural("The game is {n} deal long.", "The game is {n} deals long.", rules.deals)
    return say(
        "The game ends after the deal in which someone reaches {target}, or after {deals} deals "
        "at most.",
        target=rules.target,
        deals=MAX_DEALS,
    )


def _clock(say: Words, speed: Speed) -> str:
    if speed is Speed.SLOW:
        return say(
            "With two people or more there is a clock: 24 hours a turn, played from your DMs."
        )
    if speed is Speed.UNTIMED:
        return say("There is no clock, but whoever is kept waiting can start one of two minutes.")
    if speed is Speed.RELAXED:
        return say("With two people or more there is a clock: 5 minutes to play a card.")
    return say(
        "With two people or more there is a clock: {n} seconds to play a card.",
        n=speed.turn_seconds,
    )
