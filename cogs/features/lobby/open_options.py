"""Deletes a lobby's private Options messages when it ends. One left under a panel would hide it."""

from functools import partial

from cogs.delivery.http.faults import unless_transient
from cogs.delivery.messages.reply import Reply
from cogs.delivery.messages.senders import WithToken
from cogs.delivery.scheduling.outbox import Priority
from cogs.handling.services import Services
from engine.tables import Stage, Table


async def note(reply: Reply, services: Services, table_id: int, message_id: int) -> None:
    """Keep the token of the latest answer in that message, which lasts longest."""
    others = services.open_options.get(table_id, {})
    services.open_options[table_id] = others | {message_id: services.tokens.of(reply)}
    refresh(services, await services.tables.get(table_id))  # it may have been dealt meanwhile


def refresh(services: Services, table: Table) -> None:
    if table.stage is Stage.LOBBY:
        return
    for message_id, token in services.open_options.pop(table.id, {}).items():
        if services.tokens.until_last_edit(token) > 0:
            sender = services.senders.with_token(token)
            job = sender.job(Priority.ALERT, partial(_delete, sender, message_id))
            services.outbox.want(("delete", message_id), job)


async def _delete(sender: WithToken, message_id: int) -> None:
    with unless_transient():
        await sender.delete(message_id)
