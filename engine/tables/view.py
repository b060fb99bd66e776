"""What can be seen of a table. Screens get these and never the table, which holds every hand."""

from itertools import islice
from typing import NamedTuple

from engine.rules import Cards, PublicView, SeatView, Trick, seat_view
from engine.tables import Preferences, agenda, outcome, pauses, sides, undo, votes
from engine.tables.kind import Kind
from engine.tables.place import Place
from engine.tables.seat import Guest, Presence, Removal
from engine.tables.setup import Setup
from engine.tables.table import (
    ChallengeDeal,
    Fixture,
    Maker,
    RatingChange,
    Stage,
    Table,
    VoteResult,
    once_for_each_table,
)


class Occupant(NamedTuple):
    user_id: int | None  # None for a computer, and for a person who asked to be forgotten
    name: str
    username: str
    is_computer: bool
    presence: Presence
    votes_to_end: bool


class Placing(NamedTuple):
    place: int
    forfeits: bool


class TableView(NamedTuple):
    """What anyone in the channel may know. Tuples run by seat."""

    id: int
    place: Place
    stage: Stage
    setup: Setup
    challenge_deal: ChallengeDeal | None
    occupants: tuple[Occupant, ...]
    game: PublicView | None
    turn: int
    deadline: float | None  # None unless a person is on the clock
    is_paused: bool
    is_rated: bool
    placings: tuple[Placing, ...]  # empty until the game is finished
    rating_changes: tuple[RatingChange, ...]
    kind: Kind
    opened_at: float
    open_vote: int | None  # its number
    holdouts: tuple[int, ...]  # the seats whose agreement a vote still needs, or needed
    vote_result: VoteResult | None  # of a vote that failed on this turn or the last
    moderator: str | None  # the name of one who ended the game; empty if forgotten
    claimed_tricks: int  # that ended the last deal, since its leader had to take them all
    standing: object
    expected: tuple[Guest, ...]
    lobby_sides: tuple[int, ...]
    is_rematch: bool
    fixture: Fixture | None
    pause_wishes: tuple[int, ...] | None  # the seats that want one; None if it cannot pause
    is_on_break: bool
    removals: tuple[Removal | None, ...]
    unopposed: tuple[int, ...]  # seats that go unrated, as none of their opponents played
    removers: tuple[int, ...]  # seats that gain nothing, as their side took an opponent out
    lobby_size: int  # the seats that it would be dealt to
    is_shut_for_this_deal: bool
    undos: int
    is_hurried: bool
    has_room: bool  # in its lobby


class PlayerView(NamedTuple):
    """What one seated person may know."""

    table: TableView
    seat: int
    cards: SeatView | None  # None before the first deal
    chosen: Cards
    is_awaited: bool
    is_clocked: bool
    missed_last_turn: bool
    preferences: Preferences
    is_alone: bool
    offers_undo: bool
    move_to_undo: int | None
    offers_hurry: bool
    recent_tricks: int  # more if tricks have gone by since this seat's last tap
    last_deal: tuple[Trick, ...]  # the tricks of the latest finished deal
    since_tap: tuple[Trick, ...]  # those of them from its last tap on, if that was in that deal


@once_for_each_table
def table_view(table: Table) -> TableView:
    placings: tuple[Placing, ...] = ()
    if table.stage is Stage.FINISHED:
        placings = tuple(
            Placing(place, outcome.forfeits(table, number))
            for number, place in enumerate(outcome.places(table))
        )
    holdouts = votes.holdouts(table) if any(seat.votes_to_end for seat in table.seats) else []
    is_between_deals = not (table.game and table.game.deal.trick and table.game.deal.tricks)
    is_timed = any(agenda.is_clocked(table, number) for number in agenda.awaited(table))
    return TableView(
        id=table.id,
        place=table.place,
        stage=table.stage,
        setup=table.setup,
        challenge_deal=table.challenge_deal,
        occupants=tuple(_occupant(table, number) for number in range(len(table.seats))),
        game=table.public,
        turn=table.turn,
        deadline=agenda.deadline(table) if is_timed else None,
        is_paused=table.is_paused,
        is_rated=outcome.is_rated(table),
        placings=placings,
        rating_changes=table.rating_changes,
        kind=table.kind,
        claimed_tricks=outcome.claimed_tricks(table) if is_between_deals else 0,
        standing=table.standing,
        expected=table.expected if table.stage.is_open else (),
        lobby_sides=tuple(sides.in_lobby(table)) if table.stage is Stage.LOBBY else (),
        is_rematch=table.is_rematch,
        fixture=table.fixture,
        pause_wishes=_pause_wishes(table) if pauses.can_pause(table) else None,
        is_on_break=table.is_on_break,
        removals=tuple(seat.removal for seat in table.seats),
        unopposed=_unopposed(table) if placings and outcome.is_rated(table) else (),
        removers=tuple(at for at in range(len(placings)) if outcome.removed_a_rival(table, at)),
        lobby_size=sides.size(table) if table.stage is Stage.LOBBY else 0,
        is_shut_for_this_deal=table.is_shut_for_this_deal,
        has_room=table.stage is Stage.LOBBY and table.has_room,
        undos=table.undos,
        is_hurried=table.is_hurried,
        opened_at=table.opened_at,
        open_vote=table.vote.number if table.is_voting else None,
        holdouts=tuple(holdouts),
        vote_result=table.vote.result if table.turn <= table.vote.turn + 1 else None,
        moderator=table.ended_by.name if table.ended_by else None,
    )


def player_view(table: Table, number: int) -> PlayerView:
    seat, game = table.seats[number], table.game
    finished = len(game.results) if game else 0
    last_deal = game.deals[finished - 1].tricks if game and finished else ()
    deal, trick = _last_tap(table, number)
    since = len(game.deal.tricks) - trick if game and deal > finished else 1
    if game and deal and deal <= finished < len(game.deals):  # a new deal began with no tap
        since = len(game.deal.tricks)
    return PlayerView(
        table=table_view(table),
        seat=number,
        cards=seat_view(table.game, number, table.public) if table.game else None,
        chosen=seat.chosen,
        is_awaited=number in table.to_move and number in agenda.awaited(table),
        is_clocked=agenda.is_clocked(table, number),
        missed_last_turn=seat.misses > 0,
        preferences=seat.preferences,
        is_alone=table.is_alone,
        offers_undo=undo.offers_undo(table),
        move_to_undo=undo.move_to_undo(table, number),
        offers_hurry=agenda.offers_hurry(table, number),
        recent_tricks=max(1, since),
        last_deal=last_deal,
        since_tap=last_deal[trick:] if deal == finished else (),
    )


def _unopposed(table: Table) -> tuple[int, ...]:
    return tuple(at for at in outcome.rated_seats(table) if not outcome.opponents(table, at))


def _pause_wishes(table: Table) -> tuple[int, ...]:
    return tuple(at for at, it in enumerate(table.seats) if it.wants_pause and it.is_attended)


def _last_tap(table: Table, number: int) -> tuple[int, int]:
    """Return the deal, from 1, and the trick, from 0, of a seat's last move that was a choice.

    A pass counts as the first trick. The deal is 0 unless its person made that move. The trick
    under way does not count, so that a panel keeps its height through it.
    """
    trick = table.game and table.game.deal.trick
    earlier = islice(reversed(table.moves), len(trick.cards) if trick else 0, None)
    own = (it for it in earlier if it.seat == number)
    last = next((move for move in own if move.maker is not Maker.AUTOMATIC), None)
    if last is None or last.maker is not Maker.PERSON:
        return 0, 0
    if len(last.cards) > 1:
        return last.deal, 0
    tricks = table.require_game().deals[last.deal - 1].tricks
    holding = (at for at, it in enumerate(tricks) if last.cards[0] in it.cards)
    return last.deal, next(holding, len(tricks))


def _occupant(table: Table, number: int) -> Occupant:
    seat = table.seats[number]
    user_id, name, username = seat.person[:3] if seat.person else (None, "", "")
    is_computer = table.is_computer(number)
    return Occupant(user_id, name, username, is_computer, seat.presence, seat.votes_to_end)
