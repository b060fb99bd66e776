"""Taking someone to the deal that they are on, in a challenge or the daily deal."""

from dataclasses import replace

from cogs.delivery.messages.reply import Reply
from cogs.features.challenge.screens import lines
from cogs.handling import at_table
from cogs.handling.services import Services
from engine.challenges.challenge import Challenge
from engine.rules import Game, Layout
from engine.store.challenges import challenge_rows, entries
from engine.tables import NoSuchTableError, Person, Table, lobby
from engine.tables.kind import Kind
from engine.tables.place import Place


def new_layouts(services: Services, challenge: Challenge) -> list[Layout]:
    game = Game(challenge.setup.capacity, challenge.setup.rules)
    return [services.tables.new_dealer()(game) for _ in range(challenge.deals)]


async def show_deal(
    reply: Reply, services: Services, challenge: Challenge, kind: Kind, welcome: str
) -> Table:
    """Answer with a panel. `welcome` is its note for someone who has just entered."""
    place = challenge.place if challenge.is_public else reply.place
    is_new = not services.database.look_up(entries.latest, challenge.id, reply.user_id).deal
    table = await current_table(services, challenge, kind, at_table.person(reply, services), place)
    notes = [welcome if is_new else None, lines.new_opponents(reply.words, challenge)]
    await at_table.look(reply, services, table.id, "\n".join(filter(None, notes)) or None)
    return table


async def current_table(
    services: Services, challenge: Challenge, kind: Kind, person: Person, place: Place
) -> Table:
    """Return someone's deal under way, or else deal their next, or else return their last."""
    async with services.entrants[challenge.id, person.id]:
        deal, table_id = services.database.look_up(entries.latest, challenge.id, person.id)
        is_last = deal == challenge.deals
        try:
            if table_id and ((table := await services.tables.get(table_id)).is_open or is_last):
                return table
        except NoSuchTableError:  # a damaged deal is lost, and the next goes on
            if is_last:
                raise
        game = services.database.look_up(challenge_rows.dealt_game, challenge, deal + 1)
        table = lobby.open_lobby(
            place, person, challenge.setup, now := services.tables.clock(), kind
        )
        table = replace(table, challenge_deal=challenge.deal(deal + 1))
        # Only a first deal can be refused for want of room: what is under way goes on.
        add = services.tables.add if deal else services.seating.add
        return await add(lobby.deal(table, now, person.id, game.deal.layout))
