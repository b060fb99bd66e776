"""`/hearts-admin schedule` and its buttons."""

import asyncio
from collections.abc import Sequence
from typing import Any

from cogs.delivery.messages.reply import Reply
from cogs.features.schedule import screens
from cogs.features.schedule.server_events import may_add_events
from cogs.handling import acts, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from engine import schedules
from engine.schedules import Event, Schedule
from engine.store.club import schedule_rows
from engine.tables import Refusal
from engine.tables.errors import RefusalError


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
    await _conclude(reply, services, schedule)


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
    after = wanted._replace(moderator_id=reply.user_id).started_afresh(services.tables.clock())
    await services.database.write(schedule_rows.swap, before, after)
    await _conclude(reply, services, before)


async def _conclude(reply: Reply, services: Services, before: Schedule | None) -> None:
    await acts.record(reply, services, acts.SETTING, name="schedule")
    is_tournament = before is not None and before.event is Event.TOURNAMENT
    notes = [
        reply.words(
            "The tournament that is already open in <#{channel}> stays as it is. **Manage** on "
            "its message can cancel it.",
            channel=it.channel_id,
        )
        for it in services.tournaments.live
        if before and is_tournament and it.id == before.last_id and it.is_open
    ]
    try:
        await _show(reply, services, notes)
    finally:
        services.schedule_changes(reply.place.id)


async def _show(reply: Reply, services: Services, notes: Sequence[str] = ()) -> None:
    stored = services.database.look_up(schedule_rows.of_server, reply.place.id).values()
    may_add, now = may_add_events(services, reply.place.id), services.tables.clock()
    await reply.show(
        screens.overview(reply.words, stored, now, may_add_events=may_add, notes=notes)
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
