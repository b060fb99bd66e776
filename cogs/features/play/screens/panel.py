"""The panel: one player's private message, with all they need to play."""

from collections.abc import Iterator, Sequence

from cogs.features.account.screens import INSTANT
from cogs.features.coach.screens.review import HINT
from cogs.features.ending.screens import ending, pausing
from cogs.features.learn.screens.lesson import LEARN
from cogs.features.lobby.screens import DEAL, LEAVE, why_closed
from cogs.features.play.screens import hand, result
from cogs.features.play.screens.board import after_game_buttons
from cogs.features.play.screens.prompt import prompt
from cogs.features.play.screens.scores import SCORES
from cogs.ui import position, removals
from cogs.ui.actions import TableButton
from cogs.ui.buttons import RETURN, RULES
from cogs.ui.faces import Faces, SpokenFaces
from cogs.ui.kinds import screens_of
from cogs.ui.markup import dotted, relative_time, small
from cogs.ui.message import Accent, Component, Message, Style, box, button, row, rows, text
from cogs.ui.names import seat_names, tagged
from cogs.ui.setup import options
from cogs.words import Words
from engine.rules import SeatView
from engine.tables import PlayerView, Presence, Stage

REFRESH = TableButton[()]("refresh")
UNDO = TableButton[int, int]("undo")  # the undos so far, and the move
HURRY = TableButton[()]("hurry")

_WORDS_ACROSS_A_PHONE = 3


def panel(
    say: Words,
    view: PlayerView,
    faces: Faces,
    notes: Sequence[str] = (),
    extra: Component | None = None,
) -> Message:
    """Build a panel. `extra` is one more button.

    `notes` go at the top: chat is anchored at the bottom, so there they do not move the cards.
    """
    table, cards = view.table, view.cards
    lines = ["".join(f"{note}\n" for note in notes), *describe(say, view, faces)]
    teaching = None
    if cards and table.stage is Stage.PLAYING and table.kind.is_guided:
        teaching = box(Accent.GOLD, text(*screens_of(table).teaching(say, view, faces)))
    hand_rows = (
        hand.hand_rows(say, view, cards, faces) if cards and table.stage is Stage.PLAYING else []
    )
    accent = Accent.YOUR_TURN if view.is_awaited else Accent.QUIET
    accent = Accent.GOLD if result.winners(table) else accent
    doing, showing = actions(say, view), list(filter(None, [*_views(say, view), extra]))
    controls = [row(*it) for it in (doing, showing) if it]
    if not table.stage.is_open:
        controls = rows([*doing, *showing], _WORDS_ACROSS_A_PHONE)
    return Message(list(filter(None, [teaching, box(accent, text(*lines)), *hand_rows, *controls])))


def describe(say: Words, view: PlayerView, faces: Faces) -> list[str | None]:
    """Put a player's position into lines."""
    table, cards = view.table, view.cards
    names = seat_names(say, table, you=view.seat)
    if cards is None:
        if table.stage is not Stage.LOBBY:
            return [why_closed(say, table)]
        others = [name for seat, name in enumerate(names) if seat != view.seat]
        return [
            say("**You are seated** with {names}.", names=say.listing(others))
            if others
            else say("**You are seated.**"),
            say("Your hand will appear here after the deal."),
            ending.vote(say, table, names),
        ]
    if table.stage is Stage.PLAYING:
        return [*_news(say, view, names), *_position(say, view, cards, names, faces)]
    outcome = result.outcome(say, table, cards.public, faces, view.seat, view.since_tap)
    return [*screens_of(table).last_words(say, view, outcome)]


def actions(say: Words, view: PlayerView) -> list[Component]:
    """Build the buttons, other than cards, that do something."""
    table = view.table
    if not table.stage.is_open:
        return [*screens_of(table).last_buttons(say, table), *after_game_buttons(say, table)]
    if table.removals[view.seat]:
        return []
    if (presence := table.occupants[view.seat].presence) is not Presence.PRESENT:
        back = RETURN(table, say("I'm back"), style=Style.GREEN)
        return [back, *ending.vote_buttons(say, view)] if presence is Presence.AWAY else [back]
    found = []
    if table.stage is Stage.LOBBY:
        style = Style.GREY if view.seat else Style.GREEN
        found.append(DEAL(table, say("Deal"), style=style))
        found.append(LEAVE(table, say("Leave")))
    if table.kind.has_hints:
        hint = HINT.id(table)
        found.append(button(say("Hint"), hint, enabled=view.is_awaited))
    if view.offers_undo:
        undo = UNDO.id(table, table.undos, view.move_to_undo or 0)
        label = say.in_context("a move", "Undo")
        found.append(button(label, undo, enabled=view.move_to_undo is not None))
    if view.offers_hurry:
        is_waiting = not (view.is_awaited or table.is_hurried)
        found.append(button(say("Start a clock"), HURRY.id(table), enabled=is_waiting))
    if view.is_alone:
        is_instant = view.preferences.instant
        switch = INSTANT.id(table, not is_instant)
        found.append(button(say("Slow down") if is_instant else say("Speed up"), switch))
    return found + ending.vote_buttons(say, view) + pausing.buttons(say, view)


def refresh_button(say: Words, view: PlayerView) -> Component:
    return REFRESH(view.table, say("Refresh"))


def _views(say: Words, view: PlayerView) -> Iterator[Component]:
    """Build the buttons that only show something."""
    table = view.table
    yield refresh_button(say, view)
    if table.stage in (Stage.PLAYING, Stage.FINISHED):
        yield SCORES(table, say("Scores"))
    if table.stage.is_open:
        yield RULES(table, say("Rules"))
    if table.stage is Stage.LOBBY:
        yield button(say("Learn"), LEARN.id())


def _news(say: Words, view: PlayerView, names: Sequence[str]) -> Iterator[str | None]:
    table = view.table
    if removal := table.removals[view.seat]:
        yield removals.told(say, removal)
    if view.missed_last_turn and table.occupants[view.seat].presence is Presence.PRESENT:
        yield say("⏰ Your time ran out, so a computer made your last move.")
    if table.is_hurried and view.is_awaited:
        yield say("⏱️ A player who is waiting has started a clock.")
    elif table.is_hurried and table.deadline:
        yield say("⏱️ A computer makes this move {when}.", when=relative_time(table.deadline))
    yield ending.vote(say, table, names)
    yield pausing.news(say, table, names)


def _position(
    say: Words, view: PlayerView, cards: SeatView, names: Sequence[str], faces: Faces
) -> Iterator[str | None]:
    table, game = view.table, cards.public
    is_first_pass = game.to_pass and not game.results
    yield small(position.headline(say, table, game))
    undone = say("Undo used") if table.undos else None
    yield small(dotted(*options.variation_names(say, game.rules), undone))
    for partner in set(game.side(view.seat)) - {view.seat}:
        yield small(say("Your partner is {name}", name=names[partner]))
    is_guided = table.kind.is_guided  # whose terms come one at a time
    yield None if game.to_pass or is_guided else small(position.dangers(say, game, faces))
    if position.shows_last_deal(game) or view.since_tap:
        yield from position.last_deal(say, table, game, names, faces, view.seat, view.since_tap)
    for trick in game.tricks[-view.recent_tricks :]:
        title = say("Last trick") if trick is game.tricks[-1] else say("Earlier")
        yield from position.trick_lines(say, title, trick, game.rules, names, faces)
    yield from hand.new_cards(say, cards, names, faces)
    if not is_first_pass:
        present = (who.presence is Presence.PRESENT for who in table.occupants)
        marked = [
            name if is_here else f"{name} 💤" for name, is_here in zip(names, present, strict=True)
        ]
        if isinstance(faces, SpokenFaces):
            marked = [it.removesuffix("\u00a0🤖") for it in tagged(say, table, names)]
        yield from position.seat_lines(say, game, marked, faces, view.seat)
        if not isinstance(faces, SpokenFaces) and (not is_guided or any(game.points)):
            yield position.legend(say, game)
    elif not is_guided:
        yield small(say("Lowest score wins. These cost points:"))
        if game.rules.black_maria:
            yield small(say("every heart, and the top three spades"))
        else:
            yield small(say("every heart, and the queen of spades"))
    yield from prompt(say, view, cards, names, faces)
