"""Between a match and its table: dealing one for the other, and reading the result back."""

from dataclasses import replace
from functools import partial

from engine.rules import Game
from engine.tables import Presence, Seat, Stage, Table, attendance, outcome
from engine.tables.dealer import Dealer
from engine.tables.kind import Kind
from engine.tables.seat import Removal, Role
from engine.tournaments.tournament import Ending, Match, Score, Status, Tournament


def dealt(
    tournament: Tournament, match: Match, kind: Kind, seats: list[Seat], dealer: Dealer, now: float
) -> Table:
    game = Game(len(seats), tournament.setup.rules)
    return Table(
        id=0,
        place=tournament.place._replace(channel_id=match.channel_id or tournament.channel_id),
        setup=tournament.setup.changed(players=len(seats), private=True),
        seats=tuple(seat if seat.person else Seat(presence=Presence.LEFT) for seat in seats),
        opened_at=now,
        last_click=now,
        stage=Stage.PLAYING,
        game=game.start_deal(dealer(game)),
        turn_started=now,
        founders=len(seats),
        kind=kind,
        fixture=tournament.fixture(match),
        awaits_call=True,
    )


def called(table: Table, now: float) -> Table:
    """Start the clock, now that its people have been told."""
    return replace(table, awaits_call=False, turn_started=now) if table.awaits_call else table


def in_step(table: Table, now: float, tournament: Tournament, match: Match) -> Table:
    """Apply to a table what has happened to its tournament: a cancelling, or a removal."""
    if not tournament.phase.is_open:
        return attendance.close(table, Stage.ENDED)
    for index, seat in zip(match.entrants, table.seats, strict=True):
        entrant = tournament.entrants[index]
        if seat.person and entrant.status is Status.REMOVED:
            removal = entrant.removal or Removal(Role.MODERATOR, None)
            take_out = (
                partial(attendance.bar, removal=removal) if entrant.user_id else attendance.erase
            )
            table = take_out(table, now, seat.person.id)
    return table


def scores(table: Table | None, match: Match) -> list[Score]:
    """Score a closed table. One that was ended early is a tie between those who had played."""
    if table is None:
        return [Score(1, 0, was_absent=True, ending=Ending.LOST)] * len(match.entrants)
    absent = [not outcome.has_played(table, at) for at in range(len(table.seats))]
    if table.stage is not Stage.FINISHED:
        return [Score(len(absent) if it else 1, 0, it, Ending.STOPPED) for it in absent]
    results = zip(outcome.places(table), table.require_game().totals, absent, strict=True)
    return [Score(*result) for result in results]
