"""The server as a test sees it: set the scene, act as a person, and read what happened."""

from aiohttp import web

from tests.wire.server import message_rules, payloads
from tests.wire.server.faults import Faults
from tests.wire.server.gateway import GUILD_MESSAGES, GUILDS, Gateway
from tests.wire.server.limits import EVERY_LIMIT, Limits
from tests.wire.server.rest import BASE, Rest
from tests.wire.server.world import (
    ANSWER_SECONDS,
    APPLICATION_ID,
    TOKEN_SECONDS,
    ApiError,
    Channel,
    Interaction,
    Message,
    Permission,
    User,
    now,
    snowflake,
)

_SUBCOMMAND, _BUTTON, _SELECT, _USER = 1, 2, 3, 6


class LocalDiscord:
    """`latency` is a round trip in seconds. Each direction, and the gateway, takes half."""

    def __init__(self, *, latency=0.0, limits=EVERY_LIMIT, seed=0, shards=1):
        self.latency = latency
        self.limits = Limits(limits)
        self.faults = Faults(seed)
        self.shards = [Gateway(self, number) for number in range(shards)]
        self.gateway = self.shards[0]
        self.guilds, self.channels, self.users = {}, {}, {}
        self.owner = self.users[1] = User("Owner", 1)
        self.interactions = {}  # by token
        self.commands = {}
        self.allows_user_install = True
        self.entry_point = None  # the command that comes with switching Activities on
        self.token_seconds = TOKEN_SECONDS
        self.emojis = {}  # names by id
        self.logged_in_at = 0.0
        self.requests = []
        self.breaches = []  # what no correct bot would have done
        self.overruns = []  # requests over a rate limit
        self.on_request, self.on_show = [], []

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.add_routes([*Rest(self).routes(), web.get("/", self.gateway.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway_url = f"http://127.0.0.1:{port}{BASE}", f"ws://127.0.0.1:{port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # The scene.

    def shard_of(self, guild_id):
        return self.shards[((guild_id or 0) >> 22) % len(self.shards)]

    def switch_activities_on(self):
        ids = {"id": str(snowflake()), "application_id": str(APPLICATION_ID), "version": "1"}
        self.entry_point = ids | {"name": "launch", "description": "", "type": 4, "handler": 2}

    def add_guild(self, shard=0):
        guild_id = snowflake()
        while self.shard_of(guild_id) is not self.shards[shard]:
            guild_id += 1 << 22
        self.guilds[guild_id] = []
        self.shard_of(guild_id).dispatch("GUILD_CREATE", payloads.guild(guild_id, []), GUILDS)
        return guild_id

    def add_channel(self, guild_id=None, parent=None, *, is_private=False):
        """Add a text channel, by default in a new server, or a thread under `parent`."""
        guild_id = parent.guild_id if parent else guild_id or self.add_guild()
        channel = Channel(guild_id, parent_id=parent and parent.id, is_private=is_private)
        self.channels[channel.id] = channel
        self.guilds[guild_id].append(channel)
        event = "THREAD_CREATE" if parent else "CHANNEL_CREATE"
        if not is_private:
            self.shard_of(guild_id).dispatch(event, payloads.channel(channel), GUILDS)
        return channel

    def add_channel_without_bot(self):
        """Add a channel in a server that has installed the commands and no bot."""
        channel = Channel(snowflake(), permissions=Permission(0))
        self.channels[channel.id] = channel
        return channel

    def add_user_install(self, installer, *, in_server=False):
        """Add a group DM, or a server's channel, that someone has brought the app to."""
        guild_id = snowflake() if in_server else None
        channel = Channel(guild_id, permissions=Permission.ATTACH, installer=installer)
        self.channels[channel.id] = channel
        return channel

    def add_bot_to_server_of(self, channel):
        channel.installer, channel.permissions = None, Permission.ALL
        self.guilds[channel.guild_id] = [channel]
        self.gateway.dispatch("GUILD_CREATE", payloads.guild(channel.guild_id, [channel]), GUILDS)

    def add_user(self, name):
        user = User(name)
        self.users[user.id] = user
        return user

    def add_emoji(self, name):
        emoji_id = str(snowflake())
        self.emojis[emoji_id] = name
        return emoji_id

    def dm_of(self, user):
        if user.dm is None:
            user.dm = Channel(None, recipient=user)
            self.channels[user.dm.id] = user.dm
        return user.dm

    def permit(self, channel, permissions):
        channel.permissions = permissions
        self.gateway.dispatch("CHANNEL_UPDATE", payloads.channel(channel), GUILDS)

    # What people do.

    def offers(self, user, channel, name):
        command = self.commands[name.split()[0]]
        if channel.installer not in (None, user):
            return False
        install = 1 if channel.installer else 0
        return install in command["integration_types"] and channel.context in command["contexts"]

    def command(self, user, channel, name, **options):
        """Type a slash command, which must be one that the bot has synced for this place."""
        assert self.offers(user, channel, name)
        group, _, subcommand = name.partition(" ")
        command = spec = self.commands[group]
        if subcommand:
            spec = next(it for it in command["options"] if it["name"] == subcommand)
        types = {option["name"]: option["type"] for option in spec.get("options", [])}
        people = {key: it for key, it in options.items() if types[key] == _USER}
        options |= {key: str(it.id) for key, it in people.items()}
        given = [{"name": key, "type": types[key], "value": it} for key, it in options.items()]
        if subcommand:
            given = [{"name": subcommand, "type": _SUBCOMMAND, "options": given}]
        data = {"id": command["id"], "name": group, "type": 1, "options": given}
        if people:
            data["resolved"] = {"users": {str(it.id): payloads.user(it) for it in people.values()}}
            if channel.guild_id:
                member = {"roles": [], "flags": 0, "permissions": str(int(channel.permissions))}
                data["resolved"]["members"] = dict.fromkeys(data["resolved"]["users"], member)
        return self._interact(user, channel, None, data)

    def click(self, user, message, button):
        """Click a button that the message has or, on a screen that lags behind, once had."""
        assert message.viewer in (None, user)
        assert not button.get("disabled")
        data = {"custom_id": button["custom_id"], "component_type": _BUTTON}
        return self._interact(user, message.channel, message, data)

    def choose(self, user, message, select, *values):
        data = {"custom_id": select["custom_id"], "component_type": _SELECT, "values": values}
        return self._interact(user, message.channel, message, data)

    def chat(self, user, channel):
        self.show(Message(channel, author=user))

    def mention_bot(self, user, channel):
        channel.has_bot = True
        self.show(Message(channel, author=user, mentions_bot=True))

    def add_bot_to(self, thread):
        """Let the bot into a private thread as a mention of its role does."""
        thread.has_bot = True
        self.gateway.dispatch("THREAD_CREATE", payloads.channel(thread), GUILDS)

    def _interact(self, user, channel, clicked, data):
        interaction = Interaction(user, channel, clicked)
        shard = self.shard_of(channel.guild_id)
        interaction.was_hindered = not shard.is_connected
        self.interactions[interaction.token] = interaction
        shard.dispatch("INTERACTION_CREATE", payloads.interaction(interaction, data))
        return interaction

    # Messages.

    def write(self, message, data, files):
        if files and message.channel.upload_error:
            raise ApiError(*message.channel.upload_error)
        message_rules.write(message, data, files, self.emojis)
        self.show(message)

    def show(self, message):
        channel = message.channel
        event = "MESSAGE_UPDATE" if message.id in channel.messages else "MESSAGE_CREATE"
        channel.messages[message.id] = message
        message.written_at = now()
        self._echo(event, message, payloads.message_event)
        for listener in self.on_show:
            listener(message)

    def delete(self, message):
        del message.channel.messages[message.id]
        self._echo("MESSAGE_DELETE", message, payloads.message_reference)

    def _echo(self, event, message, describe):
        # Ephemeral messages and DMs are echoed only under the intent for direct messages.
        if message.viewer is None and message.channel.guild_id in self.guilds:
            self.shard_of(message.channel.guild_id).dispatch(
                event, describe(message), GUILD_MESSAGES
            )
        message.channel.touch()

    # Blame.

    def excuse_pending(self):
        """Hold nothing against the bot for clicks that were open when the gateway went."""
        for interaction in reversed(self.interactions.values()):
            if now() - interaction.made_at > ANSWER_SECONDS:
                break
            interaction.was_hindered = True

    def neglected(self):
        """List the clicks and commands that the bot could have answered in time and did not."""
        due = now() - ANSWER_SECONDS
        return [
            it
            for it in self.interactions.values()
            if it.answered_at is None and it.made_at < due and not it.was_hindered
        ]
