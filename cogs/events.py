"""What the gateway tells of channels and servers, and the tidying that follows from it."""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.handling.services import Services
from engine.background import Background
from engine.store import servers
from engine.store.challenges import challenge_rows
from engine.tables import StorageError

_TIDY_SECONDS = 6 * 3600
_FIRST_TIDY_SECONDS = 600
_RESUME_SECONDS = 30


class Events(commands.Cog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._services, self._channels = client, services, services.channels
        self._background = Background()

    async def cog_load(self) -> None:
        self._background.schedule("tidy", _FIRST_TIDY_SECONDS, self._tidy)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._background.spawn(self._resume_erasing())

    async def cog_unload(self) -> None:
        await self._background.close(1)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._channels.message_came(message.channel.id, message.id)
        if self._client.user in message.mentions:
            self._channels.mentioned(message.channel.id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._channels.forget_access(thread.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._channels.forget_access(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._channels.forget_access(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(guild.id)
        with suppress(StorageError):  # the next tidying notices the removal too
            await self._services.database.write(
                servers.note_removal, guild.id, self._services.tables.clock()
            )

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for message_id in message_ids:
            self._channels.message_went(channel_id, message_id)
        self._services.boards.deleted(message_ids)
        self._services.tournament_messages.deleted(message_ids)
        self._services.challenge_messages.deleted(message_ids)

    async def _close(self, guild_id: int, channel_id: int | None = None) -> None:
        with suppress(StorageError):  # they close anyway, when a request finds the channel gone
            await self._services.seating.close_place(guild_id, channel_id)
            for tournament in self._services.tournaments.live:
                if tournament.guild_id == guild_id and channel_id in (None, tournament.channel_id):
                    await self._services.tournament_messages.lose_channel(tournament)
            posted = await self._services.database.read(
                challenge_rows.posted_in, guild_id, channel_id
            )
            for challenge in posted:
                await self._services.challenge_messages.lose_channel(challenge)

    async def _tidy(self) -> None:
        self._background.schedule("tidy", _TIDY_SECONDS, self._tidy)
        await self._resume_erasing()
        # Before it is ready the client knows no servers, which would look like removal from all.
        if self._client.is_ready():
            with suppress(StorageError):
                await self._services.eraser.tidy({guild.id for guild in self._client.guilds})
                await self._services.languages.load()

    def resume_erasing_soon(self) -> None:
        self._background.schedule("resume", _RESUME_SECONDS, self._resume_erasing)

    async def _resume_erasing(self) -> None:
        with suppress(StorageError):  # the next tidying tries again
            await self._services.eraser.resume()
