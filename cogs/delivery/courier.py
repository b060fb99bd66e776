"""Wires the parts of delivery together and passes every change of a table to them."""

import discord

from cogs.art.painter import Painter
from cogs.delivery.http.api import Api
from cogs.delivery.http.metrics import Metrics
from cogs.delivery.http.rate_limits import RateLimits
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.public import Boards
from cogs.delivery.messages.senders import AsBot, ByTokens, Posters
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.batches import Batches
from cogs.delivery.scheduling.outbox import Outbox
from cogs.delivery.scheduling.token_limits import TokenLimits
from cogs.features.lobby.invitations import Invitations
from cogs.features.news.alerts import Alerts
from cogs.features.news.notices import Notices
from cogs.features.news.unseen_turns import UnseenTurns
from cogs.features.standings.announcements import Announcements
from cogs.features.tournament.message import TournamentPosts
from cogs.features.tournament.threads import Calls
from cogs.handling.answering import Answering
from engine.background import Background
from engine.store import Database
from engine.store.tournament_store import TournamentStore
from engine.tables import Table, Tables, table_view
from engine.tournaments.registry import Tournaments
from engine.tournaments.tournament import Tournament


class Courier:
    desk: Answering

    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        database: Database,
        *,
        is_paced: bool,
        painter: Painter | None = None,
    ) -> None:
        self._client = client
        self._background = background = Background()
        self.metrics = Metrics()
        self.rate_limits = RateLimits(tables.downtime)
        self.api = api = Api(client, self.metrics, self.rate_limits, painter)
        self.channels = channels = Channels()
        self.languages = languages = Languages(database)
        self.tokens = tokens = Tokens(tables, background)
        self.batches = batches = Batches(background, rests=is_paced)
        self.outbox = outbox = Outbox(background, batches, spaces_channels=is_paced)
        self.emojis = emojis = CardEmojis(api, outbox)
        self.lines = DmChannels(api, database, tables.clock)
        limits = TokenLimits(are_kept=is_paced)
        self.panels = Panels(api, channels, emojis, background, batches, limits)
        posters = Posters(AsBot(api, channels), ByTokens(api, tokens, limits))
        self.boards = Boards(posters, tokens, outbox, channels, languages, tables, background)
        self.unseen = unseen = UnseenTurns(
            self.panels, lambda it: self.desk.is_serving(it), tables, background
        )
        self.alerts = Alerts(
            api,
            posters,
            outbox,
            languages,
            self.lines,
            self.panels,
            unseen,
            emojis,
            tables,
            self.server_name,
        )
        tournament_store = TournamentStore(database)
        self.tournaments = tournaments = Tournaments(tournament_store, tables.clock)
        self._invitations = Invitations(posters, outbox, languages, tables)
        self.notices = Notices(
            api,
            posters,
            outbox,
            channels,
            languages,
            self.lines,
            self.panels,
            self.alerts,
            tables,
            tournaments,
            database,
            background,
        )
        tournament_store.on_news = self.notices.add
        self.tournament_posts = TournamentPosts(api, outbox, channels, languages, tournaments)
        self.announcements = Announcements(api, outbox, languages, database)
        self._calls = Calls(api, outbox, languages, tables, tournaments)
        unseen.on_change = self.alerts.refresh
        tokens.on_change = self._table_changed
        languages.on_server_change = self._language_changed
        languages.on_person_change = self.panels.change_language
        channels.on_change = self._channel_changed
        tables.subscribe(self._table_changed)

    def server_name(self, guild_id: int) -> str:
        guild = self._client.get_guild(guild_id)
        return (guild and guild.name) or ""

    async def finish(self, seconds: float) -> None:
        """Finish the requests under way. What is still owed is sent after the next start."""
        self.outbox.close()
        await self._background.drain(seconds)

    async def close(self, seconds: float) -> None:
        """Answer the last clicks, once no more can arrive, and let go of the connections."""
        await self.desk.close(seconds)
        await self.finish(0)
        self.panels.close()
        self.tokens.close()
        await self.api.close()

    def _language_changed(self, guild_id: int) -> None:
        shown: list[Table | Tournament] = [*self.boards.tables, *self.tournaments.live]
        for channel_id in {it.channel_id for it in shown if it.place.id == guild_id}:
            self._channel_changed(channel_id)

    def _channel_changed(self, channel_id: int) -> None:
        for table in self.boards.tables:
            if table.channel_id == channel_id:
                self._table_changed(table)
        self.tournament_posts.refresh_in(channel_id)

    def _table_changed(self, table: Table) -> None:
        view = table_view(table)
        self.panels.refresh(table, view)
        self._calls.refresh(table)
        self.alerts.refresh(table)
        self.notices.refresh(table)
        self._invitations.refresh(table)
        self.boards.refresh(table, view)
        self.tokens.watch(table)
