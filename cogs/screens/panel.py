"""The panel: one player's private message, with all they need to play."""

from collections.abc import Sequence
from itertools import groupby

from cogs.screens import custom_id, ending, hand, position
from cogs.screens.board import after_game_buttons, table_button
from cogs.screens.custom_id import Action
from cogs.screens.faces import Faces
from cogs.screens.markup import dotted, small
from cogs.screens.message import Accent, Component, Message, Style, box, button, row, rows, text
from cogs.screens.names import seat_names
from cogs.words import Words
from engine.rules import SeatView
from engine.tables import PlayerView, Presence, Stage

_CARDS_ACROSS_A_PHONE = 4
_MOST_CONTROLS = 4  # a row holds five, and a DM adds a link


def panel(
    say: Words,
    view: PlayerView,
    faces: Faces,
    notes: Sequence[str] = (),
    extra: Component | None = None,
) -> Message:
    """Build a panel. `notes` go above the position, and `extra` is one more button."""
    table, cards = view.table, view.cards
    lines = [*notes, *describe(say, view, faces)]
    hand_rows: list[Component] = []
    if cards and table.stage is Stage.PLAYING:
        buttons = hand.card_buttons(view, cards, faces)
        for _, suit in groupby(cards.hand, key=lambda card: card.suit):
            hand_rows += rows([buttons[card] for card in suit], _CARDS_ACROSS_A_PHONE)
        if confirm := hand.pass_button(say, view, cards):
            hand_rows.append(row(confirm))
    accent = Accent.YOUR_TURN if view.is_awaited else Accent.QUIET
    accent = Accent.GOLD if table.placings else accent
    return Message([box(accent, text(*lines)), *hand_rows, row(*controls(say, view), extra)])


def describe(say: Words, view: PlayerView, faces: Faces) -> list[str | None]:
    """Put a player's position into lines."""
    table, cards = view.table, view.cards
    names = seat_names(say, table, you=view.seat)
    if cards is None:
        if table.stage is not Stage.LOBBY:
            return [say("This lobby has closed. Type `/hearts start` for a new one.")]
        return [
            say("**{names} are seated.**", names=say.listing(names)),
            say("Your hand will appear here after the deal."),
            ending.vote(say, table, names),
        ]
    if table.stage is not Stage.PLAYING:
        title = dotted(say("Daily deal"), table.day) if table.day else say("Game over")
        return [f"### {title}", *position.outcome(say, table, cards.public, view.seat)]
    return _in_play(say, view, cards, names, faces)


def controls(say: Words, view: PlayerView) -> list[Component]:
    table = view.table
    refresh = table_button(table, say("Refresh"), Action.REFRESH)
    if not table.stage.is_open:
        return [*_daily_buttons(say, view), *after_game_buttons(say, table), refresh]
    if table.occupants[view.seat].presence is not Presence.PRESENT:
        return [table_button(table, say("I'm back"), Action.RETURN, Style.GREEN), refresh]
    if table.stage is Stage.LOBBY:
        deal = table_button(
            table, say("Deal"), Action.DEAL, Style.GREY if view.seat else Style.GREEN
        )
        found = [deal, table_button(table, say("Leave"), Action.LEAVE), refresh]
    else:
        found = [refresh, table_button(table, say("Scores"), Action.SCORES)]
    if table.has_hints:
        hint = custom_id.at_table(Action.HINT, table)
        found.append(button(say("Hint"), hint, enabled=view.is_awaited))
    found += ending.vote_buttons(say, view)
    if len(found) > _MOST_CONTROLS:
        del found[1]  # Scores, or a lobby's Leave, can wait for the answer
    return found


def scores(say: Words, view: PlayerView) -> str:
    """Return the note that the Scores button puts on a panel."""
    game = view.table.game
    sheet = game and position.score_sheet(say, view.table, game)
    return sheet or say("No deal has been scored yet.")


def _in_play(
    say: Words, view: PlayerView, cards: SeatView, names: Sequence[str], faces: Faces
) -> list[str | None]:
    table, game = view.table, cards.public
    was_covered = view.missed_last_turn and table.occupants[view.seat].presence is Presence.PRESENT
    return [
        small(position.headline(say, table, game)),
        *position.trick_lines(say, game, names, faces),
        hand.news(say, view, cards, names, faces),
        say("⏰ Your time ran out, so a computer made your last move.") if was_covered else None,
        ending.vote(say, table, names),
        hand.prompt(say, view, cards, names),
        small(
            say("Lowest score wins: hearts and the queen of spades cost points.")
            if game.to_pass and not game.results
            else position.tally(say, game, names, first=view.seat)
        ),
    ]


def _daily_buttons(say: Words, view: PlayerView) -> list[Component]:
    table = view.table
    if not (table.day and table.placings):
        return []
    return [
        table_button(table, say("Share"), Action.SHARE, Style.GREEN),
        button(say("Standings"), custom_id.write(Action.DAILY, table.day), Style.BLUE),
    ]
