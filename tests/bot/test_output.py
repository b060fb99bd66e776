"""Every command, with streams that are full or closed."""

import json
from pathlib import Path

import pytest

from engine.rules import write_record
from tests.bot.program import hearts, run_until_connected, started
from tests.engine.computer.games import queen_can_be_dropped

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


@pytest.fixture(autouse=True)
def records(home):
    path = home / "games.jsonl"
    path.write_text(json.dumps(write_record(queen_can_be_dropped())) + "\n")
    return path


@pytest.mark.parametrize(
    "command", ["replay games.jsonl", "advise games.jsonl", "arena --deals 2", "doctor", "--help"]
)
async def test_a_full_output_is_a_plain_error(door, command, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    status, said = await hearts(*command.split(), redirection=">/dev/full")
    assert status == 2
    assert said.endswith("Cannot write the output: No space left on device.\n")


@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null"])
async def test_an_input_that_cannot_be_read_is_a_plain_error(redirection):
    status, said = await hearts("replay", "-", redirection=redirection)
    assert (status, said.startswith("Cannot read standard input: ")) == (2, True)


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
async def test_a_broken_error_stream_changes_neither_the_answer_nor_the_status(redirection):
    assert await hearts("replay", "missing", redirection=redirection) == (2, "")
    status, said = await hearts("arena", "--deals", 2, redirection=redirection)
    assert (status, said.startswith("2 deals")) == (0, True)


async def test_a_closed_output_leaves_the_status_to_tell():
    assert await hearts("replay", "games.jsonl", redirection=">&-") == (0, "")


async def test_a_reader_that_has_had_enough_ends_the_command_quietly(records, home):
    records.write_text(records.read_text() * 2000)
    async with started("replay", records, redirection="2>errors") as process:
        process._transport.get_pipe_transport(1).close()
        assert await process.wait() == 141
    assert (home / "errors").read_text() == ""


async def test_a_backup_succeeds_though_its_output_is_full(database, home):
    status, said = await hearts("backup", "copy.db", redirection=">/dev/full")
    assert (status, "Backed up" in said, (home / "copy.db").exists()) == (0, True, True)


async def test_the_bot_runs_though_its_output_is_full_and_the_link_goes_to_the_log(door):
    status, log = await run_until_connected(door, redirection=">/dev/full")
    assert (status, "Add the bot to a server" in log) == (0, True)
