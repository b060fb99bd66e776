"""The board: a table's public message, from lobby through play to result."""

from functools import partial

from cogs.art import ResultScene, TableScene
from cogs.screens import custom_id, ending, options, position, replay, result
from cogs.screens.custom_id import Action
from cogs.screens.faces import text_faces
from cogs.screens.markup import SIDE_MARKS, dotted, relative_time, small
from cogs.screens.message import Accent, Component, Message, Style, box, button, gallery, row, text
from cogs.screens.names import seat_names, sitters, tagged
from cogs.screens.scores import score_sheet
from cogs.screens.selects import selects
from cogs.words import Words
from engine.rules import PublicView
from engine.tables import Stage, TableView
from engine.tables.setup import RATED_DEALS, RATED_TARGET


def board(say: Words, table: TableView, *, with_picture: bool) -> Message:
    if table.game is None:
        return _lobby(say, table) if table.stage is Stage.LOBBY else _closed_lobby(say, table)
    if table.stage is Stage.PLAYING:
        return _in_play(say, table, table.game, with_picture)
    return _result(say, table, table.game, with_picture)


def has_picture(table: TableView) -> bool:
    return table.stage in (Stage.PLAYING, Stage.FINISHED)


def table_button(
    table: TableView, label: str, action: Action, style: Style = Style.GREY
) -> Component:
    return button(label, custom_id.at_table(action, table), style)


def after_game_buttons(say: Words, table: TableView) -> list[Component]:
    rematch = table_button(table, say("Rematch"), Action.REMATCH, Style.GREEN)
    looking_back = [
        table_button(table, say("Review"), Action.REVIEW),
        replay.open_button(say, table),
    ]
    return [rematch] * table.kind.is_public + looking_back * (table.stage is Stage.FINISHED)


def _lobby(say: Words, table: TableView) -> Message:
    setup, names = table.setup, seat_names(say, table)
    seats = [f"👑 {names[0]}", *(f"👤 {name}" for name in names[1:])]
    if setup.rules.partners:
        sides = setup.sides_for(len(names))
        seats = [f"{seat} {SIDE_MARKS[side]}" for seat, side in zip(seats, sides, strict=True)]
    if empty := setup.size_for(len(names)) - len(names):
        seats.append(
            say.plural(
                "🤖 {n} computer unless more join", "🤖 {n} computers unless more join", empty
            )
        )
    is_full = len(names) >= setup.capacity
    details = text(
        say("## ♥️ Hearts"),
        say("The table is full.") if is_full else say("**Join** to play. **Deal** to start."),
        *seats,
        ending.vote(say, table, names),
    )
    privacy = say("Hands are private here, and also come by DM.")
    notes = text(
        options.shortening(say, setup),
        *options.explanations(say, setup.rules),
        small(f"{_rating_note(say, table)} {privacy}"),
    )
    controls = row(
        table_button(table, say("Join"), Action.JOIN, Style.BLUE),
        table_button(table, say("Deal"), Action.DEAL, Style.GREEN),
        table_button(table, say("Leave"), Action.LEAVE),
        table_button(table, say("Rules"), Action.RULES),
    )
    choices = selects(say, setup, partial(custom_id.at_table, Action.SET, table))
    return Message([box(Accent.FELT, details, *choices, notes), controls])


def _rating_note(say: Words, table: TableView) -> str:
    if table.is_rated:
        return say("This game is rated.")
    if table.setup.is_long_enough_to_rate:
        if table.setup.pairs_people:
            return say("Unrated while everyone is on one side.")
        return say("Unrated until a second person joins.")
    return say(
        "Unrated: a rated game runs {deals} deals, or to {target} points.",
        deals=RATED_DEALS,
        target=RATED_TARGET,
    )


def _closed_lobby(say: Words, table: TableView) -> Message:
    if table.stage is Stage.ABANDONED:
        why = say("This lobby expired before the deal.")
    elif table.stage is Stage.ENDED and (
        who := ending.ended_by(say, table, seat_names(say, table))
    ):
        why = say("This lobby was closed by {who} before the deal.", who=who)
    else:
        why = say("This lobby was closed before the deal.")
    return Message(
        [box(Accent.QUIET, text(why + " " + say("Type `/hearts start` for a new one.")))]
    )


def _in_play(say: Words, table: TableView, game: PublicView, with_picture: bool) -> Message:
    """The text tells each fact once, for screen readers and channels without pictures."""
    names, faces = seat_names(say, table), text_faces(say)
    scene = TableScene(sitters(say, table), game, say) if with_picture else None
    status = say("⏸️ **Paused** until a player taps My hand")
    if not table.is_paused:
        clock = table.deadline and say("time is up {when}", when=relative_time(table.deadline))
        status = dotted(f"**{position.waiting_for(say, game, names)}**", clock or None)
    earlier: list[str] = []
    if position.shows_last_deal(game):
        earlier = position.last_deal(say, table, game, names, faces)
    elif game.tricks:
        earlier = position.trick_lines(
            say, say("Last trick"), game.tricks[-1], game.rules, names, faces
        )
    facts = [
        position.headline(say, table, game),
        *([] if game.to_pass else [position.dangers(say, game, faces)]),
        *earlier,
        *position.seat_lines(say, game, tagged(say, table, names), faces),
        position.legend(say, game),
    ]
    if scene:  # which says the same at a glance
        facts = [f"-# {line.removeprefix('-# ')}" for line in facts]
    words = text(status, ending.vote(say, table, names), *facts, small(_summary(say, table)))
    has_room = any(occupant.user_id is None for occupant in table.occupants)
    controls = row(
        table_button(table, say("My hand"), Action.HAND, Style.BLUE),
        table_button(table, say("Join"), Action.JOIN) if has_room else None,
        table_button(table, say("Rules"), Action.RULES),
    )
    return Message([box(Accent.FELT, gallery(scene), words), controls], picture=scene)


def _result(say: Words, table: TableView, game: PublicView, with_picture: bool) -> Message:
    scene = None
    if with_picture and table.placings:
        scene = ResultScene(
            sitters(say, table), game, tuple(it.place for it in table.placings), say
        )
    sheet = score_sheet(say, table, game, with_totals=not table.placings)
    facts = text(
        *result.outcome(say, table, game, text_faces(say)),
        sheet if game.deal_number > 1 else None,
        small(_summary(say, table)),
    )
    accent = Accent.GOLD if table.placings else Accent.QUIET
    body = box(accent, text("## " + say("Game over")), gallery(scene), facts)
    return Message([body, row(*after_game_buttons(say, table))], picture=scene)


def _summary(say: Words, table: TableView) -> str:
    rules = table.setup.rules
    is_rated = table.is_rated and table.stage in (Stage.PLAYING, Stage.FINISHED)
    return dotted(
        say("Table {table}", table=table.id),
        options.length(say, rules),
        *options.variation_names(say, rules),
        say("rated") if is_rated else say("unrated"),
    )
