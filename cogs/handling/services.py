"""What a handler can work with. `bot/app.py` makes them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.public import Boards
from cogs.delivery.messages.reply import Reply
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.limits import Limits
from cogs.delivery.scheduling.outbox import Outbox
from cogs.features.tournament.message import TournamentPosts
from cogs.ui.message import Message
from engine.computer import Thinker
from engine.locks import Locks
from engine.store import Database, people
from engine.store.erasing.eraser import Eraser
from engine.tables import Preferences, Seating, Table, Tables
from engine.tables.running.chores import Chores
from engine.tournaments.registry import Tournaments
from engine.window import Windows


@dataclass(frozen=True)
class Services:
    limits: Limits
    database: Database
    tables: Tables
    seating: Seating
    chores: Chores
    tournaments: Tournaments
    eraser: Eraser
    thinker: Thinker
    outbox: Outbox
    channels: Channels
    languages: Languages
    dms: DmChannels
    emojis: CardEmojis
    tokens: Tokens
    panels: Panels
    boards: Boards
    tournament_messages: TournamentPosts
    clicked_dm: Callable[[Reply, Table, str | None], Message]  # as it should now be, with a note
    pings: Windows = field(default_factory=lambda: Windows(20_000))
    rematches: Locks = field(default_factory=Locks)
    reviews: Locks = field(default_factory=Locks)

    def may_draw(self, reply: Reply) -> bool:
        """Claim a picture for an answer, if its channel takes one and there is time to draw."""
        return self.channels.allows_files(reply.channel_id) and self.outbox.may_draw()

    def preferences(self, user_id: int) -> Preferences:
        return self.database.look_up(people.preferences, user_id)
