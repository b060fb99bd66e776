"""Card faces as application emojis, uploaded once in the background."""

import logging
from collections.abc import Callable
from functools import partial

from cogs.art.pictures import blank_emoji, card_emoji
from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority
from cogs.ui.faces import BLANK_EMOJI_NAME, Faces, emoji_name, text_faces
from cogs.words import Words
from engine.rules import ALL_CARDS
from engine.tables import Preferences

log = logging.getLogger(__name__)

DRAWINGS: dict[str, Callable[[], bytes]] = {
    **{emoji_name(card): partial(card_emoji, card) for card in ALL_CARDS},
    BLANK_EMOJI_NAME: blank_emoji,
}


class CardEmojis:
    """Faces stay text until every card has its emoji, so a hand is never a mixture."""

    def __init__(self, api: Api, outbox: Outbox) -> None:
        self._faces: dict[Words, Faces] = {}
        self._uploaded: dict[str, int] = {}
        self._api = api
        self._outbox = outbox
        self._ids: dict[str, int] | None = None  # None until Discord has been asked

    def faces(self, say: Words, reader: Preferences) -> Faces:
        if reader.screen_reader or not self._uploaded:
            return text_faces(say, is_spoken=reader.screen_reader)
        if say not in self._faces:
            by_card = {card: self._uploaded[emoji_name(card)] for card in ALL_CARDS}
            self._faces[say] = Faces(by_card, say, self._uploaded.get(BLANK_EMOJI_NAME))
        return self._faces[say]

    def start(self) -> None:
        """Take the next step, until every emoji is there."""
        ids = self._ids or {}
        if all(emoji_name(card) in ids for card in ALL_CARDS):
            self._uploaded, self._faces = dict(ids), {}
        if not ids.keys() >= DRAWINGS.keys():
            self._outbox.want("emojis", Job(Priority.EMOJI, None, self._step))

    async def _step(self) -> None:
        try:
            if (ids := self._ids) is None:
                self._ids = await self._api.emojis()
            elif name := next((it for it in DRAWINGS if it not in ids), None):
                ids[name] = await self._api.upload_emoji(name, DRAWINGS[name])
        except DeliveryError as error:
            self._ids = None  # a failed upload may have landed all the same
            if error.fault is not Fault.TRANSIENT:
                log.warning("Cards stay as text, since their emojis were refused: %s", error)
            raise
        self.start()
