"""The discord.py client, with everything it runs."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.connection import account, bans, shortcuts
from bot.connection.command_sync import CommandSync
from bot.connection.identifies import count_reconnection
from bot.hosting.daily_backups import DailyBackups
from bot.settings import Settings
from cogs.admin import HeartsAdmin
from cogs.art.painter import Painter
from cogs.clicks import Clicks
from cogs.command_words import CatalogueTranslator
from cogs.delivery.courier import Courier
from cogs.delivery.messages.reply import Reply
from cogs.delivery.scheduling.limits import limits_for
from cogs.events import Events
from cogs.features.standings.champions import Champions
from cogs.features.tournament.kind import TOURNAMENT_GAME
from cogs.handling.answering import Answering
from cogs.handling.services import Services
from cogs.hearts import Hearts
from cogs.kinds import KINDS
from cogs.leaderboard import Leaderboard
from engine.background import Background
from engine.computer import Thinker
from engine.store import Database, TableStore
from engine.store.erasing.eraser import Eraser
from engine.tables import RefusalError, Seating, StorageError, Tables, Timekeeper
from engine.tables.errors import Refusal
from engine.tables.running.chores import Chores
from engine.tournaments.director import Director

log = logging.getLogger(__name__)

# For each of the three stages of closing, which together must fit in Docker's ten seconds.
_DRAIN_SECONDS = 2.5
_LAST_ANSWER_SECONDS = 0.4  # each says only that the bot is restarting
_GOODBYE_SECONDS = 1.5  # a gateway that has gone silent never answers the close

# The bot has no voice, so it does not miss the libraries for it.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class HeartsBot(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, thinker: Thinker | None = None, painter: Painter | None = None
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=account.LONGEST_RATE_LIMIT_WAIT,
            activity=discord.Game("/hearts start"),
        )
        shortcuts.sweep_rate_limits_rarely(self)
        shortcuts.wait_only_when_nothing_remains(self)
        self.settings = settings
        self.database = Database(settings.database, settings.backups)
        self.backups = DailyBackups(self.database, _now)
        self.tables = Tables(store := TableStore(self.database, KINDS), _now)
        self.seating = Seating(self.tables, settings.table_limit)
        self.thinker = thinker or Thinker()
        self.timekeeper = Timekeeper(self.tables, self.thinker, settings.pace)
        self.courier = Courier(
            self, self.tables, self.database, is_paced=settings.pace > 0, painter=painter
        )
        courier = self.courier
        self._eraser = Eraser(self.database, self.tables, self.seating, courier.tournaments)
        services = Services(
            limits_for(settings.pace),
            self.database,
            self.tables,
            self.seating,
            Chores(self.tables, self.thinker),
            courier.tournaments,
            self._eraser,
            self.thinker,
            courier.outbox,
            courier.channels,
            courier.languages,
            courier.lines,
            courier.emojis,
            courier.tokens,
            courier.panels,
            courier.boards,
            courier.tournament_posts,
            courier.alerts.clicked_dm,
        )
        courier.desk = Answering(services, courier.api, courier.metrics)
        courier.desk.all_answered.add(courier.unseen.served)
        store.on_news = self.courier.notices.add
        self._director = Director(self.courier.tournaments, self.tables, TOURNAMENT_GAME)
        self.tree.error(self._command_failed)
        self._command_sync = CommandSync(self.tree, self.courier.api, self.database)
        self._notes = Background()
        self.courier.rate_limits.on_bot_wide_wait = lambda it: self._notes.spawn(self._note_ban(it))
        self._has_logged_in = False

    async def setup_hook(self) -> None:
        self._has_logged_in = True
        await self.database.open()
        await self.courier.languages.load()
        courier, eraser = self.courier, self._eraser
        for cog in (Hearts, Leaderboard, HeartsAdmin, Clicks):
            await self.add_cog(cog(courier.desk))
        await self.add_cog(Events(self, self.seating, courier, self.database, eraser, _now))
        await self.add_cog(Champions(self.courier, self.database, _now))
        self.courier.outbox.count_login()
        await self.tree.set_translator(CatalogueTranslator())
        self._offer_commands()
        self._command_sync.start()
        self.tables.downtime.shards.count = shards = self.shard_count or 1
        for shard_id in range(shards):  # no click arrives until each has connected
            self.timekeeper.connection_lost(shard_id)
        await self.timekeeper.start()
        await self.courier.tournaments.start()
        await self.courier.notices.start()
        self.courier.emojis.start()
        self.backups.start()

    async def _note_ban(self, seconds: float) -> None:
        with suppress(StorageError):
            await self.database.write(bans.remember, seconds)

    def _offer_commands(self) -> None:
        """Leave out user installs while those are switched off, or Discord may refuse the sync."""
        to_users = bool(self.application and self.application.user_integration_config is not None)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=to_users)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=to_users
        )

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self.shards:  # a shard's first identify is counted with the start
            await count_reconnection(self.database)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready. Servers: %d. Open tables: %d", len(self.guilds), len(self.timekeeper))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.timekeeper.connection_lost(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.timekeeper.connection_made(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_message(self, _: discord.Message, /) -> None:
        """Skip the search for prefix commands: there are none."""

    async def close(self) -> None:
        """Finish the clicks in hand, then release everything. Safe to await twice."""
        await self.courier.desk.close(_DRAIN_SECONDS)
        await asyncio.gather(
            self.timekeeper.close(_DRAIN_SECONDS), self._director.close(_DRAIN_SECONDS)
        )
        await self.courier.finish(_DRAIN_SECONDS)
        await self.thinker.close()
        await self._command_sync.close()
        await self.backups.close()
        try:
            await self._disconnect()
        finally:
            await self.courier.close(_LAST_ANSWER_SECONDS)
            await self._notes.drain(_LAST_ANSWER_SECONDS)
            await self.database.close()

    async def _disconnect(self) -> None:
        # The sharded client cannot close what it never set up.
        if self._has_logged_in:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(super().close()), _GOODBYE_SECONDS)
        await self.http.close()

    async def _command_failed(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that discord.py could not match to ours."""
        log.warning("A command could not be read: %s", type(error).__name__)

        async def refuse(_: Reply, __: Services) -> None:
            raise RefusalError(Refusal.UNKNOWN_COMMAND)

        self.courier.desk.serve(interaction, refuse)


def build(settings: Settings) -> HeartsBot:
    """Return the client, not yet started."""
    return HeartsBot(settings)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
