"""The vote to end a game early: who has a say, and what becomes of it."""

from dataclasses import replace

from engine.tables.errors import Refusal, RefusalError
from engine.tables.table import Stage, Table, Vote, VoteResult

AWAY_SAY_SECONDS = 300


def holdouts(table: Table) -> list[int]:
    """List the seats that have yet to agree.

    The game belongs to those who were dealt in, while any of them has a seat. One of them must
    agree, and so must each who has a say.
    """
    people = {at: seat for at, seat in enumerate(table.seats) if seat.person}
    owners = {at: seat for at, seat in people.items() if not seat.is_latecomer} or people
    counted = {at: seat for at, seat in owners.items() if seat.has_say or seat.votes_to_end}
    return [at for at, seat in (counted or owners).items() if not seat.votes_to_end]


def require_open(table: Table, user_id: int, number: int | None) -> int:
    """Return the seat that answers a vote, unless that vote is over. No number means any vote."""
    seat = table.require_seat(user_id)
    table.require_open()
    if not table.is_voting or number not in (None, table.vote.number):
        raise RefusalError(Refusal.VOTE_OVER)
    table.require_holding(user_id)
    return seat


def cast(table: Table, seat: int) -> Table:
    if not table.is_voting:
        table = replace(table, vote=Vote(table.vote.number + 1))
    return settle(table.with_seat(seat, votes_to_end=True))


def withdraw(table: Table, seat: int) -> Table:
    voters = [at for at, each in enumerate(table.seats) if each.votes_to_end]
    if voters == [seat]:
        return table.without_votes(VoteResult.WITHDRAWN)
    return table.with_seat(seat, votes_to_end=False)


def decline(table: Table, seat: int) -> Table:
    return table.without_votes(VoteResult.DECLINED) if seat in holdouts(table) else table


def lose_say(table: Table, seat: int) -> Table:
    return settle(table.with_seat(seat, say_until=None))


def settle(table: Table) -> Table:
    """End the game if nobody with a say is left to agree."""
    is_carried = table.is_voting and not holdouts(table)
    return replace(table, stage=Stage.ENDED) if is_carried else table
