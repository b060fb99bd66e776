"""What a feature can work with. `bot/app.py` makes them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from cogs.delivery.http.api import Api
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.owed import OwedMessages
from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.posts import Posts
from cogs.delivery.messages.public import PublicMessages
from cogs.delivery.messages.reply import Reply
from cogs.delivery.messages.senders import Senders
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.limits import Limits
from cogs.delivery.scheduling.outbox import Outbox
from cogs.ui.message import Message
from engine.background import Background
from engine.challenges.challenge import Challenge
from engine.computer import Thinker
from engine.listeners import Listeners
from engine.locks import Locks
from engine.recent import Recent
from engine.store import Database, people
from engine.store.challenges.registry import Challenges
from engine.store.erasing.eraser import Eraser
from engine.store.posts import Token
from engine.tables import Preferences, Seating, Table, Tables
from engine.tables.running.chores import Chores
from engine.tables.running.registry import MOST_IN_MEMORY
from engine.tournaments.registry import Tournaments
from engine.tournaments.tournament import Tournament


@dataclass(frozen=True)
class Services:
    limits: Limits
    database: Database
    tables: Tables
    seating: Seating
    chores: Chores
    tournaments: Tournaments
    challenges: Challenges
    eraser: Eraser
    thinker: Thinker
    seat_seed: Callable[[], int | None]  # None seats people as they joined
    background: Background
    api: Api
    outbox: Outbox
    senders: Senders
    posts: Posts
    channels: Channels
    languages: Languages
    dms: DmChannels
    owed: OwedMessages
    emojis: CardEmojis
    tokens: Tokens
    panels: Panels
    boards: PublicMessages[Table]
    tournament_messages: PublicMessages[Tournament]
    challenge_messages: PublicMessages[Challenge]
    clicked_dm: Callable[[Reply, "Services", Table, str | None], Message]  # as it should now be
    menu_uses: Listeners[int] = field(default_factory=Listeners)  # these two give the server
    schedule_changes: Listeners[int] = field(default_factory=Listeners)
    openings: Locks = field(default_factory=Locks)  # by channel
    exporting: asyncio.Lock = field(default_factory=asyncio.Lock)
    entrants: Locks = field(default_factory=Locks)
    hints: Recent[tuple[int, int, int], str] = field(  # by table, turn and person
        default_factory=lambda: Recent(MOST_IN_MEMORY)
    )
    open_options: Recent[int, dict[int, Token]] = field(  # by table, then message
        default_factory=lambda: Recent(MOST_IN_MEMORY)
    )
    studies: Locks = field(default_factory=Locks)
    reviews: Locks = field(default_factory=Locks)

    def may_draw(self, reply: Reply) -> bool:
        """Claim a picture for an answer, if its channel takes one and there is time to draw."""
        return self.channels.allows_files(reply.channel_id) and self.outbox.may_draw()

    def preferences(self, user_id: int) -> Preferences:
        return self.database.look_up(people.preferences, user_id)
