"""Keeps an invitation to the people for whom a seat is still held, and deletes one with none.

A call is deleted once its lobby has no room, or is dealt.
"""

from functools import partial

from cogs.delivery.http.faults import unless_transient
from cogs.delivery.scheduling.outbox import Priority
from cogs.features.lobby import screens
from cogs.handling.services import Services
from engine.store.posts import Invitation
from engine.tables import Stage, Table, table_view
from engine.tables.seat import Guest


def refresh(services: Services, table: Table) -> None:
    for invitation in services.posts.of(table).invitations if table.stage is not Stage.GONE else ():
        sender, message_id = services.senders.at(table), invitation.message_id
        if _is_out_of_date(table, invitation) and sender.can_delete(message_id):
            job = sender.job(Priority.REFRESH, partial(_put_right, services, table.id, invitation))
            services.outbox.want(("invitation", message_id), job)


def _is_out_of_date(table: Table, invitation: Invitation) -> bool:
    if invitation.is_call:
        return not table_view(table).has_room
    return len(_still_named(table, invitation)) < len(invitation.guests)


async def _put_right(services: Services, table_id: int, old: Invitation) -> None:
    table = await services.tables.get(table_id)
    if old not in services.posts.of(table).invitations:
        return
    sender, named, kept = services.senders.at(table), _still_named(table, old), []
    with unless_transient():
        if named:
            say, user_ids = services.languages.of_place(table), [it.id for it in named]
            await sender.edit(
                old.message_id, screens.invitation(say, table_view(table), None, user_ids)
            )
            kept = [Invitation(old.message_id, tuple(guest.number for guest in named))]
    with unless_transient():
        if not kept:
            await sender.delete(old.message_id)
    others = (it for it in services.posts.of(table).invitations if it != old)
    await services.posts.update(table, invitations=(*others, *kept))


def _still_named(table: Table, invitation: Invitation) -> list[Guest]:
    return [it for it in table.expected if table.is_open and it.number in invitation.guests]
