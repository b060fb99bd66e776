"""A table as the subject of a public message, which is its board."""

from dataclasses import dataclass
from functools import partial

from cogs.delivery.messages.presenter import Status
from cogs.features.play.screens.board import board
from cogs.ui.message import Message
from cogs.ui.names import anonymous
from cogs.words import Words
from engine.tables import Stage, Table, Tables, agenda, attendance, table_view


@dataclass
class BoardPresenter:
    tables: Tables

    def status(self, table: Table) -> Status:
        stage = table.stage
        is_set_aside = stage is Stage.SET_ASIDE  # its people are pinged, which an edit cannot do
        # Where the bot sees no chat, a result is always posted anew.
        may_be_buried = table.place.needs_tokens and table.game is not None and not table.is_open
        return Status(
            table_view(table),
            stage,
            step=None
            if table.place.needs_tokens
            else (stage, table.game and len(table.game.deals)),
            last_active=table.last_click,
            has_picture=stage in (Stage.PLAYING, Stage.FINISHED),
            is_news=is_set_aside or may_be_buried,
            is_owed=table.game is not None or is_set_aside,
            is_watched=table.people > 1 or stage is not Stage.PLAYING,
            is_fleeting=bool(table.to_move) and not (table.is_paused or agenda.awaited(table)),
            is_gone=stage is Stage.GONE,
        )

    def render(self, say: Words, table: Table, *, with_picture: bool, hides_names: bool) -> Message:
        view = table_view(table)
        if hides_names:
            numbered = (
                who._replace(name=anonymous(say, seat), username="")
                for seat, who in enumerate(view.occupants)
            )
            view = view._replace(occupants=tuple(numbered), moderator=view.moderator and "")
        message = board(say, view, with_picture=with_picture)
        if table.stage is not Stage.SET_ASIDE:
            return message
        people = (seat.person for seat in table.seats if seat.person)
        return message._replace(pings=tuple(it.id for it in people if it.preferences.nudges))

    async def lose_channel(self, table: Table) -> None:
        lose = partial(attendance.lose_channel, channel_id=table.channel_id)
        await self.tables.change(table.id, lose)
