"""Card faces as application emojis, uploaded once in the background."""

import logging

from cogs.delivery.faults import DeliveryError, Fault
from cogs.delivery.outbox import Job, Outbox, Priority
from cogs.delivery.wire import Wire
from cogs.screens.faces import Faces, emoji_name, text_faces
from cogs.words import Words
from engine.rules import ALL_CARDS, Card

log = logging.getLogger(__name__)


class CardEmojis:
    """Faces stay text until every card has its emoji, so a hand is never a mixture."""

    def __init__(self, wire: Wire, outbox: Outbox) -> None:
        self._faces: dict[Words, Faces] = {}
        self._by_card: dict[Card, int] = {}
        self._wire = wire
        self._outbox = outbox
        self._ids: dict[str, int] | None = None  # None until Discord has been asked

    def faces(self, say: Words) -> Faces:
        if not self._by_card:
            return text_faces(say)
        if say not in self._faces:
            self._faces[say] = Faces(self._by_card, say)
        return self._faces[say]

    def start(self) -> None:
        """Take the next step, until every card has its emoji."""
        ids = self._ids
        if ids is not None and all(emoji_name(card) in ids for card in ALL_CARDS):
            self._by_card = {card: ids[emoji_name(card)] for card in ALL_CARDS}
        else:
            self._outbox.want("emojis", Job(Priority.EMOJI, None, self._step))

    async def _step(self) -> None:
        try:
            if (ids := self._ids) is None:
                self._ids = await self._wire.emojis()
            elif card := next((it for it in ALL_CARDS if emoji_name(it) not in ids), None):
                ids[emoji_name(card)] = await self._wire.upload_emoji(emoji_name(card), card)
        except DeliveryError as error:
            self._ids = None  # a failed upload may have landed all the same
            if error.fault is not Fault.TRANSIENT:
                log.warning("Cards stay as text, since their emojis were refused: %s", error)
            raise
        self.start()
