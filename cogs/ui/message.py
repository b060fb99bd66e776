"""A message as plain data, and builders for Discord's components."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from cogs.art import PICTURE_EXTENSION, Scene, describe

Component = dict[str, Any]

PICTURE_NAME = f"hearts.{PICTURE_EXTENSION}"
_ROW_WIDTH = 5
_GALLERY, _FILE = 12, 13


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4
    LINK = 5


class Accent(IntEnum):
    FELT = 0x1F7A4D
    YOUR_TURN = 0x3BD16F
    GOLD = 0xF0B232
    QUIET = 0x80848E


class Attachment(NamedTuple):
    name: str
    data: bytes
    description: str | None = None


class Message(NamedTuple):
    """With `content` it is a classic message, which a notification can preview; else it is V2."""

    components: Sequence[Component] = ()
    content: str | None = None
    picture: Scene | None = None  # drawn only when the message is really sent
    files: tuple[Attachment, ...] = ()
    pings: tuple[int, ...] = ()  # the only people it may notify
    is_silent: bool = False


class Choice(NamedTuple):
    value: str
    label: str
    description: str | None = None


def text(*lines: str | None) -> Component:
    """Join the lines that are not None or empty."""
    return {"type": 10, "content": "\n".join(filter(None, lines))}


def box(accent: Accent, *children: Component | None) -> Component:
    return {"type": 17, "accent_color": accent.value, "components": list(filter(None, children))}


def beside(words: Component, control: Component) -> Component:
    """Put a button at the side of some text."""
    return {"type": 9, "components": [words], "accessory": control}


def divider() -> Component:
    return {"type": 14}


def gallery(scene: Scene | None) -> Component | None:
    if scene is None:
        return None
    item = {"media": {"url": f"attachment://{PICTURE_NAME}"}, "description": describe(scene)}
    return {"type": _GALLERY, "items": [item]}


def download(attachment: Attachment) -> Component:
    return {"type": _FILE, "file": {"url": f"attachment://{attachment.name}"}}


def button(
    label: str, custom_id: str, style: Style = Style.GREY, *, enabled: bool = True
) -> Component:
    return {
        "type": 2,
        "style": int(style),
        "label": label,
        "custom_id": custom_id,
        "disabled": not enabled,
    }


def link(label: str, url: str) -> Component:
    return {"type": 2, "style": Style.LINK.value, "label": label, "url": url}


def row(*buttons: Component | None) -> Component:
    return {"type": 1, "components": list(filter(None, buttons))}


def rows(buttons: Sequence[Component], widest: int = _ROW_WIDTH) -> list[Component]:
    """Lay buttons out in as few rows as possible, of about equal length."""
    count = -(-len(buttons) // widest)
    if count == 1:
        return [row(*buttons)]
    width = -(-len(buttons) // count) if count else 1
    return [row(*buttons[start : start + width]) for start in range(0, len(buttons), width)]


def select(
    custom_id: str,
    placeholder: str,
    choices: Sequence[Choice],
    chosen: Iterable[str],
    *,
    many: bool = False,
) -> Component:
    """Build a select in a row of its own."""
    marked = set(chosen)
    options = [
        {"value": value, "label": label, "default": value in marked}
        | ({"description": description} if description else {})
        for value, label, description in choices
    ]
    return row(
        {
            "type": 3,
            "custom_id": custom_id,
            "placeholder": placeholder,
            "options": options,
            "min_values": 0 if many else 1,
            "max_values": len(options) if many else 1,
        }
    )


def user_select(custom_id: str, placeholder: str, most: int = 1) -> Component:
    """Build a select of the people in a channel, in a row of its own."""
    return row({"type": 5, "custom_id": custom_id, "placeholder": placeholder, "max_values": most})


def channel_select(custom_id: str, placeholder: str, chosen: int | None) -> Component:
    """Build a select of a server's text channels, in a row of its own."""
    marked = [{"id": str(chosen), "type": "channel"}] if chosen else []
    choice = {"custom_id": custom_id, "placeholder": placeholder, "default_values": marked}
    return row({"type": 8, "channel_types": [0, 5], **choice})


def without_file(message: Message) -> Message:
    """Take out a message's picture or file, and the component that shows it."""
    return message._replace(components=_without_media(message.components), picture=None, files=())


def _without_media(components: Sequence[Component]) -> list[Component]:
    return [
        it | {"components": _without_media(it["components"])} if "components" in it else it
        for it in components
        if it["type"] not in (_GALLERY, _FILE)
    ]


def notice(*lines: str) -> Message:
    """Build a few words that can replace a V2 message."""
    return Message([text(*lines)])
