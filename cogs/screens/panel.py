"""The panel: one player's private message, with all they need to play."""

from collections.abc import Sequence
from itertools import groupby

from cogs.screens import custom_id, ending, hand, position
from cogs.screens.board import after_game_buttons, table_button
from cogs.screens.custom_id import Action
from cogs.screens.faces import Faces, text_style
from cogs.screens.message import Accent, Component, Message, Style, box, button, row, rows, text
from cogs.screens.names import seat_names
from cogs.screens.words import listing, small
from engine.rules import SeatView
from engine.tables import PlayerView, Presence, Stage

LEFT_LOBBY = "You have left the table."
_CARDS_ACROSS_A_PHONE = 4
_MOST_CONTROLS = 4  # a row holds five, and a DM adds a link
_FIRST_PASS_TIP = "Lowest score wins: hearts and the queen of spades cost points."


def panel(
    view: PlayerView, faces: Faces, notes: Sequence[str] = (), extra: Component | None = None
) -> Message:
    """Build a panel. `notes` go above the position, and `extra` is one more button."""
    table, cards = view.table, view.cards
    lines = [*map(text_style, notes), *describe(view, faces)]
    hand_rows: list[Component] = []
    if cards and table.stage is Stage.PLAYING:
        buttons = hand.card_buttons(view, cards, faces)
        for _, suit in groupby(cards.hand, key=lambda card: card.suit):
            hand_rows += rows([buttons[card] for card in suit], _CARDS_ACROSS_A_PHONE)
        if confirm := hand.pass_button(view, cards):
            hand_rows.append(row(confirm))
    accent = Accent.YOUR_TURN if view.is_awaited else Accent.QUIET
    accent = Accent.GOLD if table.placings else accent
    return Message([box(accent, text(*lines)), *hand_rows, row(*controls(view), extra)])


def describe(view: PlayerView, faces: Faces) -> list[str | None]:
    """Put a player's position into lines."""
    table, cards = view.table, view.cards
    names = seat_names(table, you=view.seat)
    if cards is None:
        if table.stage is not Stage.LOBBY:
            return ["This lobby has closed. Type `/hearts start` for a new one."]
        return [
            f"**{listing(names)} are seated.**",
            "Your hand will appear here after the deal.",
            ending.vote(table, names),
        ]
    if table.stage is not Stage.PLAYING:
        title = f"Daily deal · {table.day}" if table.day else "Game over"
        return [f"### {title}", *position.outcome(table, cards.public, names)]
    return _in_play(view, cards, names, faces)


def controls(view: PlayerView) -> list[Component]:
    table = view.table
    own = table.occupants[view.seat]
    refresh = table_button(table, "Refresh", Action.REFRESH)
    if not table.stage.is_open:
        return [*_daily_buttons(view), *after_game_buttons(table), refresh]
    if own.presence is not Presence.PRESENT:
        return [table_button(table, "I'm back", Action.RETURN, Style.GREEN), refresh]
    if table.stage is Stage.LOBBY:
        deal = table_button(table, "Deal", Action.DEAL, Style.GREY if view.seat else Style.GREEN)
        found = [deal, table_button(table, "Leave", Action.LEAVE), refresh]
    else:
        found = [refresh, table_button(table, "Scores", Action.SCORES)]
    if table.has_hints:
        found.append(
            button("Hint", custom_id.at_table(Action.HINT, table), enabled=view.is_awaited)
        )
    found += ending.vote_buttons(view)
    if len(found) > _MOST_CONTROLS:
        del found[1]  # Scores, or a lobby's Leave, can wait for the answer
    return found


def scores(view: PlayerView) -> str:
    """Return the note that the Scores button puts on a panel."""
    game = view.table.game
    return (game and position.score_sheet(view.table, game)) or "No deal has been scored yet."


def _in_play(
    view: PlayerView, cards: SeatView, names: Sequence[str], faces: Faces
) -> list[str | None]:
    table, game = view.table, cards.public
    was_covered = view.missed_last_turn and table.occupants[view.seat].presence is Presence.PRESENT
    return [
        small(position.headline(table, game)),
        *position.trick_lines(game, names, faces),
        hand.news(view, cards, names, faces),
        "⏰ Your time ran out, so a computer made your last move." if was_covered else None,
        ending.vote(table, names),
        hand.prompt(view, cards, names),
        small(
            _FIRST_PASS_TIP
            if game.to_pass and not game.results
            else position.tally(game, names, first=view.seat)
        ),
    ]


def _daily_buttons(view: PlayerView) -> list[Component]:
    table = view.table
    if not (table.day and table.placings):
        return []
    return [
        table_button(table, "Share", Action.SHARE, Style.GREEN),
        button("Standings", custom_id.write(Action.DAILY, table.day), Style.BLUE),
    ]
