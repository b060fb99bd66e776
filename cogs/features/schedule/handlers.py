"""`/hearts-admin schedule` and its buttons."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from cogs.delivery.messages.reply import Reply
from cogs.features.schedule import screens
from cogs.features.schedule.server_events import may_add_events
from cogs.handling import acts, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.words import phrase
from engine import schedules
from engine.schedules import Event, Schedule
from engine.store.club import schedule_rows
from engine.tables import Refusal
from engine.tables.errors import RefusalError
from engine.tournaments import progress
from engine.tournaments.registry import Change
from engine.tournaments.tournament import Phase, Tournament


async def set_schedule(
    reply: Reply, services: Services, event: Event | None, typed: dict[str, Any]
) -> None:
    """Set one, or change only the options that were typed. With none, show them all."""
    _require_manager(reply)
    stored = services.database.look_up(schedule_rows.of_server, reply.place.id)
    if not typed and (event is None or event in stored):
        await show(reply, services)
        return
    if event is None:
        raise RefusalError(Refusal.SCHEDULE_INCOMPLETE, options="`event`")
    given, before = await _read(typed), stored.get(event)
    if before is None:
        usual: dict[str, Any] = {"channel_id": reply.channel_id}
        for other in stored.values():
            usual["zone"] = other.zone
        given = usual | ({} if event.is_weekly else {"weekday": 0}) | given
        needed = {"weekday": "`day`", "minute": "`time`", "zone": "`timezone`"}
        if missing := [option for name, option in needed.items() if name not in given]:
            raise RefusalError(Refusal.SCHEDULE_INCOMPLETE, options=reply.words.listing(missing))
    wanted = before._replace(**given) if before else Schedule(reply.place.id, event, **given)
    await _save(reply, services, before, wanted)


@on(screens.LIST)
async def show(reply: Reply, services: Services) -> None:
    _require_manager(reply)
    await _show(reply, services)


@on(screens.DRAFT)
async def change(
    reply: Reply,
    services: Services,
    control: str,
    schedule_id: int,
    weekday: int,
    minute: int,
    channel_id: int,
) -> None:
    before = _find(reply, services, schedule_id)
    value = actions.number(reply.values[0]) if reply.values else 0
    chosen: dict[str, dict[str, Any]] = {
        "day": {"weekday": value},
        "hour": {"minute": 60 * value + minute % 60},
        "minute": {"minute": minute - minute % 60 + value},
        "channel": {"channel_id": value},
    }
    so_far: dict[str, Any] = {"weekday": weekday, "minute": minute, "channel_id": channel_id}
    wanted = before if control == "open" else before._replace(**so_far | chosen.get(control, {}))
    if control == "save":
        await _save(reply, services, before, wanted)
    else:
        await reply.update(screens.draft(reply.words, wanted))


@on(screens.REMOVE)
async def remove(reply: Reply, services: Services, schedule_id: int) -> None:
    schedule = _find(reply, services, schedule_id)
    await services.database.write(schedule_rows.delete, schedule)
    notes = [reply.words("Removed: {what}.", what=screens.summary(reply.words, schedule))]
    if _sign_up(services, schedule):
        notes.append(
            reply.words("Its sign-up stays open. **Manage** on that message can cancel it.")
        )
    line = phrase("📅 {by} took this off the schedule: {what}.")
    await _conclude(reply, services, schedule, line, notes)


async def _read(typed: dict[str, Any]) -> dict[str, Any]:
    given = dict(typed)
    if "minute" in given:
        given["minute"] = schedules.read_minute(given["minute"])
    if "zone" in given:  # the first time, it reads the disk
        given["zone"] = await asyncio.to_thread(schedules.read_zone, given["zone"])
    return given


async def _save(
    reply: Reply, services: Services, before: Schedule | None, wanted: Schedule
) -> None:
    places.require_posting(reply, wanted.channel_id)
    now, sign_up, notes = services.tables.clock(), _sign_up(services, before), []
    is_moved = before is not None and wanted.is_elsewhere_than(before)
    if is_moved and (wanted.last_at or 0) > now:  # a tournament that has yet to be played
        wanted = wanted._replace(last_at=None)
    after = wanted._replace(moderator_id=reply.user_id).started_afresh(now)
    step: Change | None = None
    if is_moved and sign_up:
        at = after.next_at
        if sign_up.channel_id == after.channel_id and at - after.event.seconds_ahead <= now:
            step, after = partial(progress.move_start, to=at), after.having_run(at, was_used=True)
        else:
            step = partial(progress.cancel, by=reply.user_id)
            notes.append(
                reply.words("The sign-up that was open is cancelled, and its entrants are told.")
            )
    await services.database.write(schedule_rows.swap, before, after)
    if step and sign_up:
        await services.tournaments.change(sign_up.id, step)
    line = phrase("📅 {by} set the schedule: {what}.")
    await _conclude(reply, services, after, line, notes)


async def _conclude(
    reply: Reply, services: Services, schedule: Schedule, log_line: str, notes: Sequence[str]
) -> None:
    what = screens.summary(services.languages.of_server(reply.place.id), schedule)
    await acts.record(reply, services, log_line, what=what)
    try:
        await _show(reply, services, notes)
    finally:
        services.schedule_changes(reply.place.id)


def _sign_up(services: Services, schedule: Schedule | None) -> Tournament | None:
    """Return the sign-up that a schedule has open."""
    if schedule is None or schedule.event is not Event.TOURNAMENT:
        return None
    own = (it for it in services.tournaments.live if it.id == schedule.last_id)
    return next((it for it in own if it.phase is Phase.SIGN_UP), None)


async def _show(reply: Reply, services: Services, notes: Sequence[str] = ()) -> None:
    stored = services.database.look_up(schedule_rows.of_server, reply.place.id).values()
    sign_ups = [it for schedule in stored if (it := _sign_up(services, schedule))]
    may_add, now = may_add_events(services, reply.place.id), services.tables.clock()
    await reply.show(
        screens.overview(reply.words, stored, sign_ups, now, may_add_events=may_add, notes=notes)
    )


def _find(reply: Reply, services: Services, schedule_id: int) -> Schedule:
    _require_manager(reply)
    for schedule in services.database.look_up(schedule_rows.of_server, reply.place.id).values():
        if schedule.id == schedule_id:
            return schedule
    raise RefusalError(Refusal.OLD_SCHEDULE)


def _require_manager(reply: Reply) -> None:
    places.require_manager(reply)
    places.require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
