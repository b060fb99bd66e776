"""A picture's facts in words, for a screen reader."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from cogs.art import facts
from cogs.art.namesakes import cut, needs_number, numbered, visible
from cogs.art.scene import (
    PodiumScene,
    RatingScene,
    ReplayScene,
    ResultScene,
    Scene,
    SeatedScene,
    Sitter,
    TableScene,
)
from cogs.words import phrase
from engine.rules import Trick, points

_LONGEST_TEXT = 1024  # Discord's limit
_LONGEST_NAME = 32
_LONGEST_NUMBERED_NAME = 28
_LONGEST_PARTNERS_NAME = 16  # each is said more often, and six must still fit
# Each is for the seat that led, then for one that followed.
_PLAYED = (phrase("{name}: led the {card}."), phrase("{name}: played the {card}."))
_WINNING = (
    phrase("{name}: led the {card}, winning."),
    phrase("{name}: played the {card}, winning."),
)
_TOOK = (
    phrase("{name}: led the {card}, took the trick."),
    phrase("{name}: played the {card}, took the trick."),
)
# By whether it was a sun. Each is for one seat, then for partners.
_MOON = {
    False: (phrase("{name} shot the moon."), phrase("{names} shot the moon.")),
    True: (phrase("{name} shot the sun."), phrase("{names} shot the sun.")),
}
_LAST_MOON = {
    False: (
        phrase("{name} shot the moon in the last deal."),
        phrase("{names} shot the moon in the last deal."),
    ),
    True: (
        phrase("{name} shot the sun in the last deal."),
        phrase("{names} shot the sun in the last deal."),
    ),
}


@lru_cache(maxsize=8)  # a message gives it for its gallery, and then for its file
def describe(scene: Scene) -> str:
    """Return the alt text for a scene's picture."""
    match scene:
        case TableScene():
            sentences = _table(scene)
        case ResultScene():
            sentences = _result(scene)
        case RatingScene():
            sentences = _rating(scene)
        case ReplayScene():
            sentences = _replay(scene)
        case PodiumScene():
            sentences = _podium(scene)
    return " ".join(sentences)[:_LONGEST_TEXT]


def _table(scene: TableScene) -> Iterator[str]:
    game, say = scene.game, scene.say
    if shooters := facts.moon_shooters(game):
        yield _moon(scene, shooters, *_MOON[game.was_sun])
    for heading in (facts.deal_heading, facts.trick_heading, facts.pass_heading):
        yield f"{heading(game, say)}."
    yield say("Hearts are broken.") if game.hearts_broken else say("Hearts are not broken.")
    if game.stock_size:
        yield say.plural("{n} card in the stock.", "{n} cards in the stock.", game.stock_size)
    trick = facts.shown_trick(game)
    if trick and trick.is_complete:
        yield say("The last trick is on the table.")
    yield from _seats(scene, trick)
    for side in facts.sides(game) if game.rules.partners else ():
        yield say(
            "Partners {names}: {points} this deal, total {total}.",
            names=_side_names(scene, side),
            points=say.number(game.points[side[0]]),
            total=say.number(game.totals[side[0]]),
        )


def _seats(scene: TableScene, trick: Trick | None) -> Iterator[str]:
    game, say = scene.game, scene.say
    for turn in range(game.players):
        seat = ((trick.leader if trick else 0) + turn) % game.players
        name = _label(scene, seat)
        if trick and turn < len(trick.cards):
            yield _play(scene, trick, turn)
        elif seat in game.to_pass:
            yield say("{name}: still choosing.", name=name)
        elif game.to_pass:
            yield say("{name}: has passed.", name=name)
        elif seat != game.to_play:
            yield say("{name}: yet to play.", name=name)
        if seat == game.to_play:
            yield say("{name}: to play.", name=name)
        if not game.rules.partners:
            taken, total = say.number(game.points[seat]), say.number(game.totals[seat])
            yield say("{points} this deal, total {total}.", points=taken, total=total)


def _moon(scene: SeatedScene, shooters: tuple[int, ...], one: str, two: str) -> str:
    names = _side_names(scene, shooters)
    return scene.say(one, name=names) if len(shooters) == 1 else scene.say(two, names=names)


def _partners(scene: SeatedScene) -> Iterator[str]:
    for side in facts.sides(scene.game) if scene.game.rules.partners else ():
        yield scene.say("{names} are partners.", names=_side_names(scene, side))


def _play(scene: SeatedScene, trick: Trick, turn: int) -> str:
    seat, card = trick.plays[turn]
    led, followed = _PLAYED if seat != trick.winner else _TOOK if trick.is_complete else _WINNING
    return scene.say(followed if turn else led, name=_label(scene, seat), card=scene.say.card(card))


def _result(scene: ResultScene) -> Iterator[str]:
    say, game, results = scene.say, scene.game, scene.game.results
    yield say.plural("Game over after {n} deal.", "Game over after {n} deals.", len(results))
    yield from _partners(scene)
    if shooters := game.shooters(results[-1]):
        yield _moon(scene, shooters, *_LAST_MOON[game.was_sun])
    for seat in facts.finishing_order(game, scene.places):
        name, total, place = _label(scene, seat), game.totals[seat], scene.places[seat]
        if place > 1:
            yield say.plural(
                "{name} takes place {place} with {n} point.",
                "{name} takes place {place} with {n} points.",
                total,
                name=name,
                place=say.number(place),
            )
        elif scene.places.count(1) > 1:
            yield say.plural(
                "{name} shares the win with {n} point.",
                "{name} shares the win with {n} points.",
                total,
                name=name,
            )
        else:
            yield say.plural(
                "{name} wins with {n} point.", "{name} wins with {n} points.", total, name=name
            )
        if moons := sum(seat in game.shooters(result) for result in results):
            yield say.plural("They shot {n} moon.", "They shot {n} moons.", moons)


def _rating(scene: RatingScene) -> Iterator[str]:
    say, ratings = scene.say, scene.ratings
    yield say.plural(
        "Rating of {name} over {n} rated game.",
        "Rating of {name} over {n} rated games.",
        len(ratings) - 1,
        name=_name(scene.sitter),
    )
    first, now, best, lowest = map(
        say.number, (ratings[0], ratings[-1], max(ratings), min(ratings))
    )
    yield say("It began at {first} and is now {now}.", first=first, now=now)
    yield say("Best {best}, lowest {lowest}.", best=best, lowest=lowest)


def _podium(scene: PodiumScene) -> Iterator[str]:
    yield f"{scene.caption}."
    for place, sitter in zip(scene.places, scene.sitters, strict=True):
        yield scene.say("{place}: {name}.", place=scene.say.ordinal(place), name=_name(sitter))


def _replay(scene: ReplayScene) -> Iterator[str]:
    """Tell what is marked. Whole hands would not fit, and the message's text lists them."""
    game, say = scene.game, scene.say
    yield say("Replay, with all hands shown.")
    yield f"{scene.deal_name or facts.deal_heading(game, say)}."
    yield f"{facts.step_heading(game, say)}."
    yield from _partners(scene)
    if game.to_pass:
        for seat, given in enumerate(scene.passes):
            cards = say.listing(map(say.card, given))
            yield say("{name}: passes the {cards}.", name=_label(scene, seat), cards=cards)
    elif game.tricks:
        trick = game.tricks[-1]
        for turn, (seat, _) in enumerate(trick.plays):
            yield _play(scene, trick, turn)
            yield say("{points} this deal.", points=say.number(game.points[seat]))
        cost = points(trick.cards, game.rules)
        yield say.plural("The trick held {n} point.", "The trick held {n} points.", cost)


def _label(scene: SeatedScene, seat: int) -> str:
    sitter, name = scene.sitters[seat], _seat_name(scene, seat)
    if sitter.is_away:
        return scene.say("{name} (away)", name=name)
    return scene.say("{name} (computer)", name=name) if sitter.is_computer else name


def _side_names(scene: SeatedScene, side: tuple[int, ...]) -> str:
    return scene.say.listing(_seat_name(scene, seat) for seat in side)


def _seat_name(scene: SeatedScene, seat: int) -> str:
    others = [_name(sitter) for sitter in scene.sitters]
    name = others.pop(seat)
    if scene.game.rules.partners:
        name = cut(name, _LONGEST_PARTNERS_NAME)
    if scene.sitters[seat].is_numbered or needs_number(name, others):
        return numbered(cut(name, _LONGEST_NUMBERED_NAME), seat)
    return name


@lru_cache(maxsize=4096)
def _name(sitter: Sitter) -> str:
    """Keep a name in its own script, which a screen reader can say though the font cannot."""
    plain = unicodedata.normalize("NFKC", sitter.name)
    kept = "".join(filter(str.isprintable, visible(plain)))
    name = kept if any(map(str.isalnum, kept)) else sitter.fallback_name
    return name[:_LONGEST_NAME]
