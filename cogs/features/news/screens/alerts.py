"""Messages that seek a player out: the DM with a hand, the DM for a slow turn, and the nudge."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.features.play.screens import hand, panel
from cogs.features.play.screens.scores import SCORES
from cogs.ui.buttons import HAND, message_url
from cogs.ui.faces import Faces, text_faces
from cogs.ui.markup import dotted, mention, relative_time, small
from cogs.ui.message import Component, Message, Style, link, row, rows
from cogs.ui.names import plain
from cogs.words import Words
from engine.tables import PlayerView, Presence, Speed, Stage, TableView

_LONGEST_CONTENT = 2000
_MOST_ROWS = _ROW_WIDTH = 5


class Origin(NamedTuple):
    """Where the table of a DM is."""

    server: str
    board_id: int | None


def hand_dm(
    say: Words, view: PlayerView, faces: Faces, origin: Origin, notes: Sequence[str] = ()
) -> Message:
    heading = [
        dotted(say("**Hearts**"), _place(say, view.table, origin.server)),
        say("-# This message changes only when you tap it."),
    ]
    message = panel.panel(
        say, view, faces, [*heading, *notes], extra=_table_link(say, view.table, origin)
    )
    return message._replace(is_silent=True)


def turn_dm(
    say: Words,
    view: PlayerView,
    faces: Faces,
    origin: Origin,
    notes: Sequence[str] = (),
    headline: str | None = None,
) -> Message:
    """Build a DM of a turn or of news, in plain text, whose first line is the notification."""
    table, cards = view.table, view.cards
    title = say("**Your turn in Hearts**") if view.is_awaited else say("**Hearts**")
    lines: list[str | None] = [headline, dotted(title, _place(say, table, origin.server)), *notes]
    plain_faces = text_faces(say, is_spoken=view.preferences.screen_reader)
    # A time-out has a headline of its own.
    lines += panel.describe(
        say, view._replace(missed_last_turn=False) if headline else view, plain_faces
    )
    card_rows: list[Component] = []
    if cards and table.stage is Stage.PLAYING:
        lines.append(say("Your hand: {cards}", cards=plain_faces.inline(*cards.hand)))
        by_card = hand.card_buttons(view, cards, faces)
        offered = cards.hand if cards.must_pass else cards.legal
        moves = [by_card[card] for card in offered if view.is_awaited]
        confirm = hand.pass_button(say, view, cards)
        card_rows = rows([*moves, confirm] if confirm else moves)
        is_present = table.occupants[view.seat].presence is Presence.PRESENT
        if is_present and table.setup.speed is Speed.SLOW and not view.is_awaited:
            lines.append(small(say("A new DM will come on your turn.")))
    scores = [SCORES(table, say("Scores"))] * (table.stage in (Stage.PLAYING, Stage.FINISHED))
    # The cards may need every other row, so the least useful button gives way.
    buttons = [panel.refresh_button(say, view), *panel.actions(say, view), *scores]
    room = (_MOST_ROWS - len(card_rows)) * _ROW_WIDTH - 1
    controls = rows([*buttons[:room], _table_link(say, table, origin)])
    shown = list(filter(None, lines))
    if len("\n".join(shown)) > _LONGEST_CONTENT:  # six long names, each escaped at every letter
        shown = [line for line in shown if not line.startswith("-# ")]
    return Message([*card_rows, *controls], content="\n".join(shown))


def nudge(say: Words, table: TableView, user_id: int) -> Message:
    who = mention(user_id)
    if table.game and table.game.to_pass:
        words = say("{who}, it is your turn in Hearts: pick three cards to pass.", who=who)
    else:
        words = say("{who}, it is your turn in Hearts: play a card.", who=who)
    if table.deadline:
        when = relative_time(table.deadline)
        words += " " + say("Time is up {when}, when a computer moves for you.", when=when)
    my_hand = HAND(table, say("My hand"), style=Style.BLUE)
    return Message([row(my_hand)], content=words, pings=(user_id,))


def _place(say: Words, table: TableView, server: str) -> str:
    where = {"table": table.id, "channel": f"<#{table.place.channel_id}>"}
    if not table.place.venue.is_server:
        return say("table {table}, in a group chat", table=table.id)
    if server:
        return say("table {table}, {channel} in {server}", server=plain(server), **where)
    return say("table {table}, {channel}", **where)


def _table_link(say: Words, table: TableView, origin: Origin) -> Component:
    return link(say("Go to the table"), message_url(table.place, origin.board_id))
