"""Keeps each player's panel current, through the token of their latest click."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from cogs.delivery.http.api import ORIGINAL, Api
from cogs.delivery.http.faults import DeliveryError, Fault, backoff, retry_at_once
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.reply import Reply
from cogs.delivery.messages.shown import Shown
from cogs.delivery.scheduling.batches import Batches
from cogs.delivery.scheduling.token_limits import TokenLimits
from cogs.features.play.screens.board import SET_ASIDE
from cogs.features.play.screens.panel import panel as panel_screen
from cogs.ui import refusals, removals
from cogs.ui.message import Message, notice
from cogs.words import Words, for_locale
from engine.background import Background
from engine.tables import PlayerView, Stage, Table, TableView, player_view

_TOKEN_SECONDS = 14.5 * 60  # leaves time for a last edit within the token's 15 minutes
_DISCARDS_REMEMBERED = 8
_STALL_SECONDS = 5  # a retry any later than this leaves too much of a turn unseen
_FRESH_SECONDS = 300  # with less left on its token, a panel may not outlast a pass

_State = tuple[PlayerView | None, tuple[str, ...]]


@dataclass(slots=True)
class _Token:
    """A token that can edit a panel."""

    value: str
    which: int | str
    expiry: asyncio.TimerHandle
    pause: asyncio.TimerHandle | None = None
    is_sending: bool = False
    is_expiring: bool = False
    is_stalled: bool = False
    failures: int = 0

    def cancel_timers(self) -> None:
        self.expiry.cancel()
        if self.pause:
            self.pause.cancel()


@dataclass(slots=True, eq=False)
class _Panel:
    table: Table
    user_id: int
    view: PlayerView | None  # of `table`; None for someone with no seat there
    say: Words = field(default_factory=for_locale)
    message_id: int | None = None
    token: _Token | None = None
    shown: Shown[_State] = field(default_factory=Shown)
    note: str | None = None  # lasts until the trick ends or its reader's turn comes or goes
    lasting_note: str | None = None  # lasts until its reader's next click
    offered_turn: int | None = None  # its reader's turn, if the last write that landed showed one
    holds: int = 0
    discarded_ids: list[int | None] = field(default_factory=list)  # of the panels it replaced
    waiters: list[Callable[[bool], None]] = field(default_factory=list)

    def tell_waiters(self, *, is_shown: bool) -> None:
        while self.waiters:
            self.waiters.pop(0)(is_shown)


class Panels:
    """A person has one live panel at each table. Opening another deletes it."""

    def __init__(
        self,
        api: Api,
        channels: Channels,
        emojis: CardEmojis,
        background: Background,
        batches: Batches,
        limits: TokenLimits,
    ) -> None:
        self._api = api
        self._channels = channels
        self._emojis = emojis
        self._background = background
        self._batches = batches
        self._limits = limits
        self._by_table: dict[int, dict[int, _Panel]] = {}
        # Told the table, the person and the last turn offered when a panel stops being live.
        self.on_loss: Callable[[Table, int, int | None], None] = lambda *_: None

    def refresh(self, table: Table, view: TableView) -> None:
        for panel in list(self._by_table.get(table.id, {}).values()):
            if panel.note and _note_context(table, panel.user_id) != _note_context(
                panel.table, panel.user_id
            ):
                panel.note = None
            panel.table, panel.view = table, _view_for(panel.user_id, table, view)
            self._edit_if_needed(panel)

    def tell(self, table_id: int, user_id: int, message: str) -> None:
        if panel := self._by_table.get(table_id, {}).get(user_id):
            panel.lasting_note = panel.say(message)
            self._edit_if_needed(panel)

    def change_language(self, user_id: int, say: Words) -> None:
        for panels in list(self._by_table.values()):
            if (panel := panels.get(user_id)) and panel.say is not say:
                panel.say, panel.shown.state = say, None
                self._edit_if_needed(panel)

    def is_live(self, table_id: int, user_id: int) -> bool:
        """Say whether someone has a panel that can be updated."""
        panel = self._by_table.get(table_id, {}).get(user_id)
        return panel is not None and panel.token is not None and not panel.token.is_stalled

    def is_answering(self, table_id: int, user_id: int) -> bool:
        panel = self._by_table.get(table_id, {}).get(user_id)
        return panel is not None and panel.holds > 0

    def when_shown(self, table_id: int, user_id: int, then: Callable[[bool], None]) -> None:
        """Call back once someone's panel has caught up with its table, or is found not to."""
        if self.is_live(table_id, user_id):
            panel = self._by_table[table_id][user_id]
            panel.waiters.append(then)
            self._edit_if_needed(panel)
        else:
            then(False)

    def is_in_sight(self, table: Table, user_id: int) -> bool:
        """Say whether someone has a live panel that is below its board and not buried by chat."""
        panel = self._by_table.get(table.id, {}).get(user_id)
        if panel is None or panel.token is None or panel.message_id is None:
            return False
        is_fresh = panel.token.expiry.when() > asyncio.get_running_loop().time() + _FRESH_SECONDS
        is_below_board = panel.message_id > (table.board_id or 0)
        return (
            is_fresh
            and is_below_board
            and not self._channels.has_buried(table.channel_id, panel.message_id)
        )

    @contextmanager
    def holding(self, table: Table, user_id: int) -> Iterator[None]:
        """Hold back edits while a click is handled, since its answer carries the change.

        `adopt` and `open` are called inside this. `table` must be the latest state.
        """
        panels = self._by_table.setdefault(table.id, {})
        if (panel := panels.get(user_id)) is None:
            panel = panels[user_id] = _Panel(table, user_id, _view_for(user_id, table))
        panel.holds += 1
        panel.lasting_note = None
        try:
            yield
        finally:
            panel.holds -= 1
            self._edit_if_needed(panel)

    async def adopt(self, reply: Reply, table_id: int, note: str | None) -> None:
        """Answer a click on a private message by making it the live panel."""
        panel = self._by_table[table_id][reply.user_id]
        panel.note, panel.say = note, reply.words
        if _was_replaced(panel, reply.clicked_id):
            return
        is_same = panel.message_id == reply.clicked_id
        shown = panel.shown if is_same else Shown()
        state = self._wanted(panel, is_answer=True)
        with shown.writing(state):
            await reply.update(self._render(panel, state))
        panel.offered_turn = _turn_offered(state)
        if not _was_replaced(panel, reply.clicked_id):
            self._use_token(panel, reply, reply.clicked_id, shown)

    async def open(self, reply: Reply, table_id: int, note: str | None) -> None:
        """Answer with a new panel at the bottom of the channel."""
        panel = self._by_table[table_id][reply.user_id]
        panel.note, panel.say = note, reply.words
        shown, state = Shown[_State](), self._wanted(panel, is_answer=True)
        with shown.writing(state):
            message_id = await reply.send(self._render(panel, state))
        panel.offered_turn = _turn_offered(state)
        self._use_token(panel, reply, message_id, shown)

    def close(self) -> None:
        for panels in self._by_table.values():
            for panel in panels.values():
                self._drop_token(panel)

    def _use_token(
        self, panel: _Panel, reply: Reply, message_id: int | None, shown: Shown[_State]
    ) -> None:
        old = panel.token
        if old and panel.message_id != message_id:
            panel.discarded_ids.append(panel.message_id)
            del panel.discarded_ids[:-_DISCARDS_REMEMBERED]
            self._background.spawn(self._delete(panel, old, panel.message_id))
        self._drop_token(panel)
        loop = asyncio.get_running_loop()
        if old and old.value != reply.token and not panel.table.needs_tokens:
            self._limits.forget(old.value)
        self._limits.count_answer(reply.token)
        which = ORIGINAL if message_id in (None, reply.original_id) else message_id
        expiry = loop.call_at(reply.received_at + _TOKEN_SECONDS, self._expire, panel)
        panel.token = _Token(reply.token, which or ORIGINAL, expiry)
        panel.message_id, panel.shown = message_id, shown

    def _drop_token(self, panel: _Panel) -> None:
        if panel.token:
            panel.token.cancel_timers()
            panel.token = None

    def _expire(self, panel: _Panel) -> None:
        if panel.token:
            panel.token.is_expiring = True
            self._edit_if_needed(panel)

    def _edit_if_needed(self, panel: _Panel, *, in_batch: bool = False) -> None:
        token = panel.token
        if panel.holds or (token and (token.is_sending or token.pause)):
            return
        if token is None:
            self._retire(panel)
            return
        state = self._wanted(panel)
        if in_batch and self._looks_the_same(panel, state):
            panel.shown.state = state
        if state == panel.shown.state or _would_interrupt(panel, state):
            panel.tell_waiters(is_shown=True)
            is_last = token.is_expiring or state[0] is None or not panel.table.stage.is_open
            if is_last and panel.shown.is_settled:  # else an overtaken edit may yet land on it
                self._retire(panel)
            return
        if not (in_batch or token.is_expiring or _brings_a_turn(panel, state)):
            self._batches.want(panel, partial(self._edit_if_needed, panel, in_batch=True))
            return
        if wait := self._limits.wait(token.value):
            self._pause(panel, token, wait)
            return
        token.is_sending = True
        self._background.spawn(self._edit(panel, token, state))

    async def _edit(self, panel: _Panel, token: _Token, state: _State) -> None:
        is_usable, pause, loop = False, 0.0, asyncio.get_running_loop()
        try:
            with self._limits.using(token.value), panel.shown.writing(state):
                await self._api.edit_reply(token.value, token.which, self._render(panel, state))
            token.failures, is_usable = 0, True
            panel.offered_turn = _turn_offered(state)
        except DeliveryError as error:
            token.failures += 1
            pause = max(error.wait, backoff(token.failures))
            is_usable = error.fault is Fault.TRANSIENT and loop.time() + pause < token.expiry.when()
        finally:
            token.is_sending = False
            if panel.token is token and not is_usable:
                self._drop_token(panel)
            elif panel.token is token and pause:
                self._pause(panel, token, pause)
                token.is_stalled = pause > _STALL_SECONDS
                if token.is_stalled:
                    panel.tell_waiters(is_shown=False)
                    self.on_loss(panel.table, panel.user_id, panel.offered_turn)
            self._edit_if_needed(panel)

    def _pause(self, panel: _Panel, token: _Token, seconds: float) -> None:
        def resume() -> None:
            token.pause, token.is_stalled = None, False
            self._edit_if_needed(panel)

        token.pause = asyncio.get_running_loop().call_later(seconds, resume)

    def _retire(self, panel: _Panel) -> None:
        self._drop_token(panel)
        panel.tell_waiters(is_shown=False)
        panels = self._by_table.get(panel.table.id, {})
        if panels.get(panel.user_id) is panel:
            del panels[panel.user_id]
            if not panels:
                del self._by_table[panel.table.id]
            self.on_loss(panel.table, panel.user_id, panel.offered_turn)

    async def _delete(self, panel: _Panel, token: _Token, message_id: int | None) -> None:
        try:
            await retry_at_once(partial(self._api.delete_reply, token.value, token.which))
        except DeliveryError as error:
            if error.fault is not Fault.MESSAGE_GONE and message_id in panel.discarded_ids:
                panel.discarded_ids.remove(message_id)  # it stays, and a click makes it live again

    def _wanted(self, panel: _Panel, *, is_answer: bool = False) -> _State:
        table = panel.table
        if panel.view is None:
            return None, ()
        lines = [panel.lasting_note, panel.note]
        is_posted_as_bot = table.has_live_board and not table.needs_tokens
        if is_posted_as_bot and (obstacle := self._channels.obstacle(table.channel_id)):
            meanwhile = panel.say("You can play on here meanwhile.")
            lines.append(f"{refusals.warning(panel.say, obstacle)} {meanwhile}")
        if panel.token and panel.token.is_expiring and not is_answer:
            lines.append(
                panel.say(
                    "💤 This panel has stopped updating by itself. Tap **Refresh** to wake it."
                )
            )
        return panel.view, tuple(filter(None, lines))

    def _looks_the_same(self, panel: _Panel, state: _State) -> bool:
        """Say whether an edit would show a chooser nothing new, as after another's pass."""
        shown = panel.shown.state
        if shown is None or not _turn_offered(state):
            return False
        return self._render(panel, state) == self._render(panel, shown)

    def _render(self, panel: _Panel, state: _State) -> Message:
        (view, lines), say = state, panel.say
        if panel.table.stage is Stage.SET_ASIDE:
            return notice(say(SET_ASIDE))
        if view is None:
            guest = panel.table.guest(panel.user_id)
            if guest and guest.removal:
                return notice(removals.told(say, guest.removal))
            return notice(say("You have left the table."))
        faces = self._emojis.faces(say, view.preferences)
        return panel_screen(say, view, faces, lines)


def _was_replaced(panel: _Panel, message_id: int | None) -> bool:
    """Say whether a message is being deleted. Reviving it would delete its successor too."""
    return panel.token is not None and message_id in panel.discarded_ids


def _turn_offered(state: _State | None) -> int | None:
    view = state[0] if state else None
    return view.table.turn if view and view.is_awaited else None


def _brings_a_turn(panel: _Panel, state: _State) -> bool:
    return _turn_offered(state) not in (None, _turn_offered(panel.shown.state))


def _would_interrupt(panel: _Panel, state: _State) -> bool:
    """Say whether an edit would only make a screen reader lose its place: it holds no news."""
    (view, lines), (shown, shown_lines) = state, panel.shown.state or (None, ())
    if view is None or shown is None or not view.preferences.screen_reader:
        return False
    return _news(view) == _news(shown) and set(lines) <= set(shown_lines)


def _news(view: PlayerView) -> object:
    table = view.table
    own = view.is_awaited and table.turn, table.occupants[view.seat].presence, view.missed_last_turn
    requests = table.open_vote, view.seat in table.holdouts, table.pause_wishes, table.is_on_break
    return table.stage, table.removals[view.seat], view.preferences, own, requests


def _view_for(user_id: int, table: Table, shared: TableView | None = None) -> PlayerView | None:
    seat = table.seat_of(user_id)
    return None if seat is None else player_view(table, seat, shared)


def _note_context(table: Table, user_id: int) -> object:
    return table.stage, table.turn, table.seat_of(user_id) in table.to_move
