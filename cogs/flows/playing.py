"""The hand: opening the panel, passing, playing, and the rules."""

from functools import partial

from cogs.delivery import Reply
from cogs.flows.visit import Answer, Visits
from cogs.screens import panel
from cogs.screens.guide import guide
from engine.recent import Recent
from engine.rules import Card, Cards
from engine.store import Database, servers
from engine.tables import RefusalError, Seating, Table, Tables, play, player_view

_DOUBLE_TAP_SECONDS = 0.5


class Playing:
    def __init__(
        self,
        visits: Visits,
        tables: Tables,
        seating: Seating,
        database: Database,
        *,
        guards_double_taps: bool,
    ) -> None:
        self._visits = visits
        self._tables = tables
        self._seating = seating
        self._database = database
        self._guards_double_taps = guards_double_taps
        self._last_played: Recent[tuple[int, int], float] = Recent(2000)

    async def hand(self, reply: Reply) -> None:
        table = await self._seating.find(reply.user_id, reply.channel_id, daily=True)
        if table is None:
            raise await self._visits.no_seat(reply)
        await self._visits.look(reply, table.id)

    async def choose(
        self, reply: Reply, table_id: int, turn: int, card: Card, *, wanted: bool
    ) -> None:
        change = partial(play.choose, user_id=reply.user_id, turn=turn, card=card, wanted=wanted)
        await self._visits.change(reply, table_id, change)

    async def pass_cards(self, reply: Reply, table_id: int, turn: int, cards: Cards) -> None:
        change = partial(play.move, user_id=reply.user_id, turn=turn, cards=cards)
        await self._visits.change(reply, table_id, change, Answer.MOVE)

    async def play(self, reply: Reply, table_id: int, turn: int, card: Card) -> None:
        seat = (table_id, reply.user_id)

        def play_once(table: Table, now: float) -> Table:
            played = play.move(table, now, reply.user_id, turn, (card,))
            # After a won trick the buttons shift, and a double tap would lead some other card.
            last = self._last_played.get(seat)
            if last is not None and reply.received_at - last < _DOUBLE_TAP_SECONDS:
                raise RefusalError("That looked like a double tap, so only one card was played.")
            if self._guards_double_taps:
                self._last_played[seat] = reply.received_at
            return played

        await self._visits.change(reply, table_id, play_once, Answer.MOVE)

    async def scores(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        view = player_view(table, table.require_seat(reply.user_id))
        await self._visits.look(reply, table_id, panel.scores(view))

    async def rules(self, reply: Reply, table_id: int | None = None) -> None:
        """Explain the game with the rules of the table in question, else the server's."""
        table = await self._table_in_question(reply, table_id)
        if table:
            setup = table.setup
        else:
            setup = await self._database.read(servers.defaults, reply.guild_id)
        players = setup.size_for(len(table.seats) if table else 0)
        await reply.send(guide(setup, players, is_table=table is not None))

    async def _table_in_question(self, reply: Reply, table_id: int | None) -> Table | None:
        if table_id is not None:
            return await self._visits.table(reply, table_id)
        if own := await self._seating.find(reply.user_id, reply.channel_id, daily=True):
            return own
        here = await self._seating.tables_in(reply.guild_id, reply.channel_id, most=2)
        return here[0] if len(here) == 1 else None
