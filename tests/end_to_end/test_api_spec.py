"""The check that the `club` fixture makes of every request can fail."""

from copy import deepcopy
from dataclasses import replace

import pytest

from tests.end_to_end import api_spec
from tests.end_to_end.club import walk

pytestmark = pytest.mark.skipif(not api_spec.SPEC.exists(), reason=api_spec.ABSENT)


async def test_a_real_request_passes_and_each_flaw_planted_in_it_is_found(club):
    await club.deal(club.members(1))
    real = club.requests("PATCH", r"/channels/\d+/messages/\d+")[-1]
    assert api_spec.disagreements([real]) == []

    def with_button(**fields):
        body = deepcopy(real.json)
        next(part for part in walk(body["components"]) if part["type"] == 2).update(fields)
        return replace(real, json=body)

    flawed = [
        with_button(label="x" * 81),
        with_button(custom_id=""),
        with_button(style=99),
        with_button(type=99),
        with_button(disabeld=True),
        with_button(emoji={"id": "seven", "name": "seven"}),
        replace(real, json=real.json | {"flags": "none"}),
        replace(real, json=real.json | {"allowed_mentions": {"parse": ["nobody"]}}),
        replace(real, params={"wait": "1"}),
        replace(real, method="POST"),
        replace(real, method="DELETE"),
        replace(real, path=real.path.replace("messages", "notes")),
    ]
    assert [it for it in flawed if not api_spec.disagreements([it])] == []
