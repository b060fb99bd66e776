"""The discord.py client."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App, Surroundings
from bot.connection import account, shortcuts
from bot.connection.identifies import count_reconnection
from bot.settings import Settings
from cogs.delivery.messages.reply import Reply
from cogs.delivery.scheduling.limits import limits_for
from cogs.handling.services import Services
from engine.tables import Refusal, RefusalError

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 1.5  # a gateway that has gone silent never answers the close

# The bot has no voice, so it does not miss the libraries for it.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class HeartsBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, surroundings: Surroundings) -> None:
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
        self.app = App(self, settings, surroundings)
        self.tree.error(self._command_failed)
        self._has_logged_in = False

    async def setup_hook(self) -> None:
        self._has_logged_in = True
        self._offer_commands()
        await self.app.start()

    def _offer_commands(self) -> None:
        """Leave out user installs while those are switched off, or Discord may refuse the sync."""
        to_users = bool(self.application and self.application.user_integration_config is not None)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=to_users)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=to_users
        )

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self.shards:  # a shard's first identify is counted with the start
            await count_reconnection(self.app.services.database)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_ready(self) -> None:
        log.info("Ready. Servers: %d. Open tables: %d", len(self.guilds), len(self.app.timekeeper))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.app.timekeeper.connection_lost(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.app.timekeeper.connection_made(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_message(self, _: discord.Message, /) -> None:
        """Skip the search for prefix commands: there are none."""

    async def close(self) -> None:
        """Finish the clicks in hand, then release everything. Safe to await twice."""
        await self.app.finish()
        try:
            await self._disconnect()
        finally:
            await self.app.close()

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

        self.app.answering.serve(interaction, refuse)


def build(settings: Settings) -> HeartsBot:
    """Return the client, not yet started."""
    return HeartsBot(settings, Surroundings(limits_for(settings.pace)))
