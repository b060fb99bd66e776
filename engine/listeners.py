"""Telling whoever has asked that something has happened."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVarTuple

log = logging.getLogger(__name__)

_Facts = TypeVarTuple("_Facts")


class Listeners(Generic[*_Facts]):
    """Calls each in the order that they were added. One that fails keeps nothing from the rest."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[*_Facts], object]] = []

    def add(self, *listeners: Callable[[*_Facts], object]) -> None:
        self._listeners += listeners

    def __call__(self, *facts: *_Facts) -> None:
        for listener in self._listeners:
            try:
                listener(*facts)
            except Exception:
                log.exception("A listener failed")
