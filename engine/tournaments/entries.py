"""People entering a tournament and leaving it."""

from engine.tables import Person, Refusal
from engine.tables.errors import RefusalError
from engine.tables.seat import Removal, Role
from engine.tournaments import progress
from engine.tournaments.tournament import MOST_PEOPLE, Entrant, Phase, Status, Tournament


def join(tournament: Tournament, _now: float, person: Person) -> Tournament:
    """Enter someone for the next round. If they were in before, they keep their points."""
    tournament.require_open()
    index, entrant = tournament.index_of(person.id), Entrant(*person[:3])
    status = None if index is None else tournament.entrants[index].status
    if status is Status.REMOVED:
        raise RefusalError(Refusal.REMOVED_FROM_TOURNAMENT)
    if status is not Status.IN and len(tournament.still_in) >= MOST_PEOPLE:
        raise RefusalError(Refusal.TOURNAMENT_FULL, limit=MOST_PEOPLE)
    if index is not None:
        if status is not Status.IN and not progress.has_more_rounds(tournament):
            raise RefusalError(Refusal.NO_ROUND_LEFT)
        return tournament.with_entrant(index, entrant)
    if tournament.round >= tournament.rounds:
        raise RefusalError(Refusal.NO_ROUND_LEFT)
    return tournament.changed(entrants=(*tournament.entrants, entrant))


def withdraw(tournament: Tournament, _now: float, user_id: int) -> Tournament:
    """Leave someone out of later rounds. A game that they are in goes on."""
    tournament.require_open()
    index = tournament.index_of(user_id)
    if index not in tournament.still_in or index is None:
        raise RefusalError(Refusal.NOT_ENTERED)
    if tournament.phase is Phase.SIGN_UP:
        others = (it for it in tournament.entrants if it.user_id != user_id)
        return tournament.changed(entrants=tuple(others))
    if not progress.has_more_rounds(tournament):
        raise RefusalError(Refusal.NOTHING_TO_MISS)
    return tournament.with_status(index, Status.WITHDRAWN)


def remove(tournament: Tournament, _now: float, user_id: int, removal: Removal) -> Tournament:
    """Take someone out of the standings and their game, and keep them out."""
    index = tournament.index_of(user_id)
    if index is None or not tournament.phase.is_open:
        return tournament
    removed = tournament.entrants[index]._replace(status=Status.REMOVED, removal=removal)
    return tournament.with_entrant(index, removed)


def kick(tournament: Tournament, now: float, user_id: int, moderator_id: int) -> Tournament:
    """Remove someone, and take from them any say as organiser."""
    if tournament.phase.is_open and tournament.organiser.user_id == user_id:
        tournament = tournament.changed(organiser=Entrant(None, "", ""))
    index = tournament.index_of(user_id)
    if index is not None and tournament.entrants[index].removal:
        return tournament
    return remove(tournament, now, user_id, Removal(Role.KICKER, moderator_id))


def unname(tournament: Tournament, _now: float, user_id: int) -> Tournament:
    """Remove a person's id and names, and nothing that other people's points or medals need."""

    def unnamed(it: Entrant) -> Entrant:
        if it.user_id != user_id:
            return it._replace(removal=it.removal and it.removal.without(user_id))
        return Entrant(None, "", "", Status.REMOVED if tournament.phase.is_open else it.status)

    return tournament.changed(
        organiser=unnamed(tournament.organiser),
        entrants=tuple(map(unnamed, tournament.entrants)),
        cancelled_by=None if tournament.cancelled_by == user_id else tournament.cancelled_by,
    )
