"""Sends the hands, turn DMs and nudges that people are owed, once each, and clears nudges away."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cogs.delivery.http.faults import DeliveryError, Fault, unless_transient
from cogs.delivery.messages.reply import Reply
from cogs.delivery.scheduling.outbox import Job, Priority, nonce
from cogs.features.news.screens import alerts as screens
from cogs.features.news.unseen_turns import UnseenTurns
from cogs.handling.services import Services
from cogs.ui.message import Message
from cogs.words import Words, phrase
from engine.rules import Direction
from engine.store.posts import Nudge, Receipts
from engine.tables import Person, Speed, Stage, Table, Venue, agenda, player_view, table_view
from engine.tables.errors import RefusalError

_DMS_CLOSED = phrase(
    "📪 I cannot DM you, so your hand will be here only. That is all you need to play. "
    "To get DMs, allow them in this server's Privacy Settings, then type `/hearts preferences` "
    "and tap **DMs: try again**."
)


@dataclass
class Alerts:
    services: Services
    unseen: UnseenTurns

    def refresh(self, table: Table) -> None:
        if not table.kind.is_public or table.stage is Stage.LOBBY:
            return
        outbox, sender = self.services.outbox, self.services.senders.at(table)
        self.unseen.observe(table)
        for number, seat in enumerate(table.seats if table.game else ()):
            dm_key, nudge_key = ("dm", table.id, number), ("nudge", table.id, number)
            if seat.person and (priority := self._dm_due(table, number)) is not None:
                outbox.want(
                    dm_key, Job(priority, seat.person.id, partial(self._dm, table.id, number))
                )
            else:
                outbox.drop(dm_key)
            if self._nudge_due(table, number):
                outbox.want(
                    nudge_key, sender.job(Priority.ALERT, partial(self._nudge, table.id, number))
                )
            else:
                outbox.drop(nudge_key)
        for nudge in self.services.posts.of(table).nudges if table.stage is not Stage.GONE else ():
            if nudge.turn != table.turn or nudge.seat not in agenda.awaited(table):
                outbox.want(
                    nudge, sender.job(Priority.DELETION, partial(self._clear, table, nudge))
                )

    def panel_lost(self, table: Table, user_id: int, offered_turn: int | None) -> None:
        self.unseen.panel_lost(table, user_id, offered_turn)
        self.refresh(table)

    def all_answered(self, user_id: int) -> None:
        for table_id in self.unseen.take_undecided(user_id):
            self.services.background.spawn(self._reconsider(table_id))

    async def _reconsider(self, table_id: int) -> None:
        with suppress(RefusalError):
            self.refresh(await self.services.tables.get(table_id))

    def _takes_dms(self, table: Table, person: Person) -> bool:
        return person.preferences.dms and self.services.dms.may_write(person.id, table.place.venue)

    def _dm_due(self, table: Table, number: int) -> Priority | None:
        """Say whether a seat is owed an alert of its turn, a hand, or no DM."""
        seat, game = table.seats[number], table.require_game()
        if seat.person is None or not seat.is_attended or not self._takes_dms(table, seat.person):
            return None
        if table.place.venue is Venue.BOT_DM:  # where the panel is already
            return None
        sent = self.services.posts.receipts(table, number)
        if _is_reminder_due(table, number, sent) or self._is_alert_due(
            table, number, seat.person, sent
        ):
            return Priority.ALERT
        if table.stage is not Stage.PLAYING or sent.hand_deal == len(game.deals):
            return None
        deal = game.deal
        is_fresh = number in deal.to_pass or (deal.direction is Direction.HOLD and not deal.tricks)
        return Priority.HAND_DM if is_fresh else None

    def _is_alert_due(self, table: Table, number: int, person: Person, sent: Receipts) -> bool:
        """A slow game's turns go by DM, and so does one that no panel or nudge can show."""
        if sent.dm_turn == table.turn or number not in agenda.awaited(table):
            return False
        was_nudged = sent.nudge_turn == table.turn
        if table.setup.speed is Speed.SLOW:
            return not (
                was_nudged and self.services.dms.paused_until(person.id) > table.turn_started
            )
        if was_nudged or (person.preferences.nudges and self.services.senders.at(table).can_post()):
            return False
        return not table.awaits_call and self.unseen.is_unseen(table, number, person.id)

    def _nudge_due(self, table: Table, number: int) -> bool:
        seat = table.seats[number]
        if (
            seat.person is None
            or not seat.person.preferences.nudges
            or number not in agenda.awaited(table)
            or self.services.posts.receipts(table, number).nudge_turn == table.turn
            or not self.services.senders.at(table).can_post()
        ):
            return False
        is_slow, is_half_time = table.setup.speed is Speed.SLOW, seat.slow_turn == table.turn
        if is_slow and self._takes_dms(table, seat.person):
            return False
        if agenda.is_clocked(table, number) and (is_half_time or is_slow):  # in place of the DM
            return True
        return self.unseen.is_unseen(table, number, seat.person.id)

    async def _dm(self, table_id: int, number: int) -> None:
        services, table = self.services, await self.services.tables.get(table_id)
        person, priority = table.seats[number].person, self._dm_due(table, number)
        if person and priority is not None:
            try:
                if channel_id := await services.dms.channel(person.id):
                    say = services.languages.of_person(person.id)
                    await self._send_dm(
                        say, table, number, channel_id, is_alert=priority is Priority.ALERT
                    )
            except DeliveryError as error:
                await self._handle_dm_failure(table, number, person, error)
        await self._reconsider(table_id)  # DMs may have been suspended, so that a nudge is due

    async def _handle_dm_failure(
        self, table: Table, number: int, person: Person, error: DeliveryError
    ) -> None:
        services, place = self.services, table.place
        if error.fault is Fault.TRANSIENT:
            raise error
        if error.fault is Fault.MALFORMED:  # our fault, so their DMs stay open
            await services.posts.note_receipts(
                table, number, **self._receipt(table, number, is_alert=True)
            )
        elif (
            await services.dms.note_failure(person.id, error, place.venue)
            and not place.needs_tokens
        ):
            services.panels.tell(table.id, person.id, _DMS_CLOSED)

    async def _send_dm(
        self, say: Words, table: Table, number: int, channel_id: int, *, is_alert: bool
    ) -> None:
        receipt, note = self._receipt(table, number, is_alert=is_alert), None
        if "nudge_turn" in receipt:
            note = say("⏰ A reminder: half your time for this turn has gone.")
        message = dm(self.services, say, table, number, is_alert=is_alert, note=note)
        await self.services.api.post(channel_id, message, nonce(table, "dm", number, receipt))
        await self.services.posts.note_receipts(table, number, **receipt)

    def _receipt(self, table: Table, number: int, *, is_alert: bool) -> dict[str, int]:
        hand = {"hand_deal": len(table.require_game().deals)}
        if _is_reminder_due(table, number, self.services.posts.receipts(table, number)):
            hand["nudge_turn"] = table.turn
        return hand | {"dm_turn": table.turn} if is_alert else hand

    async def _nudge(self, table_id: int, number: int) -> None:
        services, table = self.services, await self.services.tables.get(table_id)
        person, sender, posts = (
            table.seats[number].person,
            services.senders.at(table),
            services.posts,
        )
        if person is None or not self._nudge_due(table, number):
            return
        message, writes = (
            screens.nudge(services.languages.of_place(table), table_view(table), person.id),
            [],
        )
        try:
            message_id = await sender.post(message, nonce(table, "nudge", number, table.turn))
            nudges = (*posts.of(table).nudges, Nudge(message_id, number, table.turn))
            writes.append(posts.update(table, nudges=nudges))
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            if error.fault is Fault.FORBIDDEN:
                await sender.note_refusal("post", error)
                return  # it stays owed
        await asyncio.gather(*writes, posts.note_receipts(table, number, nudge_turn=table.turn))

    async def _clear(self, table: Table, nudge: Nudge) -> None:
        posts = self.services.posts
        if nudge in posts.of(table).nudges:
            with unless_transient():
                await self.services.senders.at(table).delete(nudge.message_id)
            await posts.update(
                table, nudges=tuple(it for it in posts.of(table).nudges if it != nudge)
            )


def clicked_dm(reply: Reply, services: Services, table: Table, note: str | None) -> Message:
    clicked, number = reply.interaction.message, table.require_seat(reply.user_id)
    is_alert = not (clicked and clicked.flags.components_v2)
    return dm(services, reply.words, table, number, is_alert=is_alert, note=note)


def dm(
    services: Services,
    say: Words,
    table: Table,
    number: int,
    *,
    is_alert: bool = True,
    note: str | None = None,
    headline: str | None = None,
) -> Message:
    """Build a DM with a seat's hand, from which its reader can act."""
    screen = partial(screens.turn_dm, headline=headline) if is_alert else screens.hand_dm
    origin = screens.Origin(
        services.api.server_name(table.place.id), services.posts.of(table).message_id
    )
    view = player_view(table, number)
    return screen(
        say, view, services.emojis.faces(say, view.preferences), origin, [note] if note else []
    )


def _is_reminder_due(table: Table, number: int, sent: Receipts) -> bool:
    """Say whether half of a slow turn has gone, with no nudge or reminder yet."""
    seat = table.seats[number]
    return (
        table.setup.speed is Speed.SLOW
        and seat.slow_turn == table.turn != sent.nudge_turn
        and seat.preferences.nudges
        and agenda.is_clocked(table, number)
        and number in agenda.awaited(table)
    )
