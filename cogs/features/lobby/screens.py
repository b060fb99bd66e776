"""A table before its deal: the lobby, the options behind it, and an invitation to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from cogs.features.ending.screens import ending
from cogs.ui.actions import CommandButton, TableButton
from cogs.ui.buttons import NEW_GAME, RETURN, RULES
from cogs.ui.markup import SIDE_MARKS, dotted, mention, small
from cogs.ui.message import (
    Accent,
    Choice,
    Component,
    Message,
    Style,
    box,
    button,
    row,
    rows,
    select,
    text,
    user_select,
)
from cogs.ui.names import distinct_names, known_as, plain, seat_names
from cogs.ui.setup import options
from cogs.ui.setup.selects import selects, size_and_speed
from cogs.words import Words
from engine.store.club.calls import MOST_IN_A_DAY
from engine.tables import Setup, Speed, Stage, TableView, Venue
from engine.tables.pauses import slow_game_days
from engine.tables.setup import RATED_DEALS, RATED_TARGET

JOIN = TableButton[()]("join")
ACCEPT = TableButton[()]("accept")
LEAVE = TableButton[()]("leave")
DEAL = TableButton[()]("deal")
SET = TableButton[str]("set")  # the select's name
OPTIONS = TableButton[()]("options")
SET_OPTION = TableButton[str]("option")  # the control's name
SIDE = TableButton[int]("side")
INVITE = TableButton[()]("invite")
LOCK = TableButton[bool]("lock")
START_ALIKE = TableButton[()]("alike")
REMATCH = TableButton[()]("rematch")
DROP = TableButton[Setup | None, int | None]("drop")  # the game to start instead; progress

NEW_TABLE = CommandButton[()]("new-table")
CALL = TableButton[()]("call")
ANSWER_CALL = TableButton[()]("answer")
HEAR_OF_GAMES = CommandButton[bool]("hear")

_MOST_OFFERED = 3
_IN_SIGHT = ("preset", "length", "computers")  # the other selects are behind Options


def lobby(say: Words, table: TableView) -> Message:
    if table.place.venue is Venue.BOT_DM:
        return _lobby_for_one(say, table)
    setup, names = table.setup, seat_names(say, table)
    room = setup.capacity - len(names) - len(table.expected)
    is_full = len(names) >= setup.capacity
    details = text(
        say("## ♥️ Rematch") if table.is_rematch else say("## ♥️ Hearts"),
        say("The table is full.") if is_full else say("**Join** to play. **Deal** to start."),
        say("🔒 Only those invited can join.") if setup.private and not is_full else None,
        *_seats(say, table, names),
        ending.vote(say, table, names),
    )
    privacy = say("Only you will see your hand.")
    if table.place.venue is Venue.SERVER:
        privacy = say("Hands are private here, and also come by DM.")
    notes = text(
        options.shortening(say, setup),
        _duration(say, table),
        *options.explanations(say, setup.rules),
        small(dotted(*size_and_speed(say, setup))),
        small(f"{_rating_note(say, table)} {privacy}"),
    )
    invite = INVITE.id(table)
    friends = user_select(invite, say("Invite friends"), room) if room > 0 else None
    body = box(Accent.FELT, details, friends, *_selects_in_sight(say, table), notes)
    return Message([body, *_controls(say, table)])


def _lobby_for_one(say: Words, table: TableView) -> Message:
    setup = table.setup
    details = text(
        say("## ♥️ Rematch") if table.is_rematch else say("## ♥️ Hearts"),
        say.plural(
            "You and {n} computer. **Deal** to start.",
            "You and {n} computers. **Deal** to start.",
            setup.size_for(1) - 1,
        ),
    )
    notes = text(
        *options.explanations(say, setup.rules),
        small(say("To play with friends, type `/hearts start` in a server or a group chat.")),
    )
    controls = row(
        DEAL(table, say("Deal"), style=Style.GREEN),
        OPTIONS(table, say("Options")),
        RULES(table, say("Rules")),
    )
    return Message([box(Accent.FELT, details, *_selects_in_sight(say, table), notes), controls])


def _selects_in_sight(say: Words, table: TableView) -> list[Component]:
    choices = selects(say, table.setup, partial(SET.id, table))
    return [choices[name] for name in _IN_SIGHT]


def more_options(say: Words, table: TableView) -> Message:
    control = partial(SET_OPTION.id, table)
    choices = selects(say, table.setup, control, offers_slow=table.place.venue is Venue.SERVER)
    hidden = [it for name, it in choices.items() if name not in _IN_SIGHT]
    seated = zip(table.occupants, distinct_names(say, table), strict=True)
    others = [Choice(str(who.user_id), name) for who, name in seated][1:]
    others += [Choice(str(it.id), known_as(say, it.name, it.username)) for it in table.expected]
    removal = select(control("remove"), say("Remove someone"), others, ()) if others else None
    heading = text(say("### Options"), say("Changes show in the lobby at once."))
    body = box(Accent.FELT, heading, *hidden, removal)
    if table.place.venue is Venue.BOT_DM:
        return Message([body])
    if table.setup.private:
        return Message([body, row(button(say("Let anyone join"), control("public")))])
    return Message([body, row(button(say("Make it private"), control("private")))])


def invitation(
    say: Words, table: TableView, inviter: str | None, user_ids: Sequence[int]
) -> Message:
    slots = {"who": say.listing(map(mention, user_ids)), "name": plain(inviter or "")}
    if inviter is None:
        words = say("{who}: your seat at Hearts is held.", who=slots["who"])
    elif table.is_rematch:
        words = say("{who}: {name} would like a rematch, and your seat is held.", **slots)
    else:
        words = say("{who}: {name} invites you to Hearts, and your seat is held.", **slots)
    accept = ACCEPT(table, say("Take my seat"), style=Style.BLUE)
    return Message([row(accept)], content=words, pings=tuple(user_ids))


def offer(say: Words, lobbies: Sequence[TableView]) -> Message:
    """Offer the lobbies that have room to someone who was about to open another."""
    lines, joins = [say("### A table here has room")], []
    for table in lobbies[:_MOST_OFFERED]:
        rules, people = table.setup.rules, say.listing(seat_names(say, table))
        game = (options.length(say, rules), *options.variation_names(say, rules))
        lines += [f"🪑 {people}", small(dotted(*game, *size_and_speed(say, table.setup))) or ""]
        label = say("Join {name}", name=distinct_names(say, table)[0])
        joins.append(ACCEPT(table, label, style=Style.BLUE))
    return Message(
        [box(Accent.FELT, text(*lines)), *rows([*joins, NEW_TABLE(say("New table"))], 2)]
    )


def call(say: Words, table: TableView, user_ids: Sequence[int]) -> Message:
    lines = [
        say("📣 A table of Hearts is looking for players."),
        " ".join(map(mention, user_ids)),
        say("-# You asked to hear of games here."),
    ]
    seat = ANSWER_CALL(table, say("Take a seat"), style=Style.BLUE)
    controls = row(seat, HEAR_OF_GAMES(say("Stop pings"), False))
    return Message([controls], content="\n".join(lines), pings=tuple(user_ids))


def hearing_of_games(say: Words, *, is_on: bool) -> Message:
    if not is_on:
        words = say("🔕 I will not ping you when a table here calls for players.")
        return Message([text(words), row(HEAR_OF_GAMES(say("Ping me for games"), True))])
    words = say(
        "🔔 I will ping you when a table in this server calls for players: at most once an hour, "
        "and {n} times a day.",
        n=MOST_IN_A_DAY,
    )
    return Message([text(words), row(HEAR_OF_GAMES(say("Stop pings"), False))])


def _seats(say: Words, table: TableView, names: Sequence[str]) -> Iterator[str]:
    for at, (name, side) in enumerate(zip(names, table.lobby_sides, strict=True)):
        mark = f" {SIDE_MARKS[side]}" if table.setup.rules.partners else ""
        yield f"{'👤' if at else '👑'} {name}{mark}"
    for guest in table.expected:
        yield say("✉️ {name} is invited", name=plain(known_as(say, guest.name, guest.username)))
    if (empty := table.lobby_size - len(names) - len(table.expected)) > 0:
        yield say.plural(
            "🤖 {n} computer unless more join", "🤖 {n} computers unless more join", empty
        )


def _controls(say: Words, table: TableView) -> Iterator[Component]:
    setup = table.setup
    if setup.rules.partners:
        marks = SIDE_MARKS[: table.lobby_size // 2]
        choose = partial(SIDE.id, table)
        yield row(*(button(say("Side {mark}", mark=it), choose(at)) for at, it in enumerate(marks)))
    yield row(
        JOIN(table, say("Join"), style=Style.BLUE),
        DEAL(table, say("Deal"), style=Style.GREEN),
        LEAVE(table, say("Leave")),
    )
    may_call = table.has_room and table.place.venue is Venue.SERVER
    yield row(
        CALL(table, say("Call players")) if may_call else None,
        OPTIONS(table, say("Options")),
        RULES(table, say("Rules")),
    )


def _duration(say: Words, table: TableView) -> str | None:
    if table.setup.speed is not Speed.SLOW:
        return None
    people = max(2, len(table.occupants) + len(table.expected))
    return say.plural(
        "🐢 This takes about **{n} day** if {people} people each look in twice a day.",
        "🐢 This takes about **{n} days** if {people} people each look in twice a day.",
        slow_game_days(table.setup, people),
        people=people,
    )


def _rating_note(say: Words, table: TableView) -> str:
    if table.is_rated:
        return say("This game is rated.")
    if table.setup.is_long_enough_to_rate:
        if len(table.occupants) > 1 or table.setup.pairs_people:
            return say("Unrated while everyone is on one side.")
        return say("Unrated until a second person joins.")
    return say(
        "Unrated: a rated game runs {deals} deals, or to {target} points.",
        deals=RATED_DEALS,
        target=RATED_TARGET,
    )


def closed_lobby(say: Words, table: TableView) -> Message:
    return Message(
        [box(Accent.QUIET, text(why_closed(say, table))), row(NEW_GAME(say("New game")))]
    )


def why_closed(say: Words, table: TableView) -> str:
    if table.stage is Stage.ABANDONED:
        return say("This lobby expired before the deal.")
    if table.stage is Stage.ENDED and (who := ending.ended_by(say, table, seat_names(say, table))):
        return say("This lobby was closed by {who} before the deal.", who=who)
    return say("This lobby was closed before the deal.")


def resume_or_drop(say: Words, table: TableView, progress: int, instead: Setup | None) -> Message:
    """Ask about an unfinished game alone. With `instead`, dropping it starts that game."""
    if table.game is None:
        what = say("You already have a lobby open here.")
    elif instead:
        what = say("You already have a game on deal {n} here.", n=table.game.deal_number)
    else:
        where = {"n": table.game.deal_number, "channel": f"<#{table.place.channel_id}>"}
        what = say("You already have a game on deal {n} in {channel}.", **where)
    drop = DROP.id(table, instead, progress)
    buttons = row(
        RETURN(table, say("Resume"), style=Style.GREEN),
        button(say("Drop it and start afresh") if instead else say("Drop it"), drop, Style.RED),
    )
    return Message([text(what), buttons])
