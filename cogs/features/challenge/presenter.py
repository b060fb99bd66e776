"""A challenge as the subject of a public message."""

import math
from dataclasses import dataclass

from cogs.delivery.messages.presenter import Status
from cogs.features.challenge.screens import public
from cogs.ui.message import Message
from cogs.words import Words
from engine.challenges.challenge import Challenge, Phase, lose_channel
from engine.store.challenges.registry import Challenges


@dataclass
class ChallengePresenter:
    challenges: Challenges

    def status(self, challenge: Challenge) -> Status:
        return Status(
            challenge,
            challenge.phase,
            step=None,
            # Without the bot its ending waits for a tap, however long that takes.
            last_active=math.inf if challenge.place.needs_tokens else challenge.closed_at or 0,
            has_picture=any(it.place for it in challenge.leaders),
            is_news=challenge.phase is Phase.OVER,
            is_gone=challenge.phase is Phase.GONE,
        )

    def render(
        self, say: Words, challenge: Challenge, *, with_picture: bool, hides_names: bool
    ) -> Message:
        shown = public.without_names(say, challenge) if hides_names else challenge
        return public.public(say, shown, with_picture=with_picture)

    async def lose_channel(self, challenge: Challenge) -> None:
        await self.challenges.change(challenge.id, lose_channel)
