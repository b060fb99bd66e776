"""Where the bot is not a member, a table is lent the token of each click and command at it.

A token can edit its own messages for 15 minutes and post five more. They are stored with the
table, so that a restart loses none.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cogs.delivery.messages.reply import Reply, Source
from engine.background import Background
from engine.tables import NoSuchTableError, Stage, StorageError, Table, Tables
from engine.tables.table import Token

_USABLE_SECONDS = 15 * 60 - 5  # so that no request lands late
_LAST_EDIT_SECONDS = 25  # in which a board says that it has stopped
_SPARES = 4  # the newest tokens, kept for their follow-ups


class Tokens:
    def __init__(self, tables: Tables, background: Background) -> None:
        self._tables = tables
        self._background = background
        self._expected: dict[Reply, int] = {}  # the tables that answers under way will lend to
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self.on_change: Callable[[Table], None] = lambda _: None

    async def expect(self, reply: Reply, table: Table) -> None:
        """Have a reply's token lent to a table once its handler has finished with it."""
        if not table.needs_tokens or reply.channel_id != table.channel_id:
            return
        self._expected[reply] = table.id
        boards = (table.board_id if table.has_live_board else None, table.old_board_id)
        if reply.source is Source.PUBLIC and reply.clicked_id in boards:
            await reply.acknowledge()  # in place, which gives the token that message

    def is_expected(self, table: Table) -> bool:
        return table.needs_tokens and table.id in self._expected.values()

    async def keep(self, reply: Reply) -> None:
        if (table_id := self._expected.get(reply)) is None:
            return
        age = asyncio.get_running_loop().time() - reply.received_at
        expires_at = self._tables.clock() - age + _USABLE_SECONDS
        follow_ups = 0 if reply.is_forced_private else reply.follow_ups_left
        messages = reply.original_id, reply.follow_up_ids
        token = Token(reply.token, expires_at, follow_ups, *messages, reply.takes_files)
        try:
            await self._change(table_id, lambda old: [*old, *[token] * reply.is_answered])
        finally:
            del self._expected[reply]
        await self._announce(table_id)

    def with_follow_ups(self, table: Table) -> list[Token]:
        return [it for it in self._live(table) if it.follow_ups]

    def owner_of(self, table: Table, message_id: int | None) -> Token | None:
        return next((it for it in self._live(table) if it.owns(message_id)), None)

    def is_losing(self, table: Table, message_id: int | None) -> bool:
        """Say whether a message's next edit may be its last."""
        token = self.owner_of(table, message_id)
        return token is not None and self._tables.clock() >= token.expires_at - _LAST_EDIT_SECONDS

    async def spend_follow_up(self, table_id: int, token: Token) -> bool:
        had_one = False

        def spend(latest: Token) -> Token:
            nonlocal had_one
            had_one = latest.follow_ups > 0
            return replace(latest, follow_ups=latest.follow_ups - had_one)

        await self.update(table_id, token, spend)
        return had_one

    async def update(self, table_id: int, token: Token, step: Callable[[Token], Token]) -> None:
        await self._change(
            table_id, lambda old: [step(it) if it.value == token.value else it for it in old]
        )

    async def drop(self, table_id: int, *tokens: Token) -> None:
        values = {token.value for token in tokens}
        await self._change(table_id, lambda old: [it for it in old if it.value not in values])
        await self._announce(table_id)

    def watch(self, table: Table) -> None:
        """Look again when the board is about to be lost, and when the last token has gone."""
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        if not table.tokens:
            return
        when = max(token.expires_at for token in table.tokens)
        if (owner := self.owner_of(table, table.board_id)) and not self.is_losing(
            table, table.board_id
        ):
            when = owner.expires_at - _LAST_EDIT_SECONDS
        self._timers[table.id] = asyncio.get_running_loop().call_later(
            max(when - self._tables.clock(), 0) + 1, self._look_again, table.id
        )

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _look_again(self, table_id: int) -> None:
        del self._timers[table_id]
        self._background.spawn(self.drop(table_id))

    def _live(self, table: Table) -> list[Token]:
        """List the usable tokens, newest first."""
        return [it for it in reversed(table.tokens) if self._tables.clock() < it.expires_at]

    async def _change(self, table_id: int, step: Callable[[list[Token]], list[Token]]) -> None:
        def change(table: Table) -> Table:
            return replace(table, tokens=_worth_keeping(table, step(self._live(table)[::-1])))

        with suppress(NoSuchTableError, StorageError):
            await self._tables.remember(table_id, change)

    async def _announce(self, table_id: int) -> None:
        with suppress(NoSuchTableError, StorageError):
            self.on_change(await self._tables.get_for_display(table_id))


def _worth_keeping(table: Table, tokens: list[Token]) -> tuple[Token, ...]:
    if table.stage is Stage.GONE:
        return ()
    kept = [it for it in tokens if it.follow_ups][-_SPARES:] if table.has_live_board else []
    nudge_ids = (seat.receipts.nudge_id for seat in table.seats)
    board_id = table.board_id if table.has_live_board else None
    invitation_ids = (invitation.message_id for invitation in table.invitations)
    for message_id in (board_id, table.old_board_id, *nudge_ids, *invitation_ids):
        kept += [token for token in tokens if token.owns(message_id)][-1:]
    return tuple(token for token in tokens if token in kept)
