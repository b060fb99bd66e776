"""`/hearts learn` and `/hearts rules`."""

from cogs.delivery.messages.reply import Reply
from cogs.features.learn.kind import LESSON
from cogs.features.learn.lesson import LAYOUT, SETUP
from cogs.features.learn.screens.guide import guide
from cogs.features.learn.screens.lesson import LEARN
from cogs.handling import at_table
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.buttons import RULES
from engine.store import servers
from engine.tables import Table, lobby


@on(LEARN)
async def learn(reply: Reply, services: Services) -> None:
    now, learner = services.tables.clock(), at_table.person(reply, services)
    table = lobby.deal(
        lobby.open_lobby(reply.place, learner, SETUP, now, LESSON), now, learner.id, LAYOUT
    )
    table = await services.seating.resume_or_add(learner.id, table)
    await services.chores.play_instant_moves(table.id)
    await at_table.open_panel(reply, services, table.id)


@on(RULES)
async def rules_at(reply: Reply, _: Services, table: Table) -> None:
    players = table.setup.size_for(len(table.seats))
    await reply.send(guide(reply.words, table.setup, players, is_table=True, kind=table.kind))


async def rules(reply: Reply, services: Services) -> None:
    """Explain the game with the rules of the table in question, else the server's."""
    own = await services.seating.find(reply.user_id, reply.channel_id, or_private=True)
    here = [own] if own else await services.seating.tables_in(reply.place, most=2)
    if len(here) == 1:
        await rules_at(reply, services, here[0])
    else:
        setup = services.database.look_up(servers.defaults, reply.place.id)
        await reply.send(guide(reply.words, setup, setup.size_for(0), is_table=False))
