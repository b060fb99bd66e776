import json

import pytest

from engine.rules import Game, write_record
from tests.bot.program import hearts, run_until_connected
from tests.engine.computer.games import play_deal, seeded


@pytest.mark.parametrize("command", ["doctor", "run"])
async def test_the_host_is_told_what_is_lost_and_it_is_no_failure(door, command):
    status, said = await (hearts(command) if command == "doctor" else run_until_connected(door))
    assert status == 0
    assert "numba is not installed" in said
    assert "Hard computers play as normal" in said


async def test_advice_from_hard_is_normals_and_says_so(home):
    game = play_deal(Game(4), seeded("advise"))[1]
    (home / "game.jsonl").write_text(json.dumps(write_record(game)))
    _, normal = await hearts("advise", "game.jsonl")
    warning = "hard answers as normal here, because numba is not installed.\n"
    assert await hearts("advise", "game.jsonl", "--level", "hard") == (0, warning + normal)


async def test_the_arena_does_not_pass_normal_off_as_hard():
    status, said = await hearts("arena", "easy", "hard", "--deals", 2)
    assert (status, said) == (2, "hard cannot be measured here, because numba is not installed.\n")
