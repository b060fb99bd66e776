"""A table as its row has it, for lists that would otherwise replay many games."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

from engine.tables.table import Table


@dataclass(frozen=True)
class Glance(Table):
    """It has no game, but knows its turn, whom it waits for and so its clock."""

    stored_turn: int = 0
    stored_awaited: tuple[int, ...] = ()

    @classmethod
    def of(cls, table: Table, turn: int, awaited: tuple[int, ...]) -> Self:
        same = {it.name: getattr(table, it.name) for it in fields(Table)}
        return cls(**same, stored_turn=turn, stored_awaited=awaited)

    @cached_property
    def turn(self) -> int:
        return self.stored_turn

    @cached_property
    def to_move(self) -> tuple[int, ...]:
        return self.stored_awaited
