"""A challenge's one public message, and its other words to people who are not playing it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cogs.art import Sitter
from cogs.art.scene import PodiumScene
from cogs.features.challenge.screens import buttons, lines
from cogs.ui import removals
from cogs.ui.buttons import message_url
from cogs.ui.markup import dotted, medal, mention, numeral, relative_time
from cogs.ui.message import (
    Accent,
    Component,
    Message,
    Style,
    box,
    gallery,
    link,
    row,
    rows,
    text,
    user_select,
)
from cogs.ui.names import anonymous, known_as, listed_names, plain
from cogs.ui.setup import options
from cogs.words import Words
from engine.challenges.challenge import USUAL_DAYS, USUAL_DEALS, Challenge, Entrant, Outcome
from engine.rules import PASS_SIZE, Direction
from engine.rules.deck import tricks_per_deal
from engine.rules.passing import pass_direction
from engine.tables.news import Topic
from engine.tables.place import Place
from engine.tables.setup import USUAL_PLAYERS

_SECONDS_A_CARD = 5
_FEW_DEALS = 4
_MOST_LISTED = 10  # in `/hearts games`


def public(say: Words, challenge: Challenge, *, with_picture: bool) -> Message:
    if challenge.outcome:
        return _ending(say, challenge, challenge.outcome, with_picture)
    heading = say("## ⚔️ Hearts duel") if challenge.is_duel else say("## ⚔️ Hearts challenge")
    about = [say("It has closed, and the results are on their way.")]
    words = text(
        heading,
        *(_about(say, challenge) if challenge.takes_plays else about),
        lines.new_opponents(say, challenge),
        say.plural("### {n} entrant", "### {n} entrants", challenge.entrants)
        if challenge.entrants
        else say("### Be the first to play"),
        *lines.progress(say, challenge, challenge.leaders),
        lines.and_more(say, challenge.entrants - len(challenge.leaders)),
        *(_small_print(say, challenge) if challenge.takes_plays else ()),
    )
    play = buttons.ENTER(challenge, say("Play"), style=Style.GREEN)
    controls = row(play if challenge.takes_plays else None, buttons.results_button(say, challenge))
    return Message([box(Accent.FELT, words), controls])


def without_names(say: Words, challenge: Challenge) -> Challenge:
    numbered = (
        it._replace(name=anonymous(say, at), username="", has_namesake=False)
        for at, it in enumerate(challenge.leaders)
    )
    return replace(challenge, leaders=tuple(numbered))


def minutes(challenge: Challenge) -> int:
    """Count a tap for each card, four for a pass, and one to go on."""
    players, rules = challenge.setup.capacity, challenge.setup.rules
    ways = (pass_direction(deal, players, rules) for deal in range(1, challenge.deals + 1))
    passes = sum(way is not Direction.HOLD for way in ways)
    taps = challenge.deals * (tricks_per_deal(players, rules) + 1) + passes * (PASS_SIZE + 1)
    return math.ceil(taps * _SECONDS_A_CARD / 60)


def invitation(say: Words, challenge: Challenge, opener: str, guest_id: int) -> Message:
    words = say(
        "{who}, **{name}** has challenged you to a duel of Hearts: the same cards for you both, "
        "played whenever you like.",
        who=mention(guest_id),
        name=plain(opener),
    )
    play = buttons.PLAY(challenge, say("Play"), style=Style.GREEN)
    return Message([row(play)], content=words, pings=(guest_id,))


def already_open(say: Words, challenge: Challenge) -> Message:
    play = buttons.PLAY(challenge, say("Play"), style=Style.GREEN)
    return Message([text(say("The next one is already open.")), row(play)])


def opening(say: Words, listed: Sequence[Component]) -> Message:
    """Offer a new challenge, below those that are open."""
    words = text(
        say("### Open a new challenge"),
        say(
            "Everyone gets the same cards, and has {days} days to play them in private. It is "
            "posted in this channel.",
            days=USUAL_DAYS,
        ),
    )
    lengths = (
        buttons.OPEN(say.plural("Open with {n} deal", "Open with {n} deals", it), it)
        for it in (USUAL_DEALS, _FEW_DEALS)
    )
    duel = user_select(buttons.DUEL.id(USUAL_DEALS), say("Or duel one person"))
    return Message([*listed, box(Accent.FELT, words), row(*lengths), duel])


def news(say: Words, topic: Topic, challenge: Challenge, message_id: int | None) -> Message:
    if topic is Topic.REMINDER:
        words = say(
            "⏳ You have deals left in a Hearts challenge, which closes {when}. A deal that you do "
            "not finish scores nothing.",
            when=relative_time(challenge.closes_at),
        )
    elif challenge.is_cut_short:
        words = say("🏁 A Hearts challenge in which you had deals left was closed early.")
        words += removals.signed(say, challenge.closed_by)
    else:
        words = say("🏁 You have both finished your Hearts duel, and the result is in.")
    # An ending replaces the message.
    url = message_url(challenge.place, message_id if challenge.takes_plays else None)
    return Message([row(link(say("Go to the challenge"), url))], content=words)


def listing(
    say: Words,
    found: Sequence[tuple[Challenge, int | None]],
    message_ids: Mapping[int, int | None],
    here: Place,
) -> list[Component]:
    """List open challenges with the reader's deals finished, for `/hearts games`."""
    if not found:
        return []
    ordered = sorted(found, key=lambda it: (it[1] == it[0].deals, it[1] is None))[:_MOST_LISTED]
    listed, controls = [], []
    for number, (challenge, finished) in enumerate(ordered, start=1):
        url = message_url(challenge.place, message_ids.get(challenge.id))
        mark = f"{numeral(number)} " * (len(ordered) > 1)
        listed.append(
            dotted(
                f"{mark}[{lines.name_of(say, challenge)}]({url})",
                lines.deals_done(say, finished or 0, challenge.deals),
                say("closes {when}", when=relative_time(challenge.closes_at)),
            )
        )
        if challenge.place.id == here.id and finished != challenge.deals:
            label = say("Play {n}", n=number) if mark else say("Play")
            controls.append(buttons.PLAY(challenge, label, style=Style.GREEN))
    more = lines.and_more(say, len(found) - len(ordered))
    return [box(Accent.FELT, text(say("### Challenges"), *listed, more)), *rows(controls, 4)]


def _about(say: Words, challenge: Challenge) -> Iterator[str]:
    yield say.plural(
        "Everyone gets the same **{n} deal**, and plays it in private against the same computers. "
        "Take fewer points than the others did with your cards.",
        "Everyone gets the same **{n} deals**, and plays them in private against the same "
        "computers. Take fewer points than the others did with your cards.",
        challenge.deals,
    )
    yield say.plural(
        "⏱️ About **{n} minute** at {seconds} seconds a tap. Stop at any card, and carry on later.",
        "⏱️ About **{n} minutes** at {seconds} seconds a tap. Stop at any card, and carry on later.",
        minutes(challenge),
        seconds=_SECONDS_A_CARD,
    )
    when = relative_time(challenge.closes_at)
    if challenge.is_duel and sum(it.user_id > 0 for it in challenge.leaders) < 2:
        yield say("🏁 One of its two players has gone. It closes {when} at the latest.", when=when)
    elif challenge.is_duel:
        yield say("🏁 It closes {when}, or as soon as both have finished.", when=when)
    else:
        yield say("🏁 It closes {when}.", when=when)
    if (players := challenge.setup.capacity) != USUAL_PLAYERS:
        yield say("Each deal has {n} players.", n=players)
    yield from options.explanations(say, challenge.setup.rules)


def _small_print(say: Words, challenge: Challenge) -> Iterator[str | None]:
    yield say("-# One try each, unrated. Whoever has finished a deal can see how others played it.")
    if challenge.place.needs_tokens:
        yield say("-# I can send no reminder here. After the close, a tap brings the results.")
    if challenge.opener_id:
        yield say("-# Opened by {who}", who=mention(challenge.opener_id))


def _ending(say: Words, challenge: Challenge, outcome: Outcome, with_picture: bool) -> Message:
    heading = say("## 🏁 Challenge over")
    again = buttons.AGAIN(challenge, say("Again"), style=Style.GREEN)
    closer = challenge.closed_by and say(
        "-# Closed early by {who}", who=mention(challenge.closed_by)
    )
    if not (placed := [it for it in challenge.leaders if it.place]):
        words = text(heading, say("Nobody finished a deal."), closer or None)
        return Message([box(Accent.QUIET, words), row(again)])
    names = listed_names(say, placed)
    scene = _podium(say, challenge, placed[:3]) if with_picture else None
    par = outcome.par_share
    details = text(
        *(_line(say, challenge, it, names[it.user_id]) for it in placed),
        lines.and_more(say, challenge.entrants - len(placed))
        if placed == [*challenge.leaders]
        else None,
        None if par is None else dotted(lines.par_name(say), say.percent(par)),
        _decider(say, outcome, [*(names[it.user_id] for it in placed), lines.par_name(say)]),
        say(
            "-# A result is the share of the others beaten, deal by deal. Par is a computer that "
            "played the same cards."
        ),
        _why_no_win(say, challenge, outcome),
        lines.new_opponents(say, challenge),
        closer or None,
    )
    first = [names[it.user_id] for it in placed if it.place == 1]
    if len(first) > 1:
        verdict = say("**The top place is shared.**")
    elif len(placed) == 1:
        verdict = say("**Only {name} finished a deal.**", name=first[0])
    elif outcome.counts_a_win:
        verdict = "🏆 **" + say("{name} wins!", name=first[0]) + "**"
    else:
        verdict = say("**{name} comes first.**", name=first[0])
    body = box(Accent.GOLD, text(heading, verdict), gallery(scene), details)
    results = buttons.results_button(say, challenge, Style.BLUE)
    return Message([body, row(results, again)], picture=scene)


def _podium(say: Words, challenge: Challenge, best: Sequence[Entrant]) -> PodiumScene:
    former = say("Former player")
    people = (
        Sitter(
            known_as(say, it.name, it.username) if it.user_id > 0 else former, it.username or former
        )
        for it in best
    )
    caption = say.plural("A challenge of {n} deal", "A challenge of {n} deals", challenge.deals)
    places = tuple(it.place or 0 for it in best)
    return PodiumScene(tuple(people), places, say("First place"), caption, say)


def _line(say: Words, challenge: Challenge, entrant: Entrant, name: str) -> str:
    is_short = entrant.finished < challenge.deals
    return dotted(
        f"{medal(entrant.place or 0)} {name}",
        f"**{say.percent(entrant.share or 0)}**",
        lines.deals_done(say, entrant.finished, challenge.deals) if is_short else None,
    )


def _decider(say: Words, outcome: Outcome, names: Sequence[str]) -> str | None:
    if outcome.deciding_deal is None:
        return None
    first, second = map(say.number, outcome.deciding_scores)
    return say(
        "**Deciding deal:** {deal}, where {name} scored {score} and {other} {others}.",
        deal=outcome.deciding_deal,
        name=names[0],
        score=first,
        other=names[1],
        others=second,
    )


def _why_no_win(say: Words, challenge: Challenge, outcome: Outcome) -> str | None:
    if outcome.counts_a_win:
        return None
    if outcome.is_led_by_remover:
        return say("-# No win is recorded, as the leader removed an opponent.")
    if challenge.is_cut_short:
        return say("-# No win is recorded, as it was closed on someone who had deals left.")
    if sum(it.place == 1 and it.finished == challenge.deals for it in challenge.leaders) > 1:
        return say("-# No win is recorded for a draw.")
    return say("-# No win is recorded: that takes two people who finished every deal.")
