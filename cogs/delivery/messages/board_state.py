"""The stored states of a table's board, and the steps between them.

A board is replaced by posting the new one and then deleting the old, and the bot may die between
any two steps. So each step is stored, in the table's `board_id` and `old_board_id`.
"""

from dataclasses import replace
from enum import Enum, auto

from engine.tables import Table


class BoardState(Enum):
    UNPOSTED = auto()
    POSTED = auto()
    BEING_REPLACED = auto()  # its successor may exist; posting again with the same nonce finds out
    OLD_ONE_REMAINS = auto()


def state_of(table: Table) -> BoardState:
    if table.board_id is None:
        return BoardState.UNPOSTED
    if table.old_board_id is None:
        return BoardState.POSTED
    if table.old_board_id == table.board_id:
        return BoardState.BEING_REPLACED
    return BoardState.OLD_ONE_REMAINS


def begin_replacing(table: Table) -> Table:
    return replace(table, old_board_id=table.board_id)


def posted(table: Table, message_id: int) -> Table:
    is_new = message_id != table.board_id
    return replace(table, board_id=message_id, old_board_id=table.board_id if is_new else None)


def old_one_deleted(table: Table, message_id: int) -> Table:
    return replace(table, old_board_id=None) if table.old_board_id == message_id else table


def finalised(table: Table) -> Table:
    return replace(table, board_is_final=True)
