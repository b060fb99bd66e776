"""How a tournament moves on: the start, each round, the final and the end."""

import random
from collections.abc import Sequence

from engine.tables import Refusal, Speed
from engine.tables.errors import RefusalError
from engine.tournaments.draw import draw_tables
from engine.tournaments.standings import standings
from engine.tournaments.tournament import (
    FEWEST_PEOPLE,
    Ending,
    Match,
    Phase,
    Score,
    Status,
    Tournament,
)

FEWEST_FOR_A_FINAL, FINALISTS = 8, 4
SECONDS_A_CARD = {Speed.FAST: 4, Speed.NORMAL: 5, Speed.RELAXED: 10}
_SMALLEST_TABLE = 3
_SIGN_UP_SECONDS = 24 * 3600  # after it opens, or after its start time
_WARNING_SECONDS = 4 * 3600
_REMINDER_SECONDS = _GRACE_SECONDS = 15 * 60  # before and after a scheduled start
_CARDS_A_DEAL = 60  # the pass takes as long as eight


def start(tournament: Tournament, now: float) -> Tournament:
    tournament.require_open()
    if tournament.phase is not Phase.SIGN_UP:
        raise RefusalError(Refusal.TOURNAMENT_STARTED)
    if (people := len(tournament.still_in)) < FEWEST_PEOPLE:
        raise RefusalError(Refusal.TOURNAMENT_TOO_SMALL, limit=FEWEST_PEOPLE, people=people)
    return advance(tournament.changed(phase=Phase.PLAYING), now)


def cancel(tournament: Tournament, now: float, by: int | None = None) -> Tournament:
    if not tournament.phase.is_open:
        return tournament
    return tournament.changed(phase=Phase.CANCELLED, ended_at=now, cancelled_by=by)


def move_start(tournament: Tournament, _now: float, to: float) -> Tournament:
    is_to_start = tournament.phase is Phase.SIGN_UP
    return tournament.changed(starts_at=to, is_reminded=False) if is_to_start else tournament


def record(
    tournament: Tournament, _now: float, match: Match, scores: Sequence[Score]
) -> Tournament:
    """Note a match's result, unless it has one, and drop those who never came to it."""
    if (match.round, match.number) not in ((it.round, it.number) for it in tournament.under_way):
        return tournament
    for index, score in zip(match.entrants, scores, strict=True):
        if score.was_absent and score.ending is Ending.PLAYED_OUT and index in tournament.still_in:
            tournament = tournament.with_status(index, Status.DROPPED)
    return tournament.with_match(match, scores=tuple(scores))


def advance(tournament: Tournament, now: float) -> Tournament:
    """Take the step that is due, if any is."""
    if tournament.phase is Phase.SIGN_UP:
        return _start_or_expire(tournament, now)
    if tournament.phase is not Phase.PLAYING or tournament.under_way:
        return tournament
    ranked, still_in = standings(tournament), tournament.still_in
    played = [it.entrant for it in ranked if it.has_played]
    if tournament.round < tournament.rounds and len(still_in) >= _SMALLEST_TABLE:
        return _next_round(tournament, still_in)
    finalists = [at for at in played if at in still_in][:FINALISTS]
    has_final = tournament.round == tournament.rounds and has_more_rounds(tournament)
    if has_final and len(finalists) >= _SMALLEST_TABLE:
        return _next_round(tournament, finalists)
    finished = tournament.changed(phase=Phase.FINISHED, ended_at=now)
    champion = next((it.entrant for it in standings(finished) if it.has_played), None)
    return finished.changed(champion=champion)


def stops_without_one_more(tournament: Tournament) -> bool:
    return tournament.round < tournament.rounds and len(tournament.still_in) <= _SMALLEST_TABLE


def has_more_rounds(tournament: Tournament) -> bool:
    """Say whether a round, or a final, is or may be due after the latest."""
    if tournament.round != tournament.rounds:
        return tournament.round < tournament.rounds
    may_have_played = {
        at
        for match in tournament.matches
        for seat, at in enumerate(match.entrants)
        if match.scores is None or not match.scores[seat].was_absent
    }
    return len(may_have_played) >= FEWEST_FOR_A_FINAL


def next_look(tournament: Tournament, now: float) -> float | None:
    """Return when `advance` may next have something to do, though nothing else has happened."""
    if tournament.phase is not Phase.SIGN_UP:
        return None
    starts_at = tournament.starts_at
    if starts_at and now < starts_at:
        return starts_at - _REMINDER_SECONDS * _owes_a_reminder(tournament)
    return expires_at(tournament) - _WARNING_SECONDS * _owes_a_warning(tournament)


def expires_at(tournament: Tournament) -> float:
    """Return when a sign-up lapses. A late warning still leaves time to start it."""
    return max(_last_start(tournament), (tournament.warned_at or 0) + _WARNING_SECONDS / 2)


def minutes_a_round(tournament: Tournament) -> int:
    setup = tournament.setup
    return round((setup.rules.deals or 0) * _CARDS_A_DEAL * SECONDS_A_CARD[setup.speed] / 60)


def _start_or_expire(tournament: Tournament, now: float) -> Tournament:
    is_due = tournament.starts_at and tournament.starts_at <= now < _last_start(tournament)
    if is_due and len(tournament.still_in) >= FEWEST_PEOPLE:
        return start(tournament, now)
    if _owes_a_reminder(tournament) and 0 < (tournament.starts_at or 0) - now <= _REMINDER_SECONDS:
        return tournament.changed(is_reminded=True)
    if _owes_a_warning(tournament) and now >= _last_start(tournament) - _WARNING_SECONDS:
        return tournament.changed(warned_at=now)
    if now >= expires_at(tournament):
        return tournament.changed(phase=Phase.EXPIRED, ended_at=now)
    return tournament


def _last_start(tournament: Tournament) -> float:
    wait = _GRACE_SECONDS if tournament.is_scheduled else _SIGN_UP_SECONDS
    return (tournament.starts_at or tournament.opened_at) + wait


def _owes_a_reminder(tournament: Tournament) -> bool:
    return tournament.is_scheduled and not tournament.is_reminded


def _owes_a_warning(tournament: Tournament) -> bool:
    return not (tournament.is_scheduled or tournament.warned_at)


def _next_round(tournament: Tournament, people: list[int]) -> Tournament:
    number = tournament.round + 1
    earlier = (match.entrants for match in tournament.matches)
    tables = draw_tables(people, earlier, random.Random(tournament.seed + number))
    channel_id = None if tournament.has_threads else tournament.channel_id
    matches = (
        Match(round=number, number=at, entrants=seats, channel_id=channel_id)
        for at, seats in enumerate(tables, start=1)
    )
    return tournament.changed(matches=(*tournament.matches, *matches))
