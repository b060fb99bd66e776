"""Tables seen from outside: the list of someone's own, and what a spectator is offered."""

from collections.abc import Mapping, Sequence

from cogs.features.learn.screens.lesson import LEARN
from cogs.features.lobby.screens import ACCEPT, START_ALIKE
from cogs.features.play.screens.scores import cards_taken, sheet_for
from cogs.ui.buttons import NEW_GAME, message_url
from cogs.ui.faces import Faces
from cogs.ui.kinds import table_name
from cogs.ui.markup import dotted, relative_time
from cogs.ui.message import Accent, Component, Message, Style, box, button, row, text
from cogs.ui.names import seat_names
from cogs.words import Words
from engine.tables import PlayerView, Presence, Stage, TableView

_LONGEST_LIST = 3800  # characters, of Discord's 4,000


def own_games(
    say: Words,
    views: Sequence[PlayerView],
    board_ids: Mapping[int, int | None],
    challenges: Sequence[Component] = (),
) -> Message:
    if challenges and not views:
        return Message(challenges)
    if not views:
        return Message([text(say("You have no game under way.")), row(NEW_GAME(say("New game")))])
    room = _LONGEST_LIST - sum(len(it["components"][0].get("content", "")) for it in challenges)
    ordered = sorted(views, key=lambda it: (not it.is_awaited, it.table.deadline or float("inf")))
    lines = [dotted(*_line(say, view, board_ids), _company(say, view)) for view in ordered]
    if len("\n".join(lines)) > room:
        lines = [dotted(*_line(say, view, board_ids)) for view in ordered]
    while len("\n".join(lines)) > room:
        lines.pop()
    if more := len(views) - len(lines):
        lines.append(say.plural("-# and {n} more", "-# and {n} more", more))
    return Message([box(Accent.FELT, text(say("### Your games"), *lines)), *challenges])


def for_spectator(say: Words, table: TableView, faces: Faces, *, may_join: bool) -> Message:
    game, names = table.game, seat_names(say, table)
    words = [say("### You are watching"), say("You have no seat here, and hands stay secret.")]
    if game:
        taken = cards_taken(say, game.rules, game.taken, names, faces)
        words += [
            sheet_for(say, table, game, faces) or "",
            say("### This deal"),
            *taken,
        ]
    seat = ACCEPT(table, say("Take a computer's seat"), style=Style.BLUE)
    own = START_ALIKE(table, say("Open my own table"))
    learn = button(say("Learn"), LEARN.id())
    return Message([box(Accent.QUIET, text(*words)), *[row(seat)] * may_join, row(own, learn)])


def _line(
    say: Words, view: PlayerView, board_ids: Mapping[int, int | None]
) -> tuple[str, str | None]:
    table = view.table
    name = f"[{table_name(say, table)}]({message_url(table.place, board_ids.get(table.id))})"
    if view.is_awaited:
        clock = table.deadline and say("ends {when}", when=relative_time(table.deadline))
        return f"▶️ {name}", dotted(say("**Your turn**"), clock or None)
    if table.stage is Stage.LOBBY:
        return f"🪑 {name}", say("not dealt yet")
    if table.removals[view.seat]:
        return f"💤 {name}", say("you were removed")
    if table.occupants[view.seat].presence is not Presence.PRESENT:
        return f"💤 {name}", say("you are away")
    return f"⏳ {name}", say("paused") if table.is_on_break else say("waiting for others")


def _company(say: Words, view: PlayerView) -> str:
    seats = enumerate(zip(seat_names(say, view.table), view.table.occupants, strict=True))
    others = say.listing(name for at, (name, who) in seats if who.user_id and at != view.seat)
    return others and say("with {names}", names=others)
