"""Keeps each player's panel current, through the token of their latest click."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.live import LiveMessage, Shown
from cogs.delivery.messages.posts import Posts
from cogs.delivery.messages.reply import Reply
from cogs.delivery.messages.senders import Senders, WithToken
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority
from cogs.ui import refusals, removals
from cogs.ui.faces import Faces
from cogs.ui.message import Message, notice
from cogs.words import Words, for_locale
from engine.listeners import Listeners
from engine.store.posts import Token
from engine.tables import PlayerView, Stage, Table, player_view

_DISCARDS_REMEMBERED = 8
_STALL_SECONDS = 5  # a retry any later than this leaves too much of a turn unseen
_FRESH_SECONDS = 300  # with less left on its token, a panel may not outlast a pass

_State = tuple[PlayerView | None, tuple[str, ...]]  # with the notes above it


@dataclass
class Panels:
    """A person has one live panel at each table. Opening another deletes it."""

    screen: Callable[[Words, PlayerView, Faces, Sequence[str]], Message]
    outbox: Outbox
    senders: Senders
    posts: Posts
    emojis: CardEmojis
    # A table, a person whose panel there is no longer live, and the last turn that it offered.
    losses: Listeners[Table, int, int | None] = field(default_factory=Listeners)
    _by_table: dict[int, dict[int, "_Panel"]] = field(default_factory=dict)

    def refresh(self, table: Table) -> None:
        for panel in list(self._by_table.get(table.id, {}).values()):
            panel.follow(table)

    def tell(self, table_id: int, user_id: int, message: str) -> None:
        if panel := self._find(table_id, user_id):
            panel.lasting_note = panel.say(message)
            panel.refresh()

    def change_language(self, user_id: int, say: Words) -> None:
        for panels in list(self._by_table.values()):
            if (panel := panels.get(user_id)) and panel.say is not say:
                panel.say, panel.shown.state = say, None
                panel.refresh()

    def is_live(self, table_id: int, user_id: int) -> bool:
        """Say whether someone has a panel that can be updated."""
        return (panel := self._find(table_id, user_id)) is not None and panel.is_live

    def is_answering(self, table_id: int, user_id: int) -> bool:
        return (panel := self._find(table_id, user_id)) is not None and panel.holds > 0

    def when_shown(self, table_id: int, user_id: int, then: Callable[[bool], None]) -> None:
        """Call back once someone's panel has caught up with its table, or is found not to."""
        if (panel := self._find(table_id, user_id)) and panel.is_live:
            panel.waiters.append(then)
            panel.refresh()
        else:
            then(False)

    def is_in_sight(self, table: Table, user_id: int) -> bool:
        """Say whether someone has a live panel that is below its board and not buried by chat."""
        panel = self._find(table.id, user_id)
        if panel is None or panel.seconds_left <= _FRESH_SECONDS:
            return False
        is_buried = self.senders.channels.has_buried(table.channel_id, panel.message_id)
        return not is_buried and panel.message_id > (self.posts.of(table).message_id or 0)

    def holding(self, table: Table, user_id: int) -> AbstractContextManager[None]:
        """`adopt` and `open` are called inside this. `table` must be the latest."""
        panels = self._by_table.setdefault(table.id, {})
        panel = panels[user_id] = panels.get(user_id) or _Panel(self, table, user_id)
        panel.lasting_note = None
        return panel.holding()

    async def adopt(self, reply: Reply, table_id: int, note: str | None) -> None:
        """Answer a click on a private message by making it the live panel."""
        await self._by_table[table_id][reply.user_id].answer(reply, note, reply.clicked_id)

    async def open(self, reply: Reply, table_id: int, note: str | None) -> None:
        """Answer with a new panel at the bottom of the channel."""
        await self._by_table[table_id][reply.user_id].answer(reply, note, None)

    def retire(self, panel: "_Panel") -> None:
        panels = self._by_table.get(panel.table.id, {})
        if panels.get(panel.user_id) is panel:
            del panels[panel.user_id]
            if not panels:
                del self._by_table[panel.table.id]
            panel.report_loss()

    def close(self) -> None:
        for panels in self._by_table.values():
            for panel in panels.values():
                panel.stop()

    def _find(self, table_id: int, user_id: int) -> "_Panel | None":
        return self._by_table.get(table_id, {}).get(user_id)


class _Panel(LiveMessage[_State]):
    _sender: WithToken  # these two are set while it has a `_key`
    _last_edit: asyncio.TimerHandle

    def __init__(self, owner: Panels, table: Table, user_id: int) -> None:
        super().__init__(owner.outbox)
        self._owner, self.table, self.user_id = owner, table, user_id
        self.say, self.message_id = for_locale(), 0
        self.lasting_note: str | None = None  # lasts until its reader's next click
        self.waiters: list[Callable[[bool], None]] = []
        self._note: str | None = None  # lasts until the trick ends or its reader's turn changes
        self._view = _view_for(user_id, table)
        self._offered_turn: int | None = None  # its reader's, if the last write that landed had it
        self._discarded_ids: list[int] = []  # of the panels that it replaced
        self._doubtful_ids: set[int] = set()  # whose deletion failed, but may have landed
        self._is_expiring, self._stalled_until = False, 0.0

    @property
    def is_live(self) -> bool:
        return self._key is not None and _now() >= self._stalled_until

    @property
    def seconds_left(self) -> float:
        return 0 if self._key is None else self._last_edit.when() - _now()

    def follow(self, table: Table) -> None:
        if self._note and _note_context(table, self.user_id) != _note_context(
            self.table, self.user_id
        ):
            self._note = None
        self.table, self._view = table, _view_for(self.user_id, table)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        if self._key is None and not self.holds:
            self._owner.retire(self)

    def stop(self) -> None:
        if self._key is not None:
            self._last_edit.cancel()
        super().stop()

    async def answer(self, reply: Reply, note: str | None, clicked_id: int | None) -> None:
        """Put the panel in the message that was clicked, or else in a new one."""
        self._note, self.say = note, reply.words
        if self._was_replaced(clicked_id):
            return
        shown = self.shown if clicked_id == self.message_id else Shown[_State]()
        with shown.writing(state := self._state(is_asleep=False)):
            if clicked_id:
                await reply.update(self._render(state))
            message_id = clicked_id or await reply.send(self._render(state))
        if clicked_id in self._doubtful_ids and self._key and not await reply.finds_its_message():
            return  # making it the live one would delete the only panel that is left
        self._offered_turn = _turn_offered(state)
        if not self._was_replaced(clicked_id):
            self._use(self._owner.senders.tokens.of(reply), message_id)
            self.shown = shown

    def report_loss(self) -> None:
        self._tell_waiters(is_shown=False)
        self._owner.losses(self.table, self.user_id, self._offered_turn)

    def _was_replaced(self, message_id: int | None) -> bool:
        """Say whether a message is being deleted. Reviving it would delete its successor too."""
        return self._key is not None and message_id in self._discarded_ids

    def _use(self, token: Token, message_id: int) -> None:
        senders = self._owner.senders
        if self._key is not None and self.message_id != message_id:
            self._discarded_ids = [*self._discarded_ids, self.message_id][-_DISCARDS_REMEMBERED:]
            job = self._sender.job(
                Priority.ALERT, partial(self._delete, self._sender, self.message_id)
            )
            self._outbox.want(("delete", self.message_id), job)
        elif (
            self._key
            and self._sender.token.value != token.value
            and not self.table.place.needs_tokens
        ):
            senders.token_limits.forget(self._sender.token.value)
        self.stop()
        senders.token_limits.count_answer(token.value)
        self._key, self.message_id = (token.value, message_id), message_id
        self._doubtful_ids.discard(message_id)
        self._sender = senders.with_token(token)
        self._is_expiring, self._stalled_until = False, 0.0
        seconds = senders.tokens.until_last_edit(token)
        self._last_edit = asyncio.get_running_loop().call_later(seconds, self._expire)

    def _expire(self) -> None:
        self._is_expiring = True
        self.refresh()

    async def _delete(self, sender: WithToken, message_id: int) -> None:
        if message_id == self.message_id:  # a click has made it live again since a try failed
            return
        self._discarded_ids = [*(it for it in self._discarded_ids if it != message_id), message_id]
        try:
            await sender.delete(message_id)
        except DeliveryError as error:
            if error.fault is not Fault.MESSAGE_GONE:
                self._discarded_ids = [it for it in self._discarded_ids if it != message_id]
                self._doubtful_ids.add(message_id)
            raise

    def _wanted(self) -> _State:
        return self._state(is_asleep=self._is_expiring)

    def _state(self, *, is_asleep: bool) -> _State:
        table, say = self.table, self.say
        if self._view is None:
            return None, ()
        lines = [self.lasting_note, self._note]
        obstacle = self._owner.senders.channels.obstacle(table.channel_id)
        is_posted_as_bot = table.kind.is_public and not table.place.needs_tokens
        if obstacle and is_posted_as_bot and not self._owner.posts.of(table).is_final:
            lines.append(
                f"{refusals.warning(say, obstacle)} " + say("You can play on here meanwhile.")
            )
        if is_asleep:
            lines.append(
                say("💤 This panel has stopped updating by itself. Tap **Refresh** to wake it.")
            )
        return self._view, tuple(filter(None, lines))

    def _needs_writing(self, state: _State) -> bool:
        return state != self.shown.state and not _would_interrupt(state, self.shown.state)

    def _job(self, state: _State, send: Callable[[], Awaitable[None]]) -> Job:
        brings_a_turn = _turn_offered(state) not in (None, _turn_offered(self.shown.state))
        return self._sender.job(
            Priority.ALERT if brings_a_turn or self._is_expiring else Priority.REFRESH, send
        )

    async def _write(self, state: _State) -> None:
        before, turn = self.shown.state, _turn_offered(state)
        try:
            message = self._render(state)
        except Exception:  # or it would count as live, and its reader would get no nudge
            self.stop()
            self.refresh()
            raise
        # Someone who is choosing sees nothing new after another's pass.
        if turn and before and turn == _turn_offered(before) and message == self._render(before):
            self.shown.state = state
            return
        with self.shown.writing(state):
            await self._sender.edit(self.message_id, message)
        self._offered_turn = turn

    async def _failed(self, _: _State, error: DeliveryError) -> None:
        pause = self._outbox.pause_after(self._key, error)
        if error.fault is not Fault.TRANSIENT or pause >= self.seconds_left:
            self.stop()
            return
        if pause > _STALL_SECONDS:
            self._stalled_until = _now() + pause
            self.report_loss()
        raise error

    def _caught_up(self, state: _State) -> None:
        self._tell_waiters(is_shown=True)
        if self._is_expiring or state[0] is None or not self.table.is_open:
            self.stop()

    def _tell_waiters(self, *, is_shown: bool) -> None:
        while self.waiters:
            self.waiters.pop(0)(is_shown)

    def _render(self, state: _State) -> Message:
        (view, lines), say = state, self.say
        if self.table.stage is Stage.SET_ASIDE:
            return notice(say(refusals.SET_ASIDE))
        if view is not None:
            return self._owner.screen(
                say, view, self._owner.emojis.faces(say, view.preferences), lines
            )
        if (guest := self.table.guest(self.user_id)) and guest.removal:
            return notice(removals.told(say, guest.removal))
        return notice(say("You have left the table."))


def _now() -> float:
    return asyncio.get_running_loop().time()


def _view_for(user_id: int, table: Table) -> PlayerView | None:
    seat = table.seat_of(user_id)
    return None if seat is None else player_view(table, seat)


def _turn_offered(state: _State | None) -> int | None:
    view = state[0] if state else None
    return view.table.turn if view and view.is_awaited else None


def _would_interrupt(state: _State, before: _State | None) -> bool:
    """Say whether an edit would only make a screen reader lose its place: it holds no news."""
    (view, lines), (shown, shown_lines) = state, before or (None, ())
    if view is None or shown is None or not view.preferences.screen_reader:
        return False
    return _news(view) == _news(shown) and set(lines) <= set(shown_lines)


def _news(view: PlayerView) -> object:
    table = view.table
    own = view.is_awaited and table.turn, table.occupants[view.seat].presence, view.missed_last_turn
    requests = table.open_vote, view.seat in table.holdouts, table.pause_wishes
    clock = table.is_on_break, table.is_hurried
    return table.stage, table.removals[view.seat], view.preferences, own, requests, clock


def _note_context(table: Table, user_id: int) -> object:
    return table.stage, table.turn, table.seat_of(user_id) in table.to_move
