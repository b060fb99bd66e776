"""Discord's rate limits, as sliding windows, which are never laxer than fixed ones."""

from collections import defaultdict, deque
from typing import NamedTuple


class Limit(NamedTuple):
    name: str
    requests: int
    seconds: float


GLOBAL = Limit("global", 50, 1)
CHANNEL = Limit("channel", 5, 5)
TOKEN_BURST = Limit("token", 5, 2)
TOKEN_MINUTE = Limit("token-minute", 30, 60)
THREADS = Limit("threads", 50, 300)
EMOJIS = Limit("emojis", 60, 120)  # unconfirmed, but any long window will do
UNPACED_LIMITS = frozenset({GLOBAL, THREADS, EMOJIS})  # those that the bot keeps at pace 0
EVERY_LIMIT = UNPACED_LIMITS | {CHANNEL, TOKEN_BURST, TOKEN_MINUTE}


class RateLimitedError(Exception):
    def __init__(self, limit, retry_after):
        super().__init__(limit.name)
        self.limit, self.retry_after = limit, retry_after


class Limits:
    def __init__(self, enforced):
        self._enforced = enforced
        self._times = defaultdict(deque)

    def spend(self, request):
        """Count a request and return its rate-limit headers, or raise `RateLimitedError`."""
        headers = {}
        for limit, key in _buckets(request):
            if limit not in self._enforced:
                continue
            times = self._times[limit.name, key]
            while times and times[0] <= request.at - limit.seconds:
                times.popleft()
            if len(times) >= limit.requests:
                raise RateLimitedError(limit, times[0] + limit.seconds - request.at)
            times.append(request.at)
            if limit not in (GLOBAL, TOKEN_MINUTE):
                headers = {
                    "X-RateLimit-Bucket": limit.name,
                    "X-RateLimit-Limit": str(limit.requests),
                    "X-RateLimit-Remaining": str(limit.requests - len(times)),
                    "X-RateLimit-Reset-After": f"{times[0] + limit.seconds - request.at:.3f}",
                }
        return headers


def _buckets(request):
    if request.as_bot:
        yield GLOBAL, None
        if request.action in ("post_message", "edit_message") and request.channel:
            yield CHANNEL, request.channel.id
        elif request.action == "open_thread" and request.channel:
            yield THREADS, request.channel.id
        elif request.action == "upload_emoji":
            yield EMOJIS, None
    elif request.interaction:
        yield TOKEN_BURST, request.interaction.id
        yield TOKEN_MINUTE, request.interaction.id
