"""The hand: opening the panel, passing and playing."""

from functools import partial

from cogs.delivery.messages.reply import Reply, Source
from cogs.features.challenge.screens.public import listing
from cogs.features.play.screens.games import for_spectator, own_games
from cogs.features.play.screens.hand import PASS, PICK, PLAY, POINT, UNPICK
from cogs.features.play.screens.panel import HURRY, REFRESH, UNDO
from cogs.features.play.screens.scores import SCORES, scores
from cogs.handling import at_table
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.buttons import HAND, RETURN
from cogs.ui.faces import text_faces
from engine.rules import Card, Cards
from engine.store.challenges import entries
from engine.tables import Change, Refusal, Table, play, player_view, table_view, undo
from engine.tables.errors import RefusalError
from engine.tables.seat import Welcome


async def hand(reply: Reply, services: Services) -> None:
    if not await services.seating.find(reply.user_id, reply.channel_id, or_private=True):
        entered = await services.database.read(entries.open_to, reply.user_id, reply.place)
        if any(
            it.channel_id == reply.channel_id and done not in (None, it.deals)
            for it, done in entered
        ):
            await games(reply, services)  # they are between two deals of a challenge
            return
    await refresh(reply, services, await at_table.own_table(reply, services))


@on(REFRESH)
@on(RETURN)
async def refresh(reply: Reply, services: Services, table: Table) -> None:
    await at_table.look(reply, services, table.id)


@on(HAND)
async def own_hand(reply: Reply, services: Services, table: Table) -> None:
    """Answer My hand, which spectators tap too."""
    if table.seat_of(reply.user_id) is not None or not table.kind.is_public:
        await at_table.look(reply, services, table.id)
        return
    table.require_open()
    is_expected = any(guest.id == reply.user_id for guest in table.expected)
    is_shut = table.welcome_of(reply.user_id) is Welcome.BARRED or table.is_shut_for_this_deal
    may_join = (table.has_room or is_expected) and not is_shut
    faces = text_faces(reply.words, is_spoken=services.preferences(reply.user_id).screen_reader)
    await reply.send(for_spectator(reply.words, table_view(table), faces, may_join=may_join))


async def games(reply: Reply, services: Services) -> None:
    challenges = await services.database.read(entries.open_to, reply.user_id, reply.place)
    message_ids = {it.id: services.posts.of(it).message_id for it, _ in challenges}
    tables = [
        table
        for table in await services.seating.tables_of(reply.user_id)
        if not (table.challenge_deal and table.challenge_deal.id in message_ids)
    ]
    seats = ((table, table.seat_of(reply.user_id)) for table in tables)
    views = [player_view(table, seat) for table, seat in seats if seat is not None]
    board_ids = {table.id: services.posts.of(table).message_id for table in tables}
    also = listing(reply.words, challenges, message_ids, reply.place)
    await reply.send(own_games(reply.words, views, board_ids, also))


@on(PICK)
async def pick(reply: Reply, services: Services, table: Table, turn: int, card: Card) -> None:
    choose = partial(play.choose, user_id=reply.user_id, turn=turn, card=card, wanted=True)
    await _choose(reply, services, table, choose)


@on(UNPICK)
async def unpick(reply: Reply, services: Services, table: Table, turn: int, card: Card) -> None:
    choose = partial(play.choose, user_id=reply.user_id, turn=turn, card=card, wanted=False)
    await _choose(reply, services, table, choose)


@on(POINT)
async def point(reply: Reply, services: Services, table: Table, turn: int, card: Card) -> None:
    choose = partial(play.point_at, user_id=reply.user_id, turn=turn, card=card)
    await _choose(reply, services, table, choose)


@on(UNDO)
async def take_back(reply: Reply, services: Services, table: Table, undos: int, index: int) -> None:
    async def act(before: Table) -> str:
        step = partial(undo.undo, user_id=reply.user_id, undos=undos, index=index)
        await services.tables.change(table.id, step)
        if before.undos:
            return reply.words("↩️ Your move is taken back.")
        return reply.words(
            "↩️ Your move is taken back. This game now counts as played and not won, and nobody "
            "can join it."
        )

    await at_table.run(reply, services, table.id, act)


@on(HURRY)
async def hurry(reply: Reply, services: Services, table: Table) -> None:
    await at_table.change(reply, services, table.id, partial(play.hurry, user_id=reply.user_id))


@on(PASS)
async def pass_cards(
    reply: Reply, services: Services, table: Table, turn: int, cards: Cards
) -> None:
    await _move(
        reply, services, table, partial(play.move, user_id=reply.user_id, turn=turn, cards=cards)
    )


@on(PLAY)
async def play_card(reply: Reply, services: Services, table: Table, turn: int, card: Card) -> None:
    tap = play.Tap(reply.received_at, services.limits.double_tap_seconds)
    await _move(
        reply,
        services,
        table,
        partial(play.move_once, user_id=reply.user_id, turn=turn, card=card, tap=tap),
    )


@on(SCORES)
async def show_scores(reply: Reply, services: Services, table: Table) -> None:
    view, say = player_view(table, table.require_seat(reply.user_id)), reply.words
    if view.cards is None:
        raise RefusalError(Refusal.NOT_DEALT)
    await reply.send(scores(say, view, view.cards, services.emojis.faces(say, view.preferences)))


async def _move(reply: Reply, services: Services, table: Table, move: Change) -> None:
    """Pass or play. A panel that chat has buried is then replaced by one at the bottom."""
    if await at_table.change(reply, services, table.id, move) and reply.source is Source.PRIVATE:
        await at_table.bring_panel(reply, services, table.id)


async def _choose(reply: Reply, services: Services, table: Table, choose: Change) -> None:
    """Change what is chosen for a move. Any hint for that move stays."""

    async def act(_: Table) -> str | None:
        after = await services.tables.change(table.id, choose)
        return services.hints.get((table.id, after.turn, reply.user_id))

    await at_table.run(reply, services, table.id, act)
