"""Sends the hands, turn DMs and nudges that people are owed, once each, and clears nudges away."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.reply import Reply
from cogs.delivery.messages.senders import Posters
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, nonce
from cogs.features.news.screens import alerts as screens
from cogs.features.news.unseen_turns import UnseenTurns
from cogs.ui.message import Message
from cogs.words import Words, phrase
from engine.rules import Direction
from engine.tables import Person, Speed, Stage, Table, Tables, agenda, player_view, table_view
from engine.tables.place import Venue

_DMS_CLOSED = phrase(
    "📪 I cannot DM you, so your hand will be here only. That is all you need to play. "
    "To get DMs, allow them in this server's Privacy Settings, then type `/hearts preferences` "
    "and tap **DMs: try again**."
)


class Alerts:
    def __init__(
        self,
        api: Api,
        posters: Posters,
        outbox: Outbox,
        languages: Languages,
        dms: DmChannels,
        panels: Panels,
        unseen: UnseenTurns,
        emojis: CardEmojis,
        tables: Tables,
        server_name: Callable[[int], str],
    ) -> None:
        self._api = api
        self._outbox = outbox
        self._posters = posters
        self._languages = languages
        self._dms = dms
        self._panels = panels
        self._unseen = unseen
        self._emojis = emojis
        self._tables = tables
        self._server_name = server_name

    def refresh(self, table: Table) -> None:
        if not table.kind.is_public or table.game is None:
            return
        self._unseen.observe(table)
        for number, seat in enumerate(table.seats):
            dm_key, nudge_key = ("dm", table.id, number), ("nudge", table.id, number)
            if (priority := self._dm_due(table, number)) is None:
                self._outbox.drop(dm_key)
            else:
                user_id = seat.person.id if seat.person else None
                self._outbox.want(
                    dm_key, Job(priority, user_id, partial(self._dm, table.id, number))
                )
            if self._nudge_due(table, number):
                send = partial(self._nudge, table.id, number)
                self._outbox.want(
                    nudge_key, self._posters.at(table).job(table, Priority.ALERT, send)
                )
            else:
                self._outbox.drop(nudge_key)
            if seat.receipts.nudge_id and not _nudge_stands(table, number):
                self._clear_nudge(table, number, seat.receipts.nudge_id)

    def clicked_dm(self, reply: Reply, table: Table, note: str | None) -> Message:
        clicked, number = reply.interaction.message, table.require_seat(reply.user_id)
        is_alert = not (clicked and clicked.flags.components_v2)
        return self._render(reply.words, table, number, is_alert, note)

    def with_hand(self, say: Words, table: Table, user_id: int, headline: str) -> Message:
        """Build a DM that tells some news, and from which its reader can act on it."""
        return self._render(say, table, table.require_seat(user_id), True, headline=headline)

    def _render(
        self,
        say: Words,
        table: Table,
        number: int,
        is_alert: bool,
        note: str | None = None,
        headline: str | None = None,
    ) -> Message:
        screen = partial(screens.turn_dm, headline=headline) if is_alert else screens.hand_dm
        view, server = player_view(table, number), self._server_name(table.place.id)
        faces = self._emojis.faces(say, view.preferences)
        return screen(say, view, faces, server, [note] if note else [])

    def _takes_dms(self, table: Table, person: Person) -> bool:
        return person.preferences.dms and self._dms.may_write(person.id, table.place.venue)

    def _dm_due(self, table: Table, number: int) -> Priority | None:
        """Say whether a seat is owed an alert of its turn, a hand, or no DM."""
        seat, game = table.seats[number], table.require_game()
        if seat.person is None or not seat.is_attended or not self._takes_dms(table, seat.person):
            return None
        if table.place.venue is Venue.BOT_DM:  # where the panel is already
            return None
        if _is_reminder_due(table, number) or self._is_alert_due(table, number, seat.person):
            return Priority.ALERT
        if table.stage is not Stage.PLAYING or seat.receipts.hand_deal == len(game.deals):
            return None
        deal = game.deal
        is_fresh = number in deal.to_pass or (deal.direction is Direction.HOLD and not deal.tricks)
        return Priority.HAND_DM if is_fresh else None

    def _is_alert_due(self, table: Table, number: int, person: Person) -> bool:
        """A slow game's turns go by DM, and so does one that no panel or nudge can show."""
        sent = table.seats[number].receipts
        if sent.dm_turn == table.turn or number not in agenda.awaited(table):
            return False
        was_nudged = sent.nudge_turn == table.turn
        if table.setup.speed is Speed.SLOW:
            return not (was_nudged and self._dms.paused_until(person.id) > table.turn_started)
        if was_nudged or (person.preferences.nudges and self._posters.at(table).can_post(table)):
            return False
        return not table.awaits_call and self._unseen.is_unseen(table, number, person.id)

    def _nudge_due(self, table: Table, number: int) -> bool:
        seat = table.seats[number]
        if (
            seat.person is None
            or not seat.person.preferences.nudges
            or seat.receipts.nudge_turn == table.turn
            or number not in agenda.awaited(table)
            or not self._posters.at(table).can_post(table)
        ):
            return False
        is_slow, is_half_time = table.setup.speed is Speed.SLOW, seat.slow_turn == table.turn
        if is_slow and self._takes_dms(table, seat.person):
            return False
        if agenda.is_clocked(table, number) and is_half_time:
            return True
        if is_slow and agenda.is_clocked(table, number):
            return True  # in place of the DM
        return self._unseen.is_unseen(table, number, seat.person.id)

    async def _dm(self, table_id: int, number: int) -> None:
        table = await self._tables.get(table_id)
        person, priority = table.seats[number].person, self._dm_due(table, number)
        if person is None or priority is None:
            self.refresh(table)  # DMs may have been suspended meanwhile, so that a nudge is due
            return
        try:
            channel_id = await self._dms.channel(person.id)
            if channel_id is not None:
                say, is_alert = (
                    self._languages.of_person(person.id),
                    priority is Priority.ALERT,
                )
                await self._send_dm(say, table, number, channel_id, is_alert=is_alert)
        except DeliveryError as error:
            await self._handle_dm_failure(table, number, person, error)
        self.refresh(await self._tables.get(table_id))

    async def _handle_dm_failure(
        self, table: Table, number: int, person: Person, error: DeliveryError
    ) -> None:
        if error.fault is Fault.TRANSIENT:
            raise error
        if error.fault is Fault.MALFORMED:  # our fault, so their DMs stay open
            await self._record(table.id, number, **_receipt(table, number, is_alert=True))
        elif (
            await self._dms.note_failure(person.id, error, table.place.venue)
            and not table.needs_tokens
        ):
            self._panels.tell(table.id, person.id, _DMS_CLOSED)

    async def _send_dm(
        self, say: Words, table: Table, number: int, channel_id: int, *, is_alert: bool
    ) -> None:
        note = (
            say("⏰ A reminder: half your time for this turn has gone.")
            if _is_reminder_due(table, number)
            else None
        )
        message = self._render(say, table, number, is_alert, note)
        receipt = _receipt(table, number, is_alert=is_alert)
        await self._api.post(channel_id, message, nonce(table, "dm", number, receipt))
        await self._record(table.id, number, **receipt)

    async def _nudge(self, table_id: int, number: int) -> None:
        table = await self._tables.get(table_id)
        person = table.seats[number].person
        if person is None or not self._nudge_due(table, number):
            return
        message = screens.nudge(self._languages.of_place(table), table_view(table), person.id)
        poster, message_id = self._posters.at(table), None
        try:
            name = nonce(table, "nudge", number, table.turn)
            message_id = await poster.post(table, message, name)
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            if error.fault is Fault.FORBIDDEN:
                await poster.note_refusal(table, "post", error)
                return  # it stays owed
        await self._record(table_id, number, nudge_turn=table.turn, nudge_id=message_id)
        self.refresh(await self._tables.get(table_id))  # they may have moved meanwhile

    def _clear_nudge(self, table: Table, number: int, message_id: int) -> None:
        def without_it(latest: Table) -> Table:
            is_same = latest.seats[number].receipts.nudge_id == message_id
            return _with_receipts(latest, number, nudge_id=None) if is_same else latest

        async def delete() -> None:
            if table.stage is not Stage.GONE:
                await poster.discard(table, message_id)
            await self._tables.remember(table.id, without_it)
            self._outbox.drop(key)

        key, poster = ("unnudge", message_id), self._posters.at(table)
        self._outbox.want(key, poster.job(table, Priority.DELETION, delete))

    async def _record(self, table_id: int, number: int, **receipts: Any) -> None:
        await self._tables.remember(
            table_id, lambda table: _with_receipts(table, number, **receipts)
        )


def _is_reminder_due(table: Table, number: int) -> bool:
    """Say whether half of a slow turn has gone, with no nudge or reminder yet."""
    seat = table.seats[number]
    return (
        table.setup.speed is Speed.SLOW
        and seat.slow_turn == table.turn != seat.receipts.nudge_turn
        and seat.person is not None
        and seat.person.preferences.nudges
        and agenda.is_clocked(table, number)
        and number in agenda.awaited(table)
    )


def _receipt(table: Table, number: int, *, is_alert: bool) -> dict[str, int]:
    hand = {"hand_deal": len(table.require_game().deals)}
    if _is_reminder_due(table, number):
        hand["nudge_turn"] = table.turn
    return hand | {"dm_turn": table.turn} if is_alert else hand


def _with_receipts(table: Table, number: int, **receipts: Any) -> Table:
    return table.with_seat(number, receipts=table.seats[number].receipts._replace(**receipts))


def _nudge_stands(table: Table, number: int) -> bool:
    is_for_this_turn = table.seats[number].receipts.nudge_turn == table.turn
    return is_for_this_turn and number in agenda.awaited(table)
