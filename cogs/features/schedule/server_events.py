"""Lists a scheduled tournament among its server's events, and takes it off if it falls through."""

from functools import partial

from cogs.delivery.http.faults import DeliveryError, unless_transient
from cogs.delivery.scheduling.outbox import Job, Priority
from cogs.handling.services import Services
from cogs.ui.buttons import message_url
from engine.tournaments import progress
from engine.tournaments.tournament import Phase, Tournament

_LEAST_NOTICE = 60  # seconds; Discord refuses a start in the past


def may_add_events(services: Services, guild_id: int) -> bool:
    guild = services.api.server(guild_id)
    allowed = guild and guild.me.guild_permissions
    return bool(allowed and (allowed.create_events or allowed.manage_events))


def refresh(services: Services, tournament: Tournament) -> None:
    if _is_to_be_added(services, tournament) or _is_to_be_deleted(services, tournament):
        job = Job(Priority.REFRESH, None, partial(_put_right, services, tournament.id))
        services.outbox.want(("event", tournament.id), job)


def _is_to_be_added(services: Services, tournament: Tournament) -> bool:
    is_ahead = (tournament.starts_at or 0) > services.tables.clock() + _LEAST_NOTICE
    is_due = tournament.is_scheduled and tournament.phase is Phase.SIGN_UP and is_ahead
    is_new = tournament.server_event_id is None
    return is_due and is_new and may_add_events(services, tournament.guild_id)


def _is_to_be_deleted(services: Services, tournament: Tournament) -> bool:
    is_early = tournament.matches and services.tables.clock() < (tournament.starts_at or 0)
    is_off = tournament.phase in (Phase.CANCELLED, Phase.EXPIRED)
    has_moved = tournament.server_event_at != tournament.starts_at
    return bool(tournament.server_event_id and (is_early or is_off or has_moved))


async def _put_right(services: Services, tournament_id: int) -> None:
    async def note(event_id: int | None) -> None:
        await services.tournaments.change(
            tournament_id, lambda it, _: it.changed(server_event_id=event_id, server_event_at=at)
        )

    tournament = await services.tournaments.get(tournament_id)
    at = tournament.starts_at
    if _is_to_be_deleted(services, tournament):
        with unless_transient():
            await services.api.delete_event(tournament.guild_id, tournament.server_event_id or 0)
        await note(None)
    elif _is_to_be_added(services, tournament):
        await note(0)  # first, since an event has no nonce and a second try might double it
        try:
            await note(await _add(services, tournament))
        except DeliveryError as error:
            if error.wait:  # a rate limit, so it did not land
                await note(None)
                raise


async def _add(services: Services, tournament: Tournament) -> int:
    say, start = services.languages.of_place(tournament), tournament.starts_at or 0
    seconds = 60 * progress.minutes_a_round(tournament) * (tournament.rounds + 1)
    return await services.api.add_event(
        tournament.guild_id,
        say("Hearts tournament"),
        say("To play, tap Join on the sign-up in <#{channel}>.", channel=tournament.channel_id),
        message_url(tournament.place, None),
        (start, start + seconds),
    )
