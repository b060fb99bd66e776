"""The JSON that Discord sends, at about its real size."""

from tests.wire.server.world import APPLICATION_ID, USE_EXTERNAL_APPS, Permission

_WHEN = "2026-01-01T00:00:00.000000+00:00"
_TEXT_CHANNEL, _DM, _GROUP_DM, _THREAD, _PRIVATE_THREAD = 0, 1, 3, 11, 12
_COMMAND, _COMPONENT = 2, 3


def _account(user_id, name):
    return {
        "id": str(user_id),
        "username": name.lower(),
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
    }


def user(it):
    return _account(it.id, it.name)


BOT = _account(APPLICATION_ID, "Hearts") | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Hearts",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": _account(1, "Owner"),
    "verify_key": "",
    "flags": 0,
}
_MEMBER = {"roles": [], "joined_at": _WHEN, "deaf": False, "mute": False, "flags": 0}


def guild(guild_id, channels):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(Permission.ALL.value)}
    return {
        "id": str(guild_id),
        "name": "Card club",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 50,
        "roles": [everyone],
        "members": [_MEMBER | {"user": BOT}],
        "channels": [channel(it) for it in channels if not it.parent_id],
        "threads": [channel(it) for it in channels if it.parent_id and not it.is_archived],
    }


def channel(it):
    if it.recipient:
        recipient = _account(it.recipient.id, it.recipient.name)
        return {"id": str(it.id), "type": _DM, "recipients": [recipient]}
    if it.guild_id is None:
        group = {"name": "Friends", "icon": None, "owner_id": str(it.installer.id)}
        return group | {"id": str(it.id), "type": _GROUP_DM}
    common = {"id": str(it.id), "guild_id": str(it.guild_id), "name": "cards"}
    if not it.parent_id:
        return common | {"type": _TEXT_CHANNEL, "position": 0, "permission_overwrites": []}
    return common | {
        "type": _PRIVATE_THREAD if it.is_private else _THREAD,
        "parent_id": str(it.parent_id),
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {
            "archived": it.is_archived,
            "auto_archive_duration": 60,
            "archive_timestamp": _WHEN,
            "locked": False,
        },
    }


def message(it):
    return {
        "id": str(it.id),
        "channel_id": str(it.channel.id),
        "type": 0,
        "author": _account(it.author.id, it.author.name) if it.author else BOT,
        "content": it.content,
        "components": it.components,
        "flags": it.flags,
        "attachments": [],
        "embeds": [],
        "mentions": [BOT] if it.mentions_bot else [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": _WHEN,
        "edited_timestamp": _WHEN,
    }


def message_event(it):
    return message(it) | {"guild_id": str(it.channel.guild_id), "member": _MEMBER}


def message_reference(it):
    channel = it.channel
    return {"id": str(it.id), "channel_id": str(channel.id), "guild_id": str(channel.guild_id)}


def interaction(it, data):
    place, user = it.channel, _account(it.user.id, it.user.name)
    payload = {
        "id": str(it.id),
        "application_id": str(APPLICATION_ID),
        "type": _COMPONENT if it.clicked else _COMMAND,
        "token": it.token,
        "version": 1,
        "data": data,
        "channel_id": str(place.id),
        "channel": channel(place),
        "app_permissions": str(place.permissions.value),
        "attachment_size_limit": 10 * 2**20,
        "locale": it.user.locale,
        "entitlements": [],
        "context": int(place.context),
        "authorizing_integration_owners": (
            {"1": str(place.installer.id)} if place.installer else {"0": str(place.guild_id or 0)}
        ),
    }
    if it.clicked:
        payload["message"] = message(it.clicked)
    if place.guild_id is None:
        return payload | {"user": user}
    own = it.user.reported_permissions or it.user.permissions
    permissions = own.value | USE_EXTERNAL_APPS * it.user.may_use_external_apps
    member = _MEMBER | {"user": user, "permissions": str(permissions)}
    server = {"guild_id": str(place.guild_id), "guild_locale": place.locale}
    return payload | server | {"member": member}
