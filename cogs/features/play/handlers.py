"""The hand: opening the panel, passing, playing, and the rules."""

from functools import partial

from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.reply import Reply
from cogs.features.learn.screens.guide import guide
from cogs.features.play.screens.games import for_spectator, own_games
from cogs.features.play.screens.scores import scores as scores_screen
from cogs.handling.at_table import Visits
from cogs.ui.faces import text_faces
from engine.rules import Card, Cards
from engine.store import Database, people, servers
from engine.tables import RefusalError, Seating, Table, play, player_view, table_view
from engine.tables.errors import Refusal
from engine.tables.seat import Welcome


class Playing:
    def __init__(
        self,
        visits: Visits,
        seating: Seating,
        database: Database,
        emojis: CardEmojis,
        *,
        guards_double_taps: bool,
    ) -> None:
        self._visits = visits
        self._seating = seating
        self._database = database
        self._emojis = emojis
        self._guards_double_taps = guards_double_taps

    async def hand(self, reply: Reply) -> None:
        table = await self._seating.find(reply.user_id, reply.channel_id, daily=True)
        if table is None:
            raise await self._visits.no_seat(reply)
        await self._visits.look(reply, table.id)

    async def own_hand(self, reply: Reply, table_id: int) -> None:
        """Answer My hand, which spectators tap too."""
        table = await self._visits.table(reply, table_id)
        if table.seat_of(reply.user_id) is not None or not table.kind.is_public:
            await self._visits.look(reply, table_id)
            return
        table.require_open()
        is_expected = any(guest.id == reply.user_id for guest in table.expected)
        is_barred = table.welcome_of(reply.user_id) is Welcome.BARRED
        may_join = (table.has_room or is_expected) and not (
            is_barred or table.is_shut_for_this_deal
        )
        preferences = self._database.look_up(people.preferences, reply.user_id)
        faces = text_faces(reply.words, is_spoken=preferences.screen_reader)
        await reply.send(for_spectator(reply.words, table_view(table), faces, may_join=may_join))

    async def games(self, reply: Reply) -> None:
        tables = await self._seating.tables_of(reply.user_id)
        seats = ((table, table.seat_of(reply.user_id)) for table in tables)
        views = [player_view(table, seat) for table, seat in seats if seat is not None]
        await reply.send(own_games(reply.words, views))

    async def choose(
        self, reply: Reply, table_id: int, turn: int, card: Card, *, wanted: bool
    ) -> None:
        change = partial(play.choose, user_id=reply.user_id, turn=turn, card=card, wanted=wanted)
        await self._visits.run(reply, table_id, self._visits.applying(change))

    async def pass_cards(self, reply: Reply, table_id: int, turn: int, cards: Cards) -> None:
        change = partial(play.move, user_id=reply.user_id, turn=turn, cards=cards)
        await self._visits.move(reply, table_id, change)

    async def play(self, reply: Reply, table_id: int, turn: int, card: Card) -> None:
        guarded = partial(play.move_once, tapped_at=reply.received_at)
        move = guarded if self._guards_double_taps else play.move
        change = partial(move, user_id=reply.user_id, turn=turn, cards=(card,))
        await self._visits.move(reply, table_id, change)

    async def scores(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        view, say = player_view(table, table.require_seat(reply.user_id)), reply.words
        if view.cards is None:
            raise RefusalError(Refusal.NOT_DEALT)
        faces = self._emojis.faces(say, is_spoken=view.preferences.screen_reader)
        await reply.send(scores_screen(say, view, view.cards, faces))

    async def rules(self, reply: Reply, table_id: int | None = None) -> None:
        """Explain the game with the rules of the table in question, else the server's."""
        table = await self._table_in_question(reply, table_id)
        setup = table.setup if table else self._database.look_up(servers.defaults, reply.place.id)
        players = setup.size_for(len(table.seats) if table else 0)
        await reply.send(guide(reply.words, setup, players, is_table=table is not None))

    async def _table_in_question(self, reply: Reply, table_id: int | None) -> Table | None:
        if table_id is not None:
            return await self._visits.table(reply, table_id)
        if own := await self._seating.find(reply.user_id, reply.channel_id, daily=True):
            return own
        here = await self._seating.tables_in(reply.place, most=2)
        return here[0] if len(here) == 1 else None
