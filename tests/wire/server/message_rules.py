"""What Discord accepts as a message."""

from tests.wire.server.world import COMPONENTS_V2, ApiError

_ROW, _BUTTON, _SELECT, _TEXT, _GALLERY, _FILE = 1, 2, 3, 10, 12, 13
_LINK_STYLE = 5


def write(message, data, files, emoji_ids):
    """Apply a send or an edit to a message, or raise and leave it as it was."""
    _require("allowed_mentions" in data, "no allowed_mentions")
    flags = data.get("flags", message.flags)
    content = data.get("content", message.content) or ""
    components = data.get("components", message.components)
    names = tuple(files) if files or "attachments" in data else message.files
    parts = _flatten(components, [])
    texts = [part["content"] for part in parts if part["type"] == _TEXT]
    controls = [part for part in parts if "custom_id" in part]

    _require(content or components or names, "an empty message")
    if flags & COMPONENTS_V2:
        _require(not content and not data.get("embeds"), "content or embeds in a V2 message")
        _require(len(parts) <= 40, "over 40 components")
        _require(sum(map(len, texts)) <= 4000, "over 4,000 characters of text")
        _require(all(texts), "an empty text display")
    else:
        _require(not message.flags & COMPONENTS_V2, "the V2 flag removed")
        _require(len(content) <= 2000, "over 2,000 characters of content")
        _require(len(components) <= 5, "over 5 rows")
        _require(all(part["type"] <= _SELECT for part in parts), "V2 components without the flag")
    _require(len({it["custom_id"] for it in controls}) == len(controls), "a repeated custom_id")
    for part in parts:
        _check_part(part, names, emoji_ids)

    message.flags |= flags
    message.content, message.components, message.files = content, components, names
    message.text, message.controls = content or "\n".join(texts), controls
    message.is_loading = False


def _flatten(components, found):
    for component in components:
        found.append(component)
        if "components" in component:
            _flatten(component["components"], found)
    return found


def _check_part(part, file_names, emoji_ids):
    kind = part["type"]
    if kind == _BUTTON:
        _require(len(part.get("label", "")) <= 80, "a label over 80 characters")
        if part["style"] != _LINK_STYLE:
            _require(0 < len(part.get("custom_id", "")) <= 100, "a custom_id over 100 characters")
        if "emoji" in part and "id" in part["emoji"]:
            _require(part["emoji"]["id"] in emoji_ids, "an unknown emoji")
    elif kind == _ROW:
        _require(1 <= len(part["components"]) <= 5, "a row that is empty or over 5 wide")
    elif kind == _SELECT:
        _require(0 < len(part["custom_id"]) <= 100, "a custom_id over 100 characters")
        _require(1 <= len(part["options"]) <= 25, "a select that is empty or over 25 options")
        words = (it.get(key, "") for it in part["options"] for key in ("label", "description"))
        _require(max(map(len, words)) <= 100, "an option over 100 characters")
    elif kind in (_GALLERY, _FILE):
        for item in part.get("items") or [{"media": part["file"]}]:
            name = item["media"]["url"].removeprefix("attachment://")
            _require(name in file_names, "a reference to a file that is not attached")
            _require(len(item.get("description", "")) <= 1024, "alt text over 1,024 characters")


def _require(condition, breach):
    if not condition:
        raise ApiError(400, 50035, breach)
