"""The spacings and lifetimes that the bot keeps to, beside the budget for its own token."""

import math
from typing import NamedTuple

from engine.window import Rate


class Limits(NamedTuple):
    in_a_channel: Rate = Rate(4, 5)
    for_a_token: tuple[Rate, ...] = (Rate(4, 2), Rate(25, 60))
    public_by_token: Rate = Rate(1, 4)  # which leaves half of the token's allowance to a panel
    clicks: Rate = Rate(30, 5)  # by each person
    double_tap_seconds: float = 0.5
    rest_seconds: float = 0.025  # between two batches
    late_seconds: float = 0.4  # an edit that waits longer for its batch shows a full processor
    menu_seconds: float = 10  # in which changes are gathered for one edit
    token_seconds: float = 15 * 60 - 5  # so that no request lands late
    last_edit_seconds: float = 25  # before that, in which a message says that it has stopped


def limits_for(pace: float) -> Limits:
    """At a pace of 0 nothing is spaced out."""
    if pace:
        return Limits()
    free = Rate(math.inf, 0)
    return Limits(
        free,
        (free,),
        free,
        free,
        double_tap_seconds=-math.inf,
        rest_seconds=0,
        late_seconds=math.inf,
        menu_seconds=0,
    )
