"""The link that adds the bot to a server. It is made in `cogs`, since players are given it too."""

from cogs.invite import PERMISSIONS, invite_link

__all__ = ["PERMISSIONS", "invite_link"]
