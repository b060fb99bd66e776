"""A person's own preferences, and erasing their data."""

from functools import partial

from cogs.delivery.messages.reply import Reply
from cogs.features.account import screens
from cogs.handling import at_table
from cogs.handling.barring import even_if_barred
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.languages import read_language
from engine.store import people
from engine.tables import Preferences, Refusal, Table, attendance
from engine.tables.errors import RefusalError


@even_if_barred
async def preferences(
    reply: Reply, services: Services, choices: dict[str, bool], language: str | None = None
) -> None:
    """Apply any choices, and show the preferences."""
    user_id = reply.user_id
    if language:
        await services.languages.choose_for_person(user_id, read_language(language))
        reply.words = services.languages.of_person(user_id)
    screen = screens.preferences(
        reply.words,
        await _apply(services, user_id, choices),
        services.languages.choice_of(user_id),
        dms_are_closed=services.dms.is_closed(user_id),
        dms_are_suspended=services.dms.are_suspended,
    )
    await (reply.update(screen) if reply.clicked_id else reply.send(screen))


@on(screens.PREFER)
@even_if_barred
async def switch(reply: Reply, services: Services, name: str, is_on: bool) -> None:
    await preferences(reply, services, {name: is_on})


@on(screens.LANGUAGE)
@even_if_barred
async def choose_language(reply: Reply, services: Services) -> None:
    await preferences(reply, services, {}, reply.values[0])


@on(screens.INSTANT)
async def set_instant(reply: Reply, services: Services, table: Table, is_on: bool) -> None:
    async def act(latest: Table) -> None:
        await at_table.check_in(reply, services, latest)
        await _apply(services, reply.user_id, {"instant": is_on})

    await at_table.run(reply, services, table.id, act)


@even_if_barred
async def ask_to_forget(reply: Reply, services: Services) -> None:
    seats = await services.database.read(people.seats_digest, reply.user_id)
    await reply.send(screens.confirm_forget(reply.words, seats))


@on(screens.FORGET)
@even_if_barred
async def forget(reply: Reply, services: Services, offered_for: int | None) -> None:
    if offered_for not in (None, await services.database.read(people.seats_digest, reply.user_id)):
        raise RefusalError(Refusal.OLD_FORGET)
    await services.eraser.forget(reply.user_id)
    services.dms.forget(reply.user_id)
    services.languages.forget(reply.user_id)
    await reply.conclude("Your data is erased in every server and chat.")


async def _apply(services: Services, user_id: int, choices: dict[str, bool]) -> Preferences:
    """Store choices, at open tables too, and return every preference."""
    current = services.preferences(user_id)._replace(**choices)
    if choices:
        await services.database.write(people.set_preferences, user_id, current)
        if choices.get("dms"):
            await services.dms.reopen(user_id)
        prefer = partial(attendance.prefer, user_id=user_id, preferences=current)
        await services.seating.change_all_of(user_id, prefer)
    return current
