"""A local Discord on loopback, which holds a bot to Discord's rules and can misbehave."""

from tests.wire.server.faults import Throttle, Trouble
from tests.wire.server.local_discord import LocalDiscord
from tests.wire.server.world import Channel, Interaction, Message, Permission, Request, User

__all__ = [
    "Channel",
    "Interaction",
    "LocalDiscord",
    "Message",
    "Permission",
    "Request",
    "Throttle",
    "Trouble",
    "User",
]
