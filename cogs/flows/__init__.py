"""What happens after a command or a click: check with the table, then answer."""

from cogs.delivery.courier import Courier
from cogs.features.account.handlers import Account
from cogs.features.club.handlers import Admin
from cogs.features.coach.handlers import Coaching
from cogs.features.daily.handlers import Daily
from cogs.features.ending.handlers import Stopping
from cogs.features.lobby.handlers import Lobby
from cogs.features.lobby.inviting import Inviting
from cogs.features.lobby.starting import Starting
from cogs.features.play.handlers import Playing
from cogs.features.replay.handlers import Replaying
from cogs.features.standings.handlers import Standings
from cogs.features.tournament.handlers import Organising
from cogs.handling.at_table import Visits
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
