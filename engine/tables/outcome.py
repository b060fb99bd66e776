"""How a finished game went for each seat."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from statistics import fmean

from engine.computer import Level
from engine.tables import sides
from engine.tables.seat import Presence, Role
from engine.tables.table import Maker, Move, Stage, Table, once_for_each_table

WINS_TO_MOVE_UP = 3


def is_rated(table: Table) -> bool:
    """Say whether a game is rated, or would be if it were dealt now and finished."""
    if table.stage is Stage.LOBBY:
        taken = set(sides.in_lobby(table))
    else:
        taken = {table.setup.rules.side(at, len(table.seats))[0] for at in table.founder_seats}
    return len(taken) >= 2 and table.setup.is_long_enough_to_rate


def rated_seats(table: Table) -> list[int]:
    """List the people who were there at the first deal and have not asked to be forgotten."""
    return [at for at, seat in enumerate(table.seats) if seat.person and not seat.is_latecomer]


def has_played(table: Table, number: int) -> bool:
    """Say whether a seat's latest owner has made a move of their own."""
    return _was_played(table, number, start=table.seats[number].joined_at_move or 0)


def opponents(table: Table, number: int) -> list[int]:
    """List the seats of other sides whose people were dealt in and then made a move."""
    own_side = table.setup.rules.side(number, len(table.seats))
    return [
        at
        for at in table.founder_seats
        if at not in own_side and _was_played(table, at, end=table.seats[at].joined_at_move)
    ]


def had_company(table: Table, number: int) -> bool:
    """Say whether a game counts as one between people: someone else must have played in it."""
    others = (at for at in range(len(table.seats)) if at != number)
    return table.kind.is_between_people and any(_was_played(table, at) for at in others)


def forfeits(table: Table, number: int) -> bool:
    """Say whether a person ranks last for being gone at the end or absent too often."""
    seat = table.seats[number]
    if table.is_computer(number):
        return False
    if seat.removal and seat.removal.role is Role.RIVAL and has_played(table, number):
        return False  # or a moderator could put whoever was beating them last
    if seat.presence is not Presence.PRESENT or not has_played(table, number):
        return True
    return _was_carried(table.moves[seat.joined_at_move or 0 :], number)


def removed_a_rival(table: Table, number: int) -> bool:
    """Say whether someone on a seat's side took an opponent out. Then it can gain nothing."""
    side = table.setup.rules.side(number, len(table.seats))
    own = {person.id for at in side if (person := table.seats[at].person)}
    others = (seat for at, seat in enumerate(table.seats) if at not in side)
    return any(seat.removal and seat.removal.by in own for seat in others)


@once_for_each_table
def places(table: Table) -> tuple[int, ...]:
    """Return each seat's place from 1. Equal totals share one.

    So do those who forfeit, and behind them those who never played.
    """
    game = table.require_game()
    ranks = [
        (2 - has_played(table, at), 0) if forfeits(table, at) else (0, total)
        for at, total in enumerate(game.totals)
    ]
    by_side = {(game.rules.side(at, game.players), rank) for at, rank in enumerate(ranks)}
    return tuple(1 + sum(other < rank for _, other in by_side) for rank in ranks)


def rated_places(table: Table) -> dict[int, int]:
    """Return the founders' places. One who is forgotten ranks last, whoever took their seat."""
    by_seat, rated = places(table), rated_seats(table)
    return {at: by_seat[at] if at in rated else len(by_seat) + 1 for at in table.founder_seats}


def share_beaten(table: Table, number: int) -> float:
    """Return the share of a rated seat's opponents that it finished ahead of, a tie being half."""
    if not has_played(table, number):
        return 0
    place = rated_places(table)
    others = [place[at] for at in opponents(table, number)]
    share = fmean((place[number] < it) + (place[number] == it) / 2 for it in others)
    return min(share, 0.5) if removed_a_rival(table, number) else share


def outgrown_level(table: Table, wins: int) -> Level | None:
    """Return the level to suggest after a game alone, given the wins against this one."""
    higher = list(Level)[list(Level).index(table.setup.computers) + 1 :]
    return higher[0] if higher and wins >= WINS_TO_MOVE_UP and earned_win(table, 0) else None


def earned_win(table: Table, number: int) -> bool:
    """Say whether the standings credit a win. Taking over a winning seat late does not count."""
    is_first = places(table)[number] == 1 and not forfeits(table, number)
    if not had_company(table, number):  # then only the computers' scores were there to beat
        totals = table.require_game().totals
        is_first = is_first and totals[number] == min(totals)
    joined = table.seats[number].joined_at_move or 0
    is_own_doing = not (table.undos or _was_carried(table.moves, number, joined))
    return is_first and is_own_doing and not removed_a_rival(table, number)


def decisions(table: Table, number: int) -> list[tuple[int, int | None]]:
    """List a person's own moves as (deal, index into its plays), with None for a pass."""
    found: list[tuple[int, int | None]] = []
    plays: dict[int, int] = {}
    joined = table.seats[number].joined_at_move or 0
    for at, move in enumerate(table.moves):
        index = None
        if len(move.cards) == 1:
            index = plays[move.deal] = plays.get(move.deal, -1) + 1
        if move.seat == number and move.maker is Maker.PERSON and at >= joined:
            found.append((move.deal, index))
    return found


def claimed_tricks(table: Table) -> int:
    """Count the last deal's final tricks, if one seat had to take them."""
    if table.game is None or not table.game.results:
        return 0
    game, number = table.game, len(table.game.results)
    last_first = dropwhile(lambda move: move.deal > number, reversed(table.moves))
    automatic = takewhile(lambda it: it.deal == number and it.maker is Maker.AUTOMATIC, last_first)
    count = len(list(automatic)) // game.players
    tricks = game.deals[number - 1].tricks[::-1][:count]
    claimed = len(list(takewhile(lambda it: it.leader == it.winner == tricks[0].winner, tricks)))
    return claimed if claimed > max(1, game.results[-1].tricks_after) else 0


def _was_played(table: Table, number: int, start: int = 0, end: int | None = None) -> bool:
    """Someone whose every card of a whole game played itself has missed nothing."""
    moves = table.moves[start:end]
    if any(move.seat == number and move.maker is Maker.PERSON for move in moves):
        return True
    makers = {move.maker for move in moves if move.seat == number}
    seat = table.seats[number]
    sat_through = table.stage is Stage.FINISHED and seat.presence is Presence.PRESENT
    had_no_choice = makers == {Maker.AUTOMATIC} and sat_through and not seat.is_latecomer
    return had_no_choice and not table.is_computer(number)


def _was_carried(moves: Sequence[Move], number: int, joined: int = 0) -> bool:
    """Say whether a computer, or an earlier owner, made more than a third of a seat's moves."""
    is_own = [
        move.maker is Maker.PERSON and at >= joined
        for at, move in enumerate(moves)
        if move.seat == number and move.maker is not Maker.AUTOMATIC
    ]
    return 3 * is_own.count(False) > len(is_own)
