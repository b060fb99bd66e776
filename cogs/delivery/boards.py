"""Keeps one current board for each table."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from cogs.delivery import board_state
from cogs.delivery.board_state import BoardState, state_of
from cogs.delivery.channels import Channels, Verb
from cogs.delivery.faults import DeliveryError, Fault
from cogs.delivery.outbox import Job, Outbox, Priority, nonce
from cogs.delivery.reply import Reply, Source
from cogs.delivery.shown import Shown
from cogs.delivery.wire import Wire
from cogs.screens.board import board as board_screen
from cogs.screens.board import has_picture
from cogs.screens.message import Message
from cogs.screens.names import anonymous
from cogs.words import for_locale
from engine.background import Background
from engine.recent import Recent
from engine.tables import Stage, Table, Tables, TableView, attendance, table_view
from engine.tables.registry import MOST_IN_MEMORY

_POST_SECONDS, _POLL_SECONDS = 2, 0.05
_RESULT_SECONDS = 7 * 24 * 3600


@dataclass(slots=True)
class _Board:
    table: Table
    stage_and_deal: tuple[Stage, int]  # when it was last checked for being buried by chat
    shown: Shown[tuple[TableView, bool]] = field(default_factory=Shown)  # and whether it is drawn
    has_new_stage: bool = False  # since it was last sent
    needs_post: bool = False
    may_be_posted: bool = True  # by an earlier try whose answer was lost
    is_own_post: bool = False
    hides_names: bool = False  # AutoMod objected to one
    holds: int = 0


class Boards:
    def __init__(
        self, wire: Wire, outbox: Outbox, channels: Channels, tables: Tables, background: Background
    ) -> None:
        self._wire = wire
        self._outbox = outbox
        self._channels = channels
        self._tables = tables
        self._background = background
        self._boards: Recent[int, _Board] = Recent(MOST_IN_MEMORY)

    def refresh(self, table: Table, view: TableView | None = None) -> None:
        if state_of(table) is BoardState.OLD_ONE_REMAINS and table.stage is not Stage.GONE:
            send = partial(self._delete_old, table.id)
            self._outbox.want(("old", table.id), Job(Priority.DELETION, table.channel_id, send))
        if not table.has_live_board:
            self._boards.pop(table.id, None)
            self._outbox.drop(("board", table.id))
            return
        board = self._board(table)
        board.table = table
        if board.stage_and_deal != (stage_and_deal := _stage_and_deal(table)):
            board.has_new_stage = board.has_new_stage or board.stage_and_deal[0] is not table.stage
            board.stage_and_deal = stage_and_deal
            if table.board_id and self._channels.has_buried(table.channel_id, table.board_id):
                board.needs_post = True
        if not board.holds:
            self._plan(board, view or table_view(table))

    def tables_in(self, channel_id: int) -> list[Table]:
        return [it.table for it in self._boards.values() if it.table.channel_id == channel_id]

    def deleted(self, message_ids: set[int]) -> None:
        """Put back a board that someone has deleted."""
        for board in list(self._boards.values()):
            if board.table.board_id in message_ids:
                board.needs_post = True
                self.refresh(board.table)

    @contextmanager
    def holding(self, table: Table) -> Iterator[None]:
        """Hold back edits while an answer may carry the change. `table` must be the latest."""
        board = self._board(table)
        board.holds += 1
        try:
            yield
        finally:
            board.holds -= 1
            if self._boards.get(table.id) is board:
                self.refresh(board.table)

    async def open(self, reply: Reply, table: Table) -> None:
        """Answer with a new table's board or, failing that, have it posted."""
        with self.holding(table):
            board = self._board(table)
            board.needs_post, board.may_be_posted = True, False
            if not reply.is_owed:
                return  # a follow-up might be private, and could not be retried without doubling
            view = table_view(table)
            with suppress(DeliveryError):
                with board.shown.writing((view, False)):
                    message_id = await reply.send(self._render(board, view, False), private=False)
                board.needs_post = False
                await self._record(table.id, partial(board_state.posted, message_id=message_id))

    async def wait_for_post(self, table_id: int) -> None:
        """Give a board that is about to be posted a moment, so that a new panel comes below it."""
        for _ in range(round(_POST_SECONDS / _POLL_SECONDS)):
            board = self._boards.get(table_id)
            if board is None or self._verb(board, table_view(board.table)) != "post":
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def update(self, reply: Reply, table_id: int) -> None:
        """Answer a click on a board by updating it. A picture would be too slow, and follows."""
        if board := self._boards.get(table_id):
            view = table_view(board.table)
            with suppress(DeliveryError), board.shown.writing((view, False)):
                await reply.update(self._render(board, view, False))

    async def recognise(self, reply: Reply, table: Table) -> Table:
        """Take up or delete a clicked lobby whose id a crash kept from being stored."""
        clicked = reply.clicked_id
        if reply.source is not Source.PUBLIC or clicked is None:
            return table
        if table.board_id is None:
            await self._record(table.id, lambda it: replace(it, board_id=it.board_id or clicked))
            return await self._tables.get(table.id)
        if clicked < table.board_id:
            send = partial(self._wire.discard, table.channel_id, clicked)
            self._outbox.want(("stray", clicked), Job(Priority.DELETION, table.channel_id, send))
        return table

    async def _record(self, table_id: int, step: Callable[[Table], Table]) -> None:
        """Store a step, then plan the next. Nothing else needs to hear of it."""
        self.refresh(await self._tables.remember(table_id, step))

    def _board(self, table: Table) -> _Board:
        board = self._boards[table.id] = self._boards.get(table.id) or _Board(
            table,
            _stage_and_deal(table),
            has_new_stage=not table.stage.is_open,
            needs_post=state_of(table) is BoardState.BEING_REPLACED,
        )
        return board

    def _plan(self, board: _Board, view: TableView) -> None:
        table, key = board.table, ("board", board.table.id)
        verb = self._verb(board, view)
        if verb is None:
            self._outbox.drop(key)
            if not table.stage.is_open and not self._awaits_access(board, view):
                self._background.spawn(self._finalise(board))
            return
        priority = (
            Priority.NEW_BOARD if verb == "post" or board.has_new_stage else Priority.BOARD_REFRESH
        )
        send = partial(self._send, board)
        self._outbox.want(key, Job(priority, table.channel_id, send, self._draws(view)))

    def _awaits_access(self, board: _Board, view: TableView) -> bool:
        """Say whether a result that the channel refuses is still worth another try."""
        is_stale = board.table.game is not None and board.shown.state != (view, self._draws(view))
        return is_stale and self._tables.clock() < board.table.last_click + _RESULT_SECONDS

    def _verb(self, board: _Board, view: TableView) -> Verb | None:
        """Decide what the board needs that the channel allows."""
        table = board.table
        if table.game is None:
            # A lobby is posted as a command's answer, which may have landed though no id is stored.
            wants_post = board.needs_post and table.stage.is_open
        else:
            wants_post = board.needs_post or table.board_id is None
        if wants_post and self._channels.allows(table.channel_id, "post"):
            return "post"
        is_stale = board.shown.state != (view, self._draws(view))
        if table.board_id and is_stale and self._channels.allows(table.channel_id, "edit"):
            return "edit"
        return None

    async def _send(self, board: _Board) -> None:
        table, view = board.table, table_view(board.table)
        verb = self._verb(board, view)
        if verb is None:
            return
        if verb == "post" and state_of(table) is BoardState.OLD_ONE_REMAINS:
            await self._delete_old(table.id)  # first, since only one old board can be stored
            return
        draws = self._draws(view)
        try:
            with board.shown.writing((view, draws)):
                message = self._render(board, view, draws)
                if verb == "post" or table.board_id is None:
                    await self._post(board, message)
                else:
                    await self._wire.edit(table.channel_id, table.board_id, message)
            board.has_new_stage = board.table.stage is not table.stage
        except DeliveryError as error:
            await self._handle_failure(board, verb, error, view, draws)
        if self._boards.get(table.id) is board:
            self.refresh(board.table)

    async def _post(self, board: _Board, message: Message) -> None:
        table = board.table
        may_be_repeat, board.may_be_posted = board.may_be_posted, True
        if state_of(table) is BoardState.POSTED:
            await self._record(table.id, board_state.begin_replacing)
        name = nonce(table, "board", table.board_id)
        message_id = await self._wire.post(table.channel_id, message, name)
        board.needs_post, board.may_be_posted, board.is_own_post = False, False, True
        if may_be_repeat:
            board.shown.state = None  # Discord may have answered with the earlier message
        if board.table.channel_id == table.channel_id:  # a tournament's table may have moved
            await self._record(table.id, partial(board_state.posted, message_id=message_id))

    async def _handle_failure(
        self, board: _Board, verb: Verb, error: DeliveryError, view: TableView, draws: bool
    ) -> None:
        table = board.table
        can_replace = verb == "edit" and not board.needs_post
        match error.fault:
            case Fault.TRANSIENT:
                raise error
            case Fault.PLACE_GONE:
                lose = partial(attendance.lose_channel, channel_id=table.channel_id)
                await self._tables.change(table.id, lose)
            case Fault.MESSAGE_GONE | Fault.NEEDS_NEW_MESSAGE if can_replace:
                board.needs_post = True
            case Fault.FILE_REFUSED if draws:
                self._channels.refuse_files(table.channel_id)
            case Fault.FORBIDDEN if draws and self._channels.blame_files(table.channel_id):
                pass  # the next try has no picture
            case Fault.FORBIDDEN if can_replace and not board.is_own_post:
                board.needs_post = True  # editing an answer as the bot is not promised to work
            case Fault.AUTOMOD if not board.hides_names:
                board.hides_names = True
            case Fault.MESSAGE_GONE | Fault.MALFORMED if verb == "edit":
                board.shown.state = view, draws  # nothing more can be done for this state
            case _:
                self._channels.refuse(table.channel_id, verb, error)

    async def _finalise(self, board: _Board) -> None:
        if self._boards.get(board.table.id) is board and board.shown.is_settled:
            del self._boards[board.table.id]
            await self._tables.remember(board.table.id, board_state.finalised)

    async def _delete_old(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        if (old_id := table.old_board_id) and state_of(table) is BoardState.OLD_ONE_REMAINS:
            await self._wire.discard(table.channel_id, old_id)
            await self._record(table_id, partial(board_state.old_one_deleted, message_id=old_id))

    def _draws(self, view: TableView) -> bool:
        return has_picture(view) and self._channels.allows_files(view.channel_id)

    def _render(self, board: _Board, view: TableView, with_picture: bool) -> Message:
        say = for_locale()
        if board.hides_names:
            numbered = (
                who._replace(name=anonymous(say, seat), username="")
                for seat, who in enumerate(view.occupants)
            )
            view = replace(view, occupants=tuple(numbered), moderator=view.moderator and "")
        return board_screen(say, view, with_picture=with_picture)


def _stage_and_deal(table: Table) -> tuple[Stage, int]:
    return table.stage, len(table.game.deals) if table.game else 0
