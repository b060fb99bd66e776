"""Messages that seek a player out: the DM with a hand, the DM for a slow turn, and the nudge."""

from collections.abc import Sequence

from cogs.screens import hand, panel
from cogs.screens.board import table_button
from cogs.screens.custom_id import Action
from cogs.screens.faces import TEXT_FACES, Faces, labels, text_style
from cogs.screens.message import Component, Message, Style, link, row, rows
from cogs.screens.names import plain
from cogs.screens.words import relative_time, small
from engine.tables import PlayerView, Stage, TableView

DMS_CLOSED = (
    "📪 I cannot DM you, so your hand will be here only. That is all you need to play. "
    "To get DMs, allow them in this server's Privacy Settings, then type `/hearts preferences` "
    "and tap **DMs: try again**."
)
_LONGEST_CONTENT = 2000
_STILL = "This message changes only when you tap it."


def hand_dm(view: PlayerView, faces: Faces, server: str, notes: Sequence[str] = ()) -> Message:
    heading = [f"**Hearts** · {_place(view.table, server)}", f"-# {_STILL}"]
    message = panel.panel(view, faces, [*heading, *notes], extra=_table_link(view.table))
    return message._replace(is_silent=True)


def turn_dm(view: PlayerView, faces: Faces, server: str, notes: Sequence[str] = ()) -> Message:
    """Build a slow game's DM. It is plain text, since its first line is the notification."""
    table, cards = view.table, view.cards
    title = "Your turn in Hearts" if view.is_awaited else "Hearts"
    lines: list[str | None] = [f"**{title}** · {_place(table, server)}", *map(text_style, notes)]
    lines += panel.describe(view, TEXT_FACES)
    card_rows: list[Component] = []
    if cards and table.stage is Stage.PLAYING:
        lines.append(f"Your hand: {labels(cards.hand)}")
        buttons = hand.card_buttons(view, cards, faces)
        offered = cards.hand if cards.must_pass else cards.legal
        moves = [buttons[card] for card in offered if view.is_awaited]
        confirm = hand.pass_button(view, cards)
        card_rows = rows([*moves, confirm] if confirm else moves)
        lines.append(None if view.is_awaited else small("A new DM will come on your turn."))
    controls = row(*panel.controls(view), _table_link(table))
    shown = list(filter(None, lines))
    if len("\n".join(shown)) > _LONGEST_CONTENT:  # six long names, each escaped at every letter
        shown = [line for line in shown if not line.startswith("-# ")]
    return Message([*card_rows, controls], content="\n".join(shown))


def nudge(table: TableView, user_id: int) -> Message:
    due = "pick three cards to pass" if table.game and table.game.to_pass else "play a card"
    clock = ""
    if table.deadline:
        clock = f" Time is up {relative_time(table.deadline)}, when a computer moves for you."
    return Message(
        [row(table_button(table, "My hand", Action.HAND, Style.BLUE))],
        content=f"<@{user_id}>, it is your turn in Hearts: {due}.{clock}",
        pings=user_id,
    )


def _place(table: TableView, server: str) -> str:
    where = f"<#{table.channel_id}>" + (f" in {plain(server)}" if server else "")
    return f"table {table.id}, {where}"


def _table_link(table: TableView) -> Component:
    path = "/".join(map(str, filter(None, (table.guild_id, table.channel_id, table.board_id))))
    return link("Go to the table", f"https://discord.com/channels/{path}")
