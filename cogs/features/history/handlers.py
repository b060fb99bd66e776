"""`/hearts history`."""

from cogs.delivery.messages.reply import Reply
from cogs.features.history import screens
from cogs.handling.routes import on
from cogs.handling.services import Services
from engine.challenges.challenge import Challenge
from engine.store.standings import history


@on(screens.HISTORY)
async def show_history(reply: Reply, services: Services, _control: str, page: int) -> None:
    found = await services.database.read(history.page, reply.place.id, reply.user_id, page)
    await reply.show(screens.history(reply.words, found))


@on(screens.DEALS)
async def show_deals(
    reply: Reply, services: Services, challenge: Challenge, control: str, page: int
) -> None:
    found = await services.database.read(history.deals_of, challenge.id, reply.user_id, page)
    screen = screens.deals(reply.words, challenge, found)
    await (reply.send(screen) if control == "open" else reply.update(screen))
