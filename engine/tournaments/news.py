"""Who must be told what of a tournament. Those at one of its tables hear it from that table."""

from collections.abc import Iterator

from engine.tables.news import News, Topic
from engine.tournaments.progress import has_more_rounds
from engine.tournaments.tournament import Phase, Status, Tournament


def between(before: Tournament, after: Tournament) -> list[News]:
    known = {it[:2] for it in _state_of(before)}
    if before.is_reminded:  # whoever joins now needs none
        known |= {(it.user_id, Topic.REMINDER) for it in after.entrants if it.user_id}
    at_a_table = {after.entrants[at].user_id for it in after.under_way for at in it.entrants}
    return [it for it in _state_of(after) if it[:2] not in known and it.user_id not in at_a_table]


def still_holds(news: News, tournament: Tournament) -> bool:
    return news in _state_of(tournament)


def _state_of(tournament: Tournament) -> Iterator[News]:
    organiser = tournament.organiser.user_id
    if organiser and tournament.phase is Phase.SIGN_UP and tournament.warned_at:
        yield News(organiser, Topic.CLOSING)
    was_stopped = tournament.phase in (Phase.CANCELLED, Phase.EXPIRED)
    for user_id, _, _, status, removal in tournament.entrants:
        if user_id is None:
            continue
        if removal:
            yield from [News(user_id, Topic.REMOVED, removal)] * (not removal.role.is_kick)
        elif tournament.phase is Phase.SIGN_UP and tournament.is_reminded:
            yield News(user_id, Topic.REMINDER)
        elif status is Status.DROPPED and tournament.phase.is_open and has_more_rounds(tournament):
            yield News(user_id, Topic.DROPPED)
        elif status is Status.IN and was_stopped and user_id != tournament.cancelled_by:
            yield News(user_id, Topic.OVER)
