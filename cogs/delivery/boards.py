"""Keeps one current board for each table."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from cogs.delivery.channels import Channels, Verb
from cogs.delivery.faults import DeliveryError, Fault
from cogs.delivery.outbox import Job, Outbox, Priority, nonce
from cogs.delivery.reply import Reply
from cogs.delivery.shown import Shown
from cogs.delivery.wire import Wire
from cogs.screens.board import board as board_screen
from cogs.screens.board import has_picture
from cogs.screens.message import Message
from engine.background import Background
from engine.recent import Recent
from engine.tables import Stage, Table, Tables, TableView, attendance, table_view
from engine.tables.registry import MOST_IN_MEMORY

_RESULT_SECONDS = 7 * 24 * 3600


@dataclass(slots=True)
class _Board:
    table: Table
    chapter: tuple[Stage, int]  # the stage and deal at which burial was last checked
    shown: Shown[tuple[TableView, bool]] = field(default_factory=Shown)  # and whether it is drawn
    is_news: bool = False  # its stage has changed since it was last sent
    needs_post: bool = False
    may_be_posted: bool = True  # an earlier try, perhaps before a restart, may have landed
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
        if _replaced_id(table) and table.stage is not Stage.GONE:
            send = partial(self._delete_old, table.id)
            self._outbox.want(("old", table.id), Job(Priority.DELETION, table.channel_id, send))
        if not table.has_live_board:
            self._boards.pop(table.id, None)
            self._outbox.drop(("board", table.id))
            return
        board = self._board(table)
        board.table = table
        if board.chapter != (chapter := _chapter(table)):
            board.is_news = board.is_news or board.chapter[0] is not table.stage
            board.chapter = chapter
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
                await self._tables.remember(table.id, lambda it: replace(it, board_id=message_id))

    async def update(self, reply: Reply, table_id: int) -> None:
        """Answer a click on a board by updating it. A picture would be too slow, and follows."""
        if board := self._boards.get(table_id):
            view = table_view(board.table)
            with suppress(DeliveryError), board.shown.writing((view, False)):
                await reply.update(self._render(board, view, False))

    async def recognise(self, table: Table, message_id: int) -> None:
        """Take up or delete a clicked board whose id a crash kept from being stored."""
        if table.board_id is None:
            await self._tables.remember(
                table.id, lambda it: replace(it, board_id=it.board_id or message_id)
            )
        elif message_id < table.board_id:
            send = partial(self._wire.discard, table.channel_id, message_id)
            self._outbox.want(("stray", message_id), Job(Priority.DELETION, table.channel_id, send))

    def _board(self, table: Table) -> _Board:
        board = self._boards[table.id] = self._boards.get(table.id) or _Board(
            table,
            _chapter(table),
            is_news=not table.stage.is_open,
            needs_post=_is_being_replaced(table),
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
        priority = Priority.NEW_BOARD if verb == "post" or board.is_news else Priority.BOARD_REFRESH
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
            # A lobby with no id is in an answer on its way, or in one that a crash cut short.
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
        if verb == "post" and _replaced_id(table):
            await self._delete_old(table.id)  # a table has room to remember only one
            return
        draws = self._draws(view)
        try:
            with board.shown.writing((view, draws)):
                message = self._render(board, view, draws)
                if verb == "post" or table.board_id is None:
                    await self._post(board, message)
                else:
                    await self._wire.edit(table.channel_id, table.board_id, message)
            board.is_news = board.table.stage is not table.stage
        except DeliveryError as error:
            await self._cope(board, verb, error, view, draws)
        if self._boards.get(table.id) is board:
            self.refresh(board.table)

    async def _post(self, board: _Board, message: Message) -> None:
        table = board.table
        may_be_repeat, board.may_be_posted = board.may_be_posted, True
        if table.board_id and not _is_being_replaced(table):
            await self._tables.remember(table.id, lambda it: replace(it, old_board_id=it.board_id))
        name = nonce(table, "board", table.board_id)
        message_id = await self._wire.post(table.channel_id, message, name)
        board.needs_post, board.may_be_posted, board.is_own_post = False, False, True
        if may_be_repeat:
            board.shown.state = None  # Discord may have answered with the earlier message
        await self._tables.remember(
            table.id, lambda it: replace(it, board_id=message_id, old_board_id=table.board_id)
        )

    async def _cope(
        self, board: _Board, verb: Verb, error: DeliveryError, view: TableView, draws: bool
    ) -> None:
        table = board.table
        can_replace = verb == "edit" and not board.needs_post
        match error.fault:
            case Fault.PASSING:
                raise error
            case Fault.PLACE_GONE:
                await self._tables.remember(table.id, _without_place)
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
                await self._tables.remember(table.id, lambda it: it)  # so that panels say so

    async def _finalise(self, board: _Board) -> None:
        if self._boards.get(board.table.id) is board and board.shown.is_settled:
            del self._boards[board.table.id]
            await self._tables.remember(board.table.id, lambda it: replace(it, board_is_final=True))

    async def _delete_old(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        if old_id := _replaced_id(table):
            await self._wire.discard(table.channel_id, old_id)
            await self._tables.remember(
                table_id,
                lambda it: replace(it, old_board_id=None) if it.old_board_id == old_id else it,
            )

    def _draws(self, view: TableView) -> bool:
        return has_picture(view) and self._channels.allows_files(view.channel_id)

    def _render(self, board: _Board, view: TableView, with_picture: bool) -> Message:
        if board.hides_names:
            numbered = (
                who._replace(name=f"Player {seat + 1}", username="")
                for seat, who in enumerate(view.occupants)
            )
            view = replace(view, occupants=tuple(numbered), moderator=view.moderator and "")
        return board_screen(view, with_picture=with_picture)


def _chapter(table: Table) -> tuple[Stage, int]:
    return table.stage, len(table.game.deals) if table.game else 0


def _is_being_replaced(table: Table) -> bool:
    """Say whether a successor may be out there, which only posting it again can find."""
    return table.board_id is not None and table.old_board_id == table.board_id


def _replaced_id(table: Table) -> int | None:
    return None if _is_being_replaced(table) else table.old_board_id


def _without_place(table: Table) -> Table:
    return replace(attendance.close(table, Stage.GONE), board_is_final=True)
