"""Which requests go wrong, and how."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto


class Trouble(Enum):
    ERROR_500 = auto()
    ERROR_503 = auto()  # discord.py retries the others by itself, but not this one
    RATE_LIMIT = auto()
    DROPPED = auto()  # the connection closes before the request lands
    HANG = auto()  # it never lands and is never answered
    SLOW = auto()  # it lands late, so that later requests overtake it
    ANSWER_LOST = auto()  # it lands, then the connection closes
    ANSWER_502 = auto()  # it lands, then a proxy reports failure


QUICK_TROUBLES = tuple(trouble for trouble in Trouble if trouble is not Trouble.HANG)
# A hang holds its message up for the bot's whole timeout, so it is drawn less often.
EVERY_TROUBLE = (*QUICK_TROUBLES * 3, Trouble.HANG)
_LOGGING_IN = {"current_user", "application", "gateway_address", "sync_commands"}


@dataclass
class Throttle:
    """Answers 429 to the requests that it covers, for a time that starts with the first."""

    seconds: float
    covers: Callable = lambda _: True
    is_global: bool = False
    is_ban: bool = False
    until: float | None = None

    def wait(self, request):
        if not self.covers(request):
            return 0
        self.until = self.until or request.at + self.seconds
        return max(0, self.until - request.at)


@dataclass
class _Plan:
    trouble: Trouble
    action: str
    channel: object
    times: int


class Faults:
    def __init__(self, seed):
        self.rate = 0.0  # the share of requests, logging in aside, that meet some trouble
        self.troubles = EVERY_TROUBLE
        self.throttle = None
        self._random = random.Random(seed)
        self._plans = []

    @property
    def are_spent(self):
        return not self._plans

    def plan(self, trouble, action, channel, times=1):
        """Have the next requests of one kind in one channel meet this trouble."""
        self._plans.append(_Plan(trouble, action, channel, times))

    def clear(self):
        self._plans.clear()

    def draw(self, request):
        for plan in self._plans:
            if plan.action == request.action and plan.channel is request.channel:
                plan.times -= 1
                if not plan.times:
                    self._plans.remove(plan)
                return plan.trouble
        if self.rate and request.action not in _LOGGING_IN and self._random.random() < self.rate:
            return self._random.choice(self.troubles)
        return None
