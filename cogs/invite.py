"""The links that add the bot to a server, and the app to someone's account."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)


def invite_link(application_id: int, **more_permissions: bool) -> str:
    permissions = PERMISSIONS | discord.Permissions(**more_permissions)
    return discord.utils.oauth_url(
        application_id, permissions=permissions, scopes=("bot", "applications.commands")
    )


def user_install_link(application_id: int) -> str:
    link = discord.utils.oauth_url(application_id, scopes=("applications.commands",))
    return f"{link}&integration_type=1"
