"""The board: a table's public message, from lobby through play to result."""

from cogs.art import ResultScene, TableScene
from cogs.screens import custom_id, ending, options, position
from cogs.screens.custom_id import Action
from cogs.screens.faces import TEXT_FACES
from cogs.screens.message import Accent, Component, Message, Style, box, button, gallery, row, text
from cogs.screens.names import seat_names, sitters, tag
from cogs.screens.words import count, small
from engine.rules import PublicView
from engine.tables import Stage, TableView
from engine.tables.setup import RATED_DEALS, RATED_TARGET


def board(table: TableView, *, with_picture: bool) -> Message:
    if table.game is None:
        return _lobby(table) if table.stage is Stage.LOBBY else _closed_lobby(table)
    if table.stage is Stage.PLAYING:
        return _in_play(table, table.game, with_picture)
    return _result(table, table.game, with_picture)


def has_picture(table: TableView) -> bool:
    return table.stage in (Stage.PLAYING, Stage.FINISHED)


def table_button(
    table: TableView, label: str, action: Action, style: Style = Style.GREY
) -> Component:
    return button(label, custom_id.at_table(action, table), style)


def after_game_buttons(table: TableView) -> list[Component]:
    rematch = [] if table.day else [table_button(table, "Rematch", Action.REMATCH, Style.GREEN)]
    is_finished = table.stage is Stage.FINISHED
    return rematch + ([table_button(table, "Review", Action.REVIEW)] if is_finished else [])


def _lobby(table: TableView) -> Message:
    setup, names = table.setup, seat_names(table)
    empty = setup.size_for(len(names)) - len(names)
    seats = [f"👑 {names[0]}", *(f"👤 {name}" for name in names[1:])]
    if empty:
        seats.append(f"🤖 {count(empty, 'computer')} unless more join")
    is_full = len(names) >= setup.capacity
    details = text(
        "## ♥️ Hearts",
        "The table is full." if is_full else "**Join** to play. **Deal** to start.",
        *seats,
        ending.vote(table, names),
    )
    notes = text(
        options.shortening(setup),
        *options.explanations(setup.rules),
        small(f"{_rating_note(table)} Hands are private here, and also come by DM."),
    )
    controls = row(
        table_button(table, "Join", Action.JOIN, Style.BLUE),
        table_button(table, "Deal", Action.DEAL, Style.GREEN),
        table_button(table, "Leave", Action.LEAVE),
    )
    selects = options.selects(setup, lambda name: custom_id.at_table(Action.SET, table, name))
    return Message([box(Accent.FELT, details, *selects, notes), controls])


def _rating_note(table: TableView) -> str:
    if table.is_rated:
        return "This game is rated."
    if table.setup.is_long_enough_to_rate:
        return "Unrated until a second person joins."
    return f"Unrated: a rated game runs {RATED_DEALS} deals, or to {RATED_TARGET} points."


def _closed_lobby(table: TableView) -> Message:
    why = "expired" if table.stage is Stage.ABANDONED else "was closed"
    if table.stage is Stage.ENDED and (who := ending.ended_by(table, seat_names(table))):
        why = f"was closed by {who}"
    words = text(f"This lobby {why} before the deal. Type `/hearts start` for a new one.")
    return Message([box(Accent.QUIET, words)])


def _in_play(table: TableView, game: PublicView, with_picture: bool) -> Message:
    names = seat_names(table)
    scene = TableScene(sitters(table), game) if with_picture else None
    if table.is_paused:
        status = "⏸️ **Paused** until a player taps My hand"
    else:
        status = f"**{position.waiting_for(game, names)}**{position.clock(table)}"
    tagged = [name + tag(who) for name, who in zip(names, table.occupants, strict=True)]
    winning = game.trick.winner if game.trick and len(game.trick.cards) > 1 else None
    facts = text(
        *position.trick_lines(game, names, TEXT_FACES),
        None if winning is None else small(f"{names[winning]} is taking the trick so far"),
        status,
        ending.vote(table, names),
        small(position.tally(game, tagged)),
        position.score_sheet(table, game),
        small(_summary(table)),
    )
    has_room = any(occupant.user_id is None for occupant in table.occupants)
    controls = row(
        table_button(table, "My hand", Action.HAND, Style.BLUE),
        table_button(table, "Join", Action.JOIN) if has_room else None,
        table_button(table, "Rules", Action.RULES),
    )
    title = text(small(position.headline(table, game)))
    return Message([box(Accent.FELT, title, gallery(scene), facts), controls], picture=scene)


def _result(table: TableView, game: PublicView, with_picture: bool) -> Message:
    scene = None
    if with_picture and table.placings:
        scene = ResultScene(sitters(table), game, tuple(it.place for it in table.placings))
    facts = text(
        *position.outcome(table, game, seat_names(table)),
        position.score_sheet(table, game) if game.deal_number > 1 else None,
        small(_summary(table)),
    )
    accent = Accent.GOLD if table.placings else Accent.QUIET
    body = box(accent, text("## Game over"), gallery(scene), facts)
    return Message([body, row(*after_game_buttons(table))], picture=scene)


def _summary(table: TableView) -> str:
    rules = table.setup.rules
    is_rated = table.is_rated and table.stage in (Stage.PLAYING, Stage.FINISHED)
    parts = [f"Table {table.id}", options.length(rules), "lowest score wins"]
    parts += [variation.label for variation in options.variations_in(rules)]
    return " · ".join([*parts, "rated" if is_rated else "unrated"])
