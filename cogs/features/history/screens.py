"""A page of finished games, or of one challenge's deals."""

from collections.abc import Callable
from functools import partial

from cogs.features.challenge.screens import buttons as challenge_buttons
from cogs.features.challenge.screens import lines
from cogs.features.coach.screens.review import REVIEW
from cogs.features.replay.screens import REPLAY
from cogs.ui.actions import Button, ChallengeButton
from cogs.ui.buttons import NEW_GAME, paging
from cogs.ui.markup import dotted, relative_time, small
from cogs.ui.message import Accent, Message, Style, box, row, text
from cogs.words import Words
from engine.challenges.challenge import Challenge
from engine.store.standings.history import Page, Played

HISTORY = Button[str, int]("history")  # the control's name, and the page
DEALS = ChallengeButton[str, int]("c-deals")  # the same


def history(say: Words, found: Page) -> Message:
    if not found.played:
        nothing = text(say("You have not finished a game here yet."))
        return Message([nothing, row(NEW_GAME(say("New game"), style=Style.GREEN))])
    return _page(say, say("### Your finished games"), found, HISTORY.id)


def deals(say: Words, challenge: Challenge, found: Page) -> Message:
    if not found.played:
        return Message([text(say("I have no finished deal of yours in that challenge."))])
    return _page(say, say("### Your deals in that challenge"), found, partial(DEALS.id, challenge))


def _page(say: Words, title: str, found: Page, to_page: Callable[[str, int], str]) -> Message:
    parts = [text(title)]
    for it in found.played:
        controls = row(REPLAY(it, say("Replay"), 1, 0), REVIEW(it, say("Review")))
        if it.kind == "challenge":
            listed = DEALS(it, say("Replay or review a deal"), "open", 0)
            controls = row(listed, challenge_buttons.results_button(say, it))
        parts += [text(dotted(*_facts(say, it)), small(_when(say, it))), controls]
    return Message([box(Accent.FELT, *parts), *paging(say, found.page, found.pages, to_page)])


def _facts(say: Words, played: Played) -> tuple[str | None, ...]:
    name = {
        "game": say("With people") if played.with_people else say("Against computers"),
        "daily": say("Daily deal"),
        "challenge": say("Challenge"),
        "deal": say("Deal {n}", n=played.deals),
    }[played.kind]
    place = None
    if played.place and not played.undos:
        place = say("{place} of {people}", place=say.ordinal(played.place), people=played.players)
    is_unfinished = played.deals < played.out_of
    done = lines.deals_done(say, played.deals, played.out_of) if is_unfinished else None
    return f"**{name}**", place, done, lines.points(say, played.points)


def _when(say: Words, played: Played) -> str:
    return dotted(relative_time(played.finished_at), say("Undo used") if played.undos else None)
