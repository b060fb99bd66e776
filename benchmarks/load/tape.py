"""A recording of what a bot sent, for the bare bot to send again."""

from typing import Any, NamedTuple

import orjson

from cogs.ui.message import text
from tests.wire.server import Request
from tests.wire.server.world import COMPONENTS_V2, Body


class Sent(NamedTuple):
    route: str  # "answer", "token" or "bot"
    message: str | None  # as JSON; None for a request that carries no message
    file_bytes: int


class Tape:
    """A listener for `LocalDiscord.on_request`, which keeps the first so many clicks' worth."""

    def __init__(self, clicks: int) -> None:
        self.by_click: list[list[Sent]] = []  # an answer, then whatever came before the next
        self._clicks = clicks

    def __call__(self, request: Request, body: Body) -> None:
        if request.action == "answer":
            self._clicks -= 1
            if self._clicks >= 0:
                self.by_click.append([])
        if self._clicks < 0 or not self.by_click:
            return
        route = "answer" if request.action == "answer" else "bot" if request.as_bot else "token"
        data = (body.json or {}).get("data", body.json) or {}
        if route != "bot" and data.get("content"):
            data = _as_panel(data)
        message = orjson.dumps(data).decode() if "components" in data else None
        self.by_click[-1].append(Sent(route, message, sum(body.files.values())))


def _as_panel(plain: dict[str, Any]) -> dict[str, Any]:
    """Recast plain text, since the bare bot writes to panels and a panel cannot hold it."""
    return plain | {
        "content": "",
        "flags": COMPONENTS_V2,
        "components": [text(plain["content"]), *plain["components"]],
    }
