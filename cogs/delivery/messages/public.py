"""Keeps one current board for each table."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages import board_state
from cogs.delivery.messages.board_state import BoardState, state_of
from cogs.delivery.messages.channels import Channels, Verb
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply, Source
from cogs.delivery.messages.senders import Posters
from cogs.delivery.messages.shown import Shown
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.outbox import Outbox, Priority, nonce
from cogs.features.play.screens.board import asleep, has_picture
from cogs.features.play.screens.board import board as board_screen
from cogs.ui.message import Message
from cogs.ui.names import anonymous
from cogs.words import Words
from engine.background import Background
from engine.recent import Recent
from engine.tables import Stage, Table, Tables, TableView, attendance, table_view
from engine.tables.running.registry import MOST_IN_MEMORY

_POST_SECONDS, _POLL_SECONDS = 2, 0.05
_OVERDUE_SECONDS = 40
_RESULT_SECONDS = 7 * 24 * 3600


class _Look(NamedTuple):
    """All that decides what a board shows."""

    view: TableView
    say: Words
    is_drawn: bool
    is_asleep: bool


@dataclass(slots=True)
class _Board:
    table: Table
    stage_and_deal: tuple[Stage, int]  # when it was last checked for being buried by chat
    shown: Shown[_Look] = field(default_factory=Shown)
    has_new_stage: bool = False  # since it was last sent
    needs_post: bool = False
    may_be_posted: bool = True  # by an earlier try whose answer was lost
    is_own_post: bool = False
    hides_names: bool = False  # AutoMod objected to one
    holds: int = 0
    stale_since: float = math.inf


class Boards:
    def __init__(
        self,
        posters: Posters,
        tokens: Tokens,
        outbox: Outbox,
        channels: Channels,
        languages: Languages,
        tables: Tables,
        background: Background,
    ) -> None:
        self._posters = posters
        self._tokens = tokens
        self._languages = languages
        self._outbox = outbox
        self._channels = channels
        self._tables = tables
        self._background = background
        self._boards: Recent[int, _Board] = Recent(MOST_IN_MEMORY)

    def refresh(self, table: Table, view: TableView | None = None) -> None:
        if state_of(table) is BoardState.OLD_ONE_REMAINS and table.stage is not Stage.GONE:
            self._want_deleted(table, table.old_board_id, partial(self._delete_old, table.id))
        if not table.has_live_board:
            self._boards.pop(table.id, None)
            self._outbox.drop(("board", table.id))
            return
        board = self._board(table)
        board.table = table
        if board.stage_and_deal != (stage_and_deal := _stage_and_deal(table)):
            board.has_new_stage = board.has_new_stage or board.stage_and_deal[0] is not table.stage
            board.stage_and_deal = stage_and_deal
            board.needs_post = board.needs_post or self._is_buried(table)
        if not (board.holds or self._tokens.is_expected(table)):
            self._plan(board, self._look(table, view))

    @property
    def tables(self) -> list[Table]:
        return [board.table for board in self._boards.values()]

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
            await self._tokens.expect(reply, table)
            if not (reply.is_owed or (table.needs_tokens and reply.is_answered)):
                return  # a follow-up might be private, and could not be retried without doubling
            look = self._look(table)._replace(is_drawn=False)
            with suppress(DeliveryError):
                with board.shown.writing(look):
                    message_id = await reply.send(_render(board, look), private=False)
                board.needs_post = False
                await self._record(table.id, partial(board_state.posted, message_id=message_id))

    async def wait_for_post(self, table_id: int) -> None:
        """Give a board that is about to be posted a moment, so that a new panel comes below it."""
        for _ in range(round(_POST_SECONDS / _POLL_SECONDS)):
            board = self._boards.get(table_id)
            if board is None or board.table.needs_tokens or not self._is_to_be_posted(board):
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def update(self, reply: Reply, table_id: int) -> None:
        """Answer a click on a board by updating it. A picture would be too slow, and follows."""
        if board := self._boards.get(table_id):
            look = self._look(board.table)._replace(is_drawn=False, is_asleep=False)
            with suppress(DeliveryError), board.shown.writing(look):
                await reply.update(_render(board, look))

    async def recognise(self, reply: Reply, table: Table) -> Table:
        """Take up or delete a clicked lobby whose id a crash kept from being stored."""
        clicked = reply.clicked_id
        if reply.source is not Source.PUBLIC or clicked is None:
            return table
        if table.board_id is None:
            await self._record(table.id, lambda it: replace(it, board_id=it.board_id or clicked))
            return await self._tables.get(table.id)
        if clicked < table.board_id:
            self._want_deleted(
                table, clicked, partial(self._posters.at(table).discard, table, clicked)
            )
        return table

    def _want_deleted(
        self, table: Table, message_id: int | None, delete: Callable[[], Awaitable[None]]
    ) -> None:
        poster = self._posters.at(table)
        if message_id and poster.can_discard(table, message_id):
            self._outbox.want(("delete", message_id), poster.job(table, Priority.DELETION, delete))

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

    def _is_buried(self, table: Table) -> bool:
        if table.stage is Stage.SET_ASIDE:  # its people are pinged, which an edit cannot do
            return True
        if table.needs_tokens:  # the bot sees no chat there, so a result is always posted anew
            return table.game is not None and not table.stage.is_open
        board_id = table.board_id
        return board_id is not None and self._channels.has_buried(table.channel_id, board_id)

    def _look(self, table: Table, view: TableView | None = None) -> _Look:
        view = view or table_view(table)
        return _Look(
            view,
            self._languages.of_place(table),
            is_drawn=has_picture(view) and self._channels.allows_files(table.channel_id),
            is_asleep=table.stage.is_open and self._tokens.is_losing(table, table.board_id),
        )

    def _plan(self, board: _Board, look: _Look) -> None:
        table, key = board.table, ("board", board.table.id)
        verb = self._verb(board, look)
        if verb is None:
            board.stale_since = math.inf
            self._outbox.drop(key)
            if not table.stage.is_open and not self._awaits_access(board, look):
                self._background.spawn(self._finalise(board))
            return
        now = asyncio.get_running_loop().time()
        board.stale_since = min(board.stale_since, now)
        priority = _priority(table, now - board.stale_since, has_new_stage=board.has_new_stage)
        if verb == "post" or look.is_asleep:
            priority = Priority.NEW_BOARD
        send = partial(self._send, board)
        self._outbox.want(
            key, self._posters.at(table).job(table, priority, send, draws=look.is_drawn)
        )

    def _awaits_access(self, board: _Board, look: _Look) -> bool:
        """Say whether a result that the channel refuses is still worth another try."""
        is_stale = _is_past_the_lobby(board.table) and board.shown.state != look
        return is_stale and self._tables.clock() < board.table.last_click + _RESULT_SECONDS

    def _verb(self, board: _Board, look: _Look) -> Verb | None:
        """Decide what the board needs that the channel allows."""
        table, shown = board.table, board.shown.state
        if self._is_to_be_posted(board):
            return "post"
        is_current = shown == look or (look.is_asleep and shown is not None and shown.is_asleep)
        if (
            table.board_id
            and not is_current
            and self._posters.at(table).can_edit(table, table.board_id)
        ):
            return "edit"
        return None

    def _is_to_be_posted(self, board: _Board) -> bool:
        table = board.table
        if not _is_past_the_lobby(table):
            # A lobby is posted as a command's answer, which may have landed though no id is stored.
            wants_post = board.needs_post and table.stage.is_open
        else:
            wants_post = board.needs_post or table.board_id is None
        return wants_post and self._posters.at(table).can_post(table)

    async def _send(self, board: _Board) -> None:
        table = board.table
        verb = self._verb(board, look := self._look(table))
        if verb is None:
            return
        if verb == "post" and state_of(table) is BoardState.OLD_ONE_REMAINS:
            await self._delete_old(table.id)  # first, since only one old board can be stored
            return
        board.stale_since = math.inf
        try:
            with board.shown.writing(look):
                if verb == "post" or table.board_id is None:
                    await self._post(board, _render(board, look))
                else:
                    await self._posters.at(table).edit(table, table.board_id, _render(board, look))
            board.has_new_stage = board.table.stage is not table.stage
        except DeliveryError as error:
            await self._handle_failure(board, verb, error, look)
        if self._boards.get(table.id) is board:
            self.refresh(board.table)

    async def _post(self, board: _Board, message: Message) -> None:
        table = board.table
        may_be_repeat, board.may_be_posted = board.may_be_posted, True
        if state_of(table) is BoardState.POSTED:
            await self._record(table.id, board_state.begin_replacing)
        name = nonce(table, "board", table.board_id)
        message_id = await self._posters.at(table).post(table, message, name)
        board.needs_post, board.may_be_posted, board.is_own_post = False, False, True
        if may_be_repeat:
            board.shown.state = None  # Discord may have answered with the earlier message
        if board.table.channel_id == table.channel_id:  # a tournament's table may have moved
            await self._record(table.id, partial(board_state.posted, message_id=message_id))

    async def _handle_failure(
        self, board: _Board, verb: Verb, error: DeliveryError, look: _Look
    ) -> None:
        table, draws = board.table, look.is_drawn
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
                board.shown.state = look  # nothing more can be done for this state
            case _:
                await self._posters.at(table).note_refusal(table, verb, error)

    async def _finalise(self, board: _Board) -> None:
        if self._boards.get(board.table.id) is board and board.shown.is_settled:
            del self._boards[board.table.id]
            await self._tables.remember(board.table.id, board_state.finalised)

    async def _delete_old(self, table_id: int) -> None:
        table = await self._tables.get_for_display(table_id)
        if (old_id := table.old_board_id) and state_of(table) is BoardState.OLD_ONE_REMAINS:
            await self._posters.at(table).discard(table, old_id)
            await self._record(table_id, partial(board_state.old_one_deleted, message_id=old_id))


def _priority(table: Table, seconds_stale: float, *, has_new_stage: bool = False) -> Priority:
    if table.people < 2 and table.stage is Stage.PLAYING:
        # While it still shows a lobby, it invites taps from others.
        return Priority.BOARD_REFRESH if has_new_stage else Priority.UNWATCHED_BOARD
    if has_new_stage:
        return Priority.NEW_BOARD
    return Priority.OVERDUE_BOARD if seconds_stale > _OVERDUE_SECONDS else Priority.BOARD_REFRESH


def _render(board: _Board, look: _Look) -> Message:
    view, say, is_drawn, is_asleep = look
    if board.hides_names:
        numbered = (
            who._replace(name=anonymous(say, seat), username="")
            for seat, who in enumerate(view.occupants)
        )
        view = replace(view, occupants=tuple(numbered), moderator=view.moderator and "")
    message = board_screen(say, view, with_picture=is_drawn)
    if view.stage is Stage.SET_ASIDE:
        people = (seat.person for seat in board.table.seats if seat.person)
        message = message._replace(pings=tuple(it.id for it in people if it.preferences.nudges))
    return asleep(say, message) if is_asleep else message


def _is_past_the_lobby(table: Table) -> bool:
    return table.game is not None or table.stage is Stage.SET_ASIDE


def _stage_and_deal(table: Table) -> tuple[Stage, int]:
    return table.stage, len(table.game.deals) if table.game else 0
