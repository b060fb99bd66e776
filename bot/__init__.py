"""The process: settings, command line, client wiring and the demo."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import build
    from bot.settings import Settings

__all__ = ["Settings", "build"]
_MODULES = {"Settings": "bot.settings", "build": "bot.client"}


def __getattr__(name: str) -> object:
    """Import on first use, so that commands such as `hearts replay` start without discord.py."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
