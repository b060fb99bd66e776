"""A short run of random play. `python -m benchmarks.random_play` is the long one."""

import pytest

from tests.end_to_end.random_play.crowd import Crowd
from tests.end_to_end.random_play.watcher import RULES


@pytest.mark.parametrize("seed", [1, 2])
async def test_mixing_features_at_random_breaks_none_of_the_rules(club, seed):
    crowd = Crowd(club, seed)
    await crowd.play(steps=100)
    for _ in range(200):
        if set(crowd.watcher.checked) != set(RULES):
            await crowd.play(steps=1)
    assert {rule: found for rule, found in crowd.watcher.breaches.items() if found} == {}
    assert set(crowd.watcher.checked) == set(RULES)
