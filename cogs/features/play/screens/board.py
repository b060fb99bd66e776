"""The board: a table's public message, from lobby through play to result."""

from collections.abc import Sequence

from cogs.art import ResultScene, TableScene
from cogs.features.coach.screens.review import REVIEW
from cogs.features.ending.screens import ending, pausing
from cogs.features.lobby.screens import JOIN, LOCK, REMATCH, closed_lobby, lobby
from cogs.features.play.screens import result
from cogs.features.play.screens.scores import score_sheet
from cogs.features.replay import screens as replay
from cogs.ui import position
from cogs.ui.buttons import HAND, NEW_GAME, RULES
from cogs.ui.faces import text_faces
from cogs.ui.kinds import screens_of, table_name
from cogs.ui.markup import dotted, mention, relative_time, small
from cogs.ui.message import Accent, Component, Message, Style, box, button, gallery, row, rows, text
from cogs.ui.names import seat_names, sitters, tagged
from cogs.ui.refusals import SET_ASIDE
from cogs.ui.setup import options
from cogs.words import Words
from engine.rules import PublicView
from engine.tables import Stage, TableView, Venue


def board(say: Words, table: TableView, *, with_picture: bool) -> Message:
    if table.stage is Stage.SET_ASIDE:
        return _set_aside(say, table)
    if table.game is None:
        return lobby(say, table) if table.stage is Stage.LOBBY else closed_lobby(say, table)
    if table.stage is Stage.PLAYING:
        return _in_play(say, table, table.game, with_picture)
    return _result(say, table, table.game, with_picture)


def after_game_buttons(say: Words, table: TableView) -> list[Component]:
    if table.game is None:
        return [NEW_GAME(say("New game"), style=Style.GREEN)]
    rematch = REMATCH(table, say("Rematch"), style=Style.GREEN)
    looking_back = [REVIEW(table, say("Review")), replay.open_button(say, table)]
    is_finished = table.stage is Stage.FINISHED
    return [rematch] * table.kind.is_run_by_its_players + looking_back * is_finished


def _in_play(say: Words, table: TableView, game: PublicView, with_picture: bool) -> Message:
    """The text tells each fact once, for screen readers and channels without pictures."""
    names, faces = seat_names(say, table), text_faces(say)
    scene = TableScene(sitters(say, table), game, say) if with_picture else None
    status = say("⏸️ **Paused** until a player taps My hand")
    if not table.is_paused:
        clock = table.deadline and say("time is up {when}", when=relative_time(table.deadline))
        status = dotted(f"**{position.waiting_for(say, game, names)}**", clock or None)
    earlier: Sequence[str] = ()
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
    news = ending.vote(say, table, names), pausing.news(say, table, names)
    words = text(status, *news, *facts, small(_summary(say, table)))
    is_private = table.setup.private
    is_shut = table.kind.is_organised or table.place.venue is Venue.BOT_DM
    has_room = not (is_shut or table.undos) and any(who.user_id is None for who in table.occupants)
    is_open_to_some = not is_private or bool(table.expected)
    takes_more = has_room and is_open_to_some and not table.is_shut_for_this_deal
    lock = LOCK.id(table, not is_private)
    controls = row(
        HAND(table, say("My hand"), style=Style.BLUE),
        JOIN(table, say("Join")) if takes_more else None,
        RULES(table, say("Rules")),
        button(say("Unlock") if is_private else say("Lock"), lock) if has_room else None,
    )
    return Message([box(Accent.FELT, gallery(scene), words), controls], picture=scene)


def _result(say: Words, table: TableView, game: PublicView, with_picture: bool) -> Message:
    scene = None
    if with_picture and result.winners(table):
        scene = ResultScene(
            sitters(say, table), game, tuple(it.place for it in table.placings), say
        )
    sheet = score_sheet(say, table, game, with_totals=not table.placings)
    facts = text(
        *result.outcome(say, table, game, text_faces(say)),
        sheet if game.deal_number > 1 else None,
        screens_of(table).footnote(say, table),
        small(_summary(say, table)),
    )
    accent = Accent.GOLD if result.winners(table) else Accent.QUIET
    body = box(accent, text("## " + say("Game over")), gallery(scene), facts)
    return Message([body, *rows(after_game_buttons(say, table))], picture=scene)


def _set_aside(say: Words, table: TableView) -> Message:
    people = " ".join(mention(who.user_id) for who in table.occupants if who.user_id)
    return Message([box(Accent.QUIET, text(people, say(SET_ASIDE)))])


def _summary(say: Words, table: TableView) -> str:
    rules = table.setup.rules
    is_rated = table.is_rated and table.stage in (Stage.PLAYING, Stage.FINISHED)
    return dotted(
        table_name(say, table),
        say("private") if table.setup.private and not table.kind.is_organised else None,
        options.length(say, rules),
        *options.variation_names(say, rules),
        say("Undo used") if table.undos else None,
        say("rated") if is_rated else say("unrated"),
    )
