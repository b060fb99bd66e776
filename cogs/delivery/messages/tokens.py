"""Where the bot is not a member, the token of each click is kept to write for its subject.

A token can edit its own messages for 15 minutes and post five more. They are stored, so that a
restart loses none.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from cogs.delivery.messages.posts import Posts
from cogs.delivery.messages.reply import Reply, Source
from cogs.delivery.scheduling.limits import Limits
from engine.background import Background
from engine.store.posts import Post, PostKey, Subject, Token
from engine.tables import Clock

_SPARES = 4  # the newest tokens, kept for their follow-ups


@dataclass
class Tokens:
    posts: Posts
    limits: Limits
    clock: Clock
    background: Background
    _expected: dict[Reply, Subject] = field(default_factory=dict)  # from answers under way

    def of(self, reply: Reply) -> Token:
        age = asyncio.get_running_loop().time() - reply.received_at
        expires_at = self.clock() - age + self.limits.token_seconds
        follow_ups = 0 if reply.is_forced_private else reply.follow_ups_left
        messages = reply.original_id, reply.follow_up_ids
        return Token(reply.token, expires_at, follow_ups, *messages, reply.takes_files)

    def until_last_edit(self, token: Token) -> float:
        """Return the seconds until a message must say that it has stopped updating."""
        return token.expires_at - self.limits.last_edit_seconds - self.clock()

    async def expect(self, reply: Reply, subject: Subject) -> None:
        """Have a reply's token kept once its handler has finished with it."""
        if not subject.place.needs_tokens or reply.channel_id != subject.channel_id:
            return
        self._expected[reply], post = subject, self.posts.of(subject)
        messages = (None if post.is_final else post.message_id, post.old_message_id)
        if reply.source is Source.PUBLIC and reply.clicked_id in messages:
            await reply.acknowledge()  # in place, which gives the token that message

    def is_expected(self, subject: Subject) -> bool:
        expected = map(PostKey.of, self._expected.values())
        return subject.place.needs_tokens and PostKey.of(subject) in expected

    async def keep(self, reply: Reply) -> None:
        if subject := self._expected.pop(reply, None):
            new = [self.of(reply)] if reply.is_answered else []
            await self._store(subject, [*self.usable(subject), *new])

    def usable(self, subject: Subject) -> list[Token]:
        """List them oldest first."""
        return [it for it in self.posts.of(subject).tokens if self.clock() < it.expires_at]

    def owner_of(self, subject: Subject, message_id: int | None) -> Token | None:
        return next((it for it in reversed(self.usable(subject)) if it.owns(message_id)), None)

    def is_losing(self, subject: Subject) -> bool:
        """Say whether the next edit of a subject's message may be its last."""
        token = self.owner_of(subject, self.posts.of(subject).message_id)
        return token is not None and self.until_last_edit(token) <= 0

    async def update(self, subject: Subject, token: Token, step: Callable[[Token], Token]) -> None:
        tokens = [step(it) if it.value == token.value else it for it in self.usable(subject)]
        await self.posts.update(subject, tokens=tuple(tokens))

    async def drop(self, subject: Subject, *tokens: Token) -> None:
        values = {token.value for token in tokens}
        await self._store(subject, [it for it in self.usable(subject) if it.value not in values])

    def watch(self, subject: Subject) -> None:
        """Look again when the message is about to be lost, and when the last token has gone."""
        if not subject.place.needs_tokens:
            return
        key, post = PostKey.of(subject), self.posts.of(subject)
        if not post.tokens:
            self.background.cancel(key)
            return
        wait = max(token.expires_at for token in post.tokens) - self.clock()
        if (owner := self.owner_of(subject, post.message_id)) and self.until_last_edit(owner) > 0:
            wait = self.until_last_edit(owner)
        self.background.schedule(key, max(wait, 0) + 1, partial(self.drop, subject))

    async def _store(self, subject: Subject, tokens: list[Token]) -> None:
        await self.posts.update(subject, tokens=_worth_keeping(self.posts.of(subject), tokens))


def _worth_keeping(post: Post, tokens: list[Token]) -> tuple[Token, ...]:
    kept = [] if post.is_final else [it for it in tokens if it.follow_ups][-_SPARES:]
    for message_id in post.unfinished_ids:
        kept += [token for token in tokens if token.owns(message_id)][-1:]
    return tuple(token for token in tokens if token in kept)
