"""What happens after a command or a click: check with the table, then answer."""

from cogs.delivery import Courier
from cogs.flows.account import Account
from cogs.flows.admin import Admin
from cogs.flows.coaching import Coaching
from cogs.flows.daily import Daily
from cogs.flows.inviting import Inviting
from cogs.flows.lobby import Lobby
from cogs.flows.organising import Organising
from cogs.flows.playing import Playing
from cogs.flows.replaying import Replaying
from cogs.flows.standings import Standings
from cogs.flows.starting import Starting
from cogs.flows.stopping import Stopping
from cogs.flows.visit import Visits
from engine.computer import Thinker
from engine.store import Database
from engine.store.erasing.eraser import Eraser
from engine.tables import Seating, Tables
from engine.tables.running.chores import Chores

__all__ = ["Flows"]


class Flows:
    def __init__(
        self,
        tables: Tables,
        seating: Seating,
        thinker: Thinker,
        courier: Courier,
        database: Database,
        *,
        is_paced: bool,
    ) -> None:
        channels, boards, languages = courier.channels, courier.boards, courier.languages
        self.eraser = Eraser(database, tables, seating, courier.tournaments)
        self.visits = visits = Visits(
            tables,
            seating,
            Chores(tables, thinker),
            database,
            courier.panels,
            boards,
            courier.alerts,
            courier.tokens,
        )
        self.inviting = Inviting(visits, tables, database, languages)
        self.starting = Starting(visits, tables, seating, database, channels, boards, self.inviting)
        self.lobby = Lobby(visits, tables, seating)
        self.organising = Organising(
            visits,
            courier.tournaments,
            database,
            channels,
            courier.tournament_posts,
            seating.capacity,
        )
        self.playing = Playing(
            visits, seating, database, courier.emojis, guards_double_taps=is_paced
        )
        self.stopping = Stopping(visits, tables, seating)
        self.coaching = Coaching(visits, tables, thinker, database, courier.emojis)
        self.replaying = Replaying(visits, database, channels, courier.outbox.may_draw)
        self.daily = Daily(visits, tables, seating, database, languages)
        self.standings = Standings(
            database, tables.clock, channels, languages, courier.outbox.may_draw
        )
        self.account = Account(visits, seating, database, self.eraser, courier.lines, languages)
        self.admin = Admin(database, self.eraser, languages)
