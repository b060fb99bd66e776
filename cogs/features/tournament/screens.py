"""A tournament's one public message, the call to a table, and its private screens."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cogs.art import Sitter
from cogs.art.scene import PodiumScene
from cogs.ui import removals
from cogs.ui.actions import TournamentButton
from cogs.ui.buttons import HAND, NEW_GAME, confirmation, paging
from cogs.ui.kinds import table_name
from cogs.ui.markup import dotted, full_time, medal, mention, numeral, relative_time, small
from cogs.ui.message import (
    Accent,
    Component,
    Message,
    Style,
    box,
    button,
    gallery,
    row,
    text,
    user_select,
)
from cogs.ui.names import anonymous, known_as, listed_names, plain
from cogs.ui.setup import options
from cogs.words import Words, phrase
from engine.tables import TableView
from engine.tables.table import Fixture
from engine.tournaments import progress
from engine.tournaments.standings import Standing, standings
from engine.tournaments.tournament import FEWEST_PEOPLE, Entrant, Phase, Status, Tournament

JOIN_TOURNAMENT = TournamentButton[()]("t-join")
REJOIN_TOURNAMENT = TournamentButton[()]("t-rejoin")  # Join, on any message but its own
LEAVE_TOURNAMENT = TournamentButton[()]("t-withdraw")
CONFIRM_WITHDRAWAL = TournamentButton[()]("t-confirm")
START_TOURNAMENT = TournamentButton[()]("t-start")
TOURNAMENT_STANDINGS = TournamentButton[str, int]("t-standings")  # the control's name, and the page
MANAGE_TOURNAMENT = TournamentButton[()]("t-manage")
PICK_ENTRANT = TournamentButton[()]("t-pick")
REMOVE_ENTRANT = TournamentButton[int]("t-remove")
TABLE_INSTEAD = TournamentButton[()]("t-table")
ASK_TO_CANCEL = TournamentButton[()]("t-ask")
CANCEL_TOURNAMENT = TournamentButton[int]("t-cancel")  # the round

_PUBLIC_LINES, _PAGE_SIZE = 10, 20
_FORGOTTEN = -1
_LONGEST_SIGN_UP = 1800  # characters, which leaves room to explain every variation
_STATUSES = {Status.WITHDRAWN: phrase("withdrawn"), Status.DROPPED: phrase("absent")}


class _Listed(NamedTuple):
    user_id: int
    name: str
    username: str
    has_namesake: bool


def public(say: Words, tournament: Tournament, *, with_picture: bool) -> Message:
    if tournament.phase is Phase.SIGN_UP:
        return _sign_up(say, tournament)
    if tournament.phase is Phase.FINISHED:
        return _result(say, tournament, with_picture)
    if not tournament.phase.is_open:
        return _stopped(say, tournament)
    words = text(
        say("## 🏆 Hearts tournament"),
        *_progress(say, tournament),
        *_lines(say, tournament, standings(tournament), 0, _PUBLIC_LINES),
        _scoring(say),
    )
    may_return = any(it.status in _STATUSES for it in tournament.entrants)
    takes_more = tournament.round < tournament.rounds
    takes_more = takes_more or (may_return and progress.has_more_rounds(tournament))
    join = JOIN_TOURNAMENT(tournament, say("Join")) if takes_more else None
    first = row(_standings_button(say, tournament), join)
    return Message([box(Accent.FELT, words), first, _lesser_buttons(say, tournament)])


def without_names(say: Words, tournament: Tournament) -> Tournament:
    organiser, *entrants = (
        it._replace(name=anonymous(say, at), username="")
        for at, it in enumerate((tournament.organiser, *tournament.entrants))
    )
    return tournament.changed(organiser=organiser, entrants=tuple(entrants))


def call(say: Words, table: TableView) -> Message:
    people = tuple(who.user_id for who in table.occupants if who.user_id)
    words = say(
        "**{table}** is dealt: {who}. Tap **My hand** to play. The clock is running.",
        table=table_name(say, table),
        who=say.listing(map(mention, people)),
    )
    my_hand = HAND(table, say("My hand"), style=Style.BLUE)
    return Message([row(my_hand)], content=words, pings=people)


def end_in_a_thread(say: Words, tournament: Tournament) -> Message:
    where = say("The standings are in <#{channel}>.", channel=tournament.channel_id)
    return Message(content=f"{_verdict(say, tournament)}\n{where}")


def entered(say: Words, tournament: Tournament, user_id: int) -> str:
    if match := tournament.match_of(user_id):
        if match.channel_id is None or match.table_id is None:
            return say("You are in. I will ping you when your table is dealt.")
        return say("You are in. Your table is in <#{channel}>.", channel=match.channel_id)
    if tournament.phase is Phase.SIGN_UP:
        return say("You are in. I will ping you when your table is dealt.")
    if tournament.round < tournament.rounds:
        return say("You are in from the next round. I will ping you when your table is dealt.")
    if progress.has_more_rounds(tournament):
        return say("You are in. If you reach the final, I will ping you when it is dealt.")
    return say("You are in, and have no round left to play.")


def confirm_withdrawal(say: Words, tournament: Tournament, user_id: int) -> Message:
    question = say(
        "### Withdraw from the tournament?\nYou are left out of any later round and of the final. "
        "You keep your points."
    )
    if progress.stops_without_one_more(tournament):
        question += " " + say(
            "Too few would be left for another round, so those who stay would rank above you."
        )
    withdraw = CONFIRM_WITHDRAWAL.id(tournament)
    lines = "\n".join(filter(None, [question, _game_goes_on(say, tournament, user_id)]))
    return confirmation(say, lines, say.in_context("from a tournament", "Withdraw"), withdraw)


def withdrawn(say: Words, tournament: Tournament, user_id: int) -> Message:
    words = text(
        say("You have withdrawn. While a round is still to come, **Join** brings you back."),
        _game_goes_on(say, tournament, user_id),
    )
    return Message([words, row(REJOIN_TOURNAMENT(tournament, say("Join")))])


def _game_goes_on(say: Words, tournament: Tournament, user_id: int) -> str | None:
    if tournament.match_of(user_id) is None:
        return None
    return say("Your game under way goes on: `/hearts leave` there hands it to a computer.")


def own_standings(say: Words, tournament: Tournament, user_id: int, page: int | None) -> Message:
    """Show a page of the standings, by default the one that the asker is on."""
    ranked, index = standings(tournament), tournament.index_of(user_id)
    pages = max(1, -(-len(ranked) // _PAGE_SIZE))
    own_line = next((at for at, it in enumerate(ranked) if it.entrant == index), 0)
    page = own_line // _PAGE_SIZE if page is None else max(0, min(page, pages - 1))
    playing = (it.channel_id for it in tournament.under_way if index in it.entrants)
    where = next(playing, None)
    words = text(
        say("### Standings"),
        say("Your table is in <#{channel}>.", channel=where) if where else None,
        *_lines(say, tournament, ranked, page * _PAGE_SIZE, _PAGE_SIZE, index),
        _scoring(say),
    )
    to_page = partial(TOURNAMENT_STANDINGS.id, tournament)
    return Message([box(Accent.FELT, words), *paging(say, page, pages, to_page)])


def management(say: Words, tournament: Tournament) -> Message:
    pick = user_select(PICK_ENTRANT.id(tournament), say("Remove a player"))
    cancel = ASK_TO_CANCEL(tournament, say("Cancel the tournament"))
    return Message([text(say("### Manage the tournament")), pick, row(cancel)])


def confirm_removal(say: Words, tournament: Tournament, user_id: int) -> Message:
    question = say(
        "### Remove {who}?\nThey leave this tournament's standings, and cannot join again.",
        who=mention(user_id),
    )
    if tournament.match_of(user_id):
        question += " " + say("A computer finishes their game, in which they come last.")
        if tournament.setup.is_long_enough_to_rate:
            question += " " + say("That game is rated, so it costs them rating as a loss does.")
    remove = REMOVE_ENTRANT.id(tournament, user_id)
    return confirmation(say, question, say("Remove them"), remove)


def confirm_cancelling(say: Words, tournament: Tournament) -> Message:
    question = say(
        "### Call the tournament off?\nAny games under way end and change no rating, nobody wins "
        "it, and this cannot be undone."
    )
    cancel = CANCEL_TOURNAMENT.id(tournament, tournament.round)
    return confirmation(say, question, say("Call it off"), cancel)


def _sign_up(say: Words, tournament: Tournament) -> Message:
    setup, minutes = tournament.setup, progress.minutes_a_round(tournament)
    if tournament.starts_at and tournament.is_scheduled:
        start = say(
            "**Join** to play. The start is {day} ({when}), with a reminder shortly before. If "
            "fewer than {least} have joined, it waits 15 minutes for more.",
            least=FEWEST_PEOPLE,
            day=full_time(tournament.starts_at),
            when=relative_time(tournament.starts_at),
        )
    elif tournament.starts_at:
        start = say(
            "**Join** to play. It starts {when}, or as soon after as {least} have joined.",
            when=relative_time(tournament.starts_at),
            least=FEWEST_PEOPLE,
        )
    elif tournament.organiser.user_id is None:
        start = say("**Join** to play. A moderator taps **Start** when all are here.")
    else:
        start = say(
            "**Join** to play. {name} taps **Start** when all are here.",
            name=plain(_name(say, tournament.organiser)),
        )
    length = options.length(say, setup.rules)
    rounds = say.plural(
        "{n} round of {length}.",
        "{n} rounds of {length}, with the tables mixed each time.",
        tournament.rounds,
        length=length,
    )
    duration = say(
        "⏱️ About **{minutes} minutes** at {seconds} seconds a card. With {least} or more "
        "players, the top four then play a final of {more} minutes.",
        minutes=minutes * tournament.rounds,
        seconds=progress.SECONDS_A_CARD[setup.speed],
        least=progress.FEWEST_FOR_A_FINAL,
        more=minutes,
    )
    rated = say("rated") if setup.is_long_enough_to_rate else say("unrated")
    words = text(
        say("## 🏆 Hearts tournament"),
        start,
        rounds,
        duration,
        *options.explanations(say, setup.rules),
        *_signed_up(say, tournament),
        small(dotted(options.speed_name(say, setup.speed), rated)),
    )
    controls = row(
        JOIN_TOURNAMENT(tournament, say("Join"), style=Style.BLUE),
        START_TOURNAMENT(tournament, say("Start"), style=Style.GREEN),
    )
    return Message([box(Accent.FELT, words), controls, _lesser_buttons(say, tournament)])


def _signed_up(say: Words, tournament: Tournament) -> Iterator[str]:
    names = [plain(_name(say, tournament.entrants[at])) for at in tournament.still_in]
    count = len(names)
    yield say.plural("### {n} player", "### {n} players", count)
    while len(", ".join(names)) > _LONGEST_SIGN_UP:
        names.pop()
    yield ", ".join(names)
    if more := count - len(names):
        yield say.plural("-# and {n} more", "-# and {n} more", more)
    if count < FEWEST_PEOPLE:
        yield say("-# It takes at least {least}.", least=FEWEST_PEOPLE)


def _progress(say: Words, tournament: Tournament) -> Iterator[str]:
    playing, stage = tournament.under_way, say("The final")
    if not tournament.is_in_final:
        stage = say("Round {round} of {rounds}", round=tournament.round, rounds=tournament.rounds)
    tables = say.plural("{n} table is playing", "{n} tables are playing", len(playing))
    yield dotted(f"**{stage}**", tables)
    threads = (it.channel_id for it in playing if it.channel_id != tournament.channel_id)
    yield " ".join(f"<#{thread}>" for thread in threads if thread)


def _stopped(say: Words, tournament: Tournament) -> Message:
    if tournament.phase is Phase.EXPIRED:
        words = say("This tournament was never started. `/hearts tournament` opens another.")
        if tournament.is_scheduled:
            words = say("The weekly tournament could not start.")
        is_short = len(tournament.still_in) < FEWEST_PEOPLE
        why = say("-# It takes at least {least}.", least=FEWEST_PEOPLE) if is_short else None
        if tournament.is_scheduled and not is_short:
            why = say("-# I was offline when it was due.")
        table = TABLE_INSTEAD(tournament, say("Play a game instead"), style=Style.GREEN)
        return Message(
            [box(Accent.QUIET, text(words, why)), *[row(table)] * tournament.offers_a_table]
        )
    another = NEW_GAME(say("New game"))
    ranked, by = standings(tournament), removals.signed(say, tournament.cancelled_by)
    if not any(it.has_played for it in ranked):
        return Message(
            [box(Accent.QUIET, text(say("This tournament was cancelled.") + by)), row(another)]
        )
    words = say("This tournament was cancelled. Its finished games still count.") + by
    lines = text(words, *_lines(say, tournament, ranked, 0, _PUBLIC_LINES))
    return Message([box(Accent.QUIET, lines), row(_standings_button(say, tournament), another)])


def _result(say: Words, tournament: Tournament, with_picture: bool) -> Message:
    ranked, heading = standings(tournament), text(_verdict(say, tournament))
    if tournament.champion is None:
        return Message([box(Accent.QUIET, heading), row(NEW_GAME(say("New game")))])
    best = (it.entrant for it in ranked if it.has_played and it.entrant != tournament.champion)
    podium = [tournament.entrants[at] for at in (tournament.champion, *best)][:3]
    sitters = tuple(Sitter(_name(say, it), it.username) for it in podium)
    people = sum(it.has_played for it in ranked)
    caption = say.plural("A tournament of {n} player", "A tournament of {n} players", people)
    places = (1, 2, 3)[: len(sitters)]
    scene = PodiumScene(sitters, places, say("Champion"), caption, say) if with_picture else None
    lines = text(*_lines(say, tournament, ranked, 0, _PUBLIC_LINES), _scoring(say))
    body = box(Accent.GOLD, heading, gallery(scene), lines)
    return Message(
        [body, row(_standings_button(say, tournament), NEW_GAME(say("New game")))], picture=scene
    )


def _verdict(say: Words, tournament: Tournament) -> str:
    if tournament.champion is None:
        lines = [say("## No Champion"), say("Nobody who is still entered made a move.")]
    else:
        name = plain(_name(say, tournament.entrants[tournament.champion]))
        lines = [say("## 🏆 Champion: {name}", name=name)]
        if not tournament.earns_a_title:
            lines.append(say("-# No title is recorded, as the winner removed an opponent."))
    if progress.has_more_rounds(tournament):
        why = say("It stopped after round {n}: too few players were left.", n=tournament.round)
        lines.append(why)
    return "\n".join(lines)


def _lines(
    say: Words,
    tournament: Tournament,
    ranked: Sequence[Standing],
    first: int,
    most: int,
    own: int | None = None,
) -> Iterator[str]:
    shown, everyone = ranked[first : first + most], [it.name for it in tournament.entrants]
    people = [tournament.entrants[it.entrant] for it in shown]
    listed = (
        _Listed(it.user_id or _FORGOTTEN, *it[1:3], everyone.count(it.name) > 1) for it in people
    )
    names = listed_names(say, listed)
    mark = medal if tournament.phase is Phase.FINISHED else numeral
    for place, (standing, person) in enumerate(zip(shown, people, strict=True), start=first + 1):
        name = names[person.user_id or _FORGOTTEN]
        name = f"__{name}__" if standing.entrant == own else name
        write = say.tenths if standing.points % 1 else say.number
        yield dotted(
            f"{mark(place) if standing.has_played else '👤'} {name}",
            f"**{write(standing.points)}**" if standing.has_played or standing.points else None,
            _remark(say, standing, person),
        )


def _remark(say: Words, standing: Standing, person: Entrant) -> str | None:
    if standing.final_place:
        place = say("{place} in the final", place=say.ordinal(standing.final_place))
        return say("missed the final") if standing.was_absent else place
    if person.status in _STATUSES:
        return say(_STATUSES[person.status])
    return say("made no move") if standing.was_absent and not standing.has_played else None


def _scoring(say: Words) -> str:
    return say(
        "-# Most points wins. A round gives 12 for first place, down to 0 for last. Fewer card "
        "points than your table's average breaks a tie."
    )


def _name(say: Words, entrant: Entrant) -> str:
    return (
        known_as(say, entrant.name, entrant.username) if entrant.user_id else say("Former player")
    )


def _standings_button(say: Words, tournament: Tournament) -> Component:
    standings_id = TOURNAMENT_STANDINGS.id(tournament, "own", 0)
    return button(say("Standings"), standings_id, Style.BLUE)


def _lesser_buttons(say: Words, tournament: Tournament) -> Component:
    withdraw = say.in_context("from a tournament", "Withdraw")
    return row(
        LEAVE_TOURNAMENT(tournament, withdraw) if progress.has_more_rounds(tournament) else None,
        MANAGE_TOURNAMENT(tournament, say("Manage")),
    )


def match_name(say: Words, fixture: Fixture) -> str:
    if fixture.is_final:
        return say("The final")
    return say("Round {round}, table {table}", round=fixture.round, table=fixture.number)
