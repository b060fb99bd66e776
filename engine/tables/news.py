"""Who must be told what, derived from a table before and after a change.

A turn is not among the topics: `agenda.awaited` says whose it is at any moment.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from engine.tables import agenda, votes
from engine.tables.seat import Presence, Removal, Seat
from engine.tables.table import Stage, Table, VoteResult


class Topic(StrEnum):
    # Something waits for you.
    VOTE = "vote"
    PAUSE = "pause"
    REMINDER = "reminder"  # of deals left in a challenge, or a tournament about to start
    JOINED = "joined"  # your lobby
    FILLED = "filled"
    HURRIED = "hurried"
    # Something was done to you.
    TIMED_OUT = "timed_out"
    AWAY = "away"
    PAUSED = "paused"
    RESUMED = "resumed"
    DECLINED = "declined"  # your request to pause or to end
    CLOSING = "closing"
    REMOVED = "removed"
    DROPPED = "dropped"  # from a tournament, for missing a round
    # It is over.
    OVER = "over"


class News(NamedTuple):
    user_id: int
    topic: Topic
    removal: Removal | None = None


def between(before: Table, after: Table) -> list[News]:
    if not after.kind.has_news or _is_only_a_move(before, after):
        return []
    known = set(_state_of(before))
    found = [it for it in _state_of(after) if it not in known]
    if before.is_on_break:
        found += _on_the_clock(after)
    found += [*_turned_down(before, after), *_arrivals(before, after)]
    roles = {guest.id: guest.removal.role for guest in before.guests if guest.removal}
    return found + [
        News(guest.id, Topic.REMOVED, guest.removal)
        for guest in after.guests
        if guest.removal and guest.removal.role is not roles.get(guest.id)
        if not guest.removal.role.is_kick
    ]


def still_holds(news: News, table: Table) -> bool:
    """Say whether news that has not been delivered is still worth hearing."""
    if news.topic is Topic.REMOVED:
        return not table.holds(news.user_id)
    if news.topic in (Topic.JOINED, Topic.FILLED):
        return table.stage is Stage.LOBBY and table.seat_of(news.user_id) == 0 and table.people > 1
    if news.topic is Topic.DECLINED:
        return table.stage.is_open and table.holds(news.user_id)
    return news in (_on_the_clock(table) if news.topic is Topic.RESUMED else _state_of(table))


def _is_only_a_move(before: Table, after: Table) -> bool:
    is_same = before.stage is after.stage and before.warned_at == after.warned_at
    is_same = is_same and before.is_hurried == after.is_hurried
    return is_same and before.seats is after.seats and before.guests is after.guests


def _state_of(table: Table) -> Iterator[News]:
    for number, seat in enumerate(table.seats):
        if seat.person and not seat.removal:
            topics = _while_open(table, number) if table.stage.is_open else _at_the_end(table, seat)
            yield from (News(seat.person.id, topic) for topic in topics)


def _while_open(table: Table, number: int) -> Iterator[Topic]:
    seat = table.seats[number]
    has_left = seat.presence is Presence.LEFT
    # Someone who has left is warned only if the table is waiting for them to come back.
    if table.is_warned and (not has_left or table.is_paused):
        yield Topic.CLOSING
    if has_left:
        return
    if table.is_voting and number in votes.holdouts(table):
        yield Topic.VOTE
    if seat.presence is Presence.AWAY:
        yield Topic.AWAY
        return
    if table.is_hurried and number in agenda.awaited(table):
        yield Topic.HURRIED
    if seat.misses:
        yield Topic.TIMED_OUT
    if table.is_on_break:
        yield Topic.PAUSED
    is_asked = any(other.wants_pause and other.is_attended for other in table.seats)
    if is_asked and not seat.wants_pause:
        yield Topic.PAUSE


def _at_the_end(table: Table, seat: Seat) -> Iterator[Topic]:
    assert seat.person is not None
    is_own_doing = table.ended_by is not None and table.ended_by.id == seat.person.id
    is_shared = table.kind.is_between_people and table.game is not None
    # A lobby or a game alone that lapses has had its warning, which said when.
    is_news = is_shared or table.ended_by is not None or table.stage is Stage.FINISHED
    is_news = is_news or (table.stage is Stage.ENDED and table.people > 1)
    if is_news and table.kind.is_public and not is_own_doing and table.holds(seat.person.id):
        yield Topic.OVER


def _turned_down(before: Table, after: Table) -> Iterator[News]:
    is_declined = before.is_voting and after.vote.result is VoteResult.DECLINED
    plays_on = not before.is_on_break and not any(seat.wants_pause for seat in after.seats)
    for seat in before.seats:
        if seat.person and ((seat.votes_to_end and is_declined) or (seat.wants_pause and plays_on)):
            yield News(seat.person.id, Topic.DECLINED)


def _arrivals(before: Table, after: Table) -> Iterator[News]:
    host = after.seats[0].person if after.stage is Stage.LOBBY else None
    if host and after.people > before.people:
        is_full = after.people == after.setup.size_for(1)
        yield News(host.id, Topic.FILLED if is_full else Topic.JOINED)


def _on_the_clock(table: Table) -> Iterator[News]:
    for number in agenda.awaited(table):
        if (person := table.seats[number].person) and agenda.is_clocked(table, number):
            yield News(person.id, Topic.RESUMED)
