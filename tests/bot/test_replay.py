import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from engine.rules import write_record
from tests.engine.games import random_game

CASES = Path(__file__).parents[3] / "shared" / "rule-cases.jsonl"
GAME = random_game(deals=2)
RECORD = write_record(GAME)
LINE = json.dumps(RECORD)


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content):
        path = tmp_path / "games.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["replay", str(path)])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def changed(**keys):
    return json.dumps(RECORD | keys)


def with_first_deal(**keys):
    return changed(deals=[RECORD["deals"][0] | keys])


@pytest.mark.skipif(not CASES.exists(), reason="the worked cases are not beside this checkout")
@pytest.mark.parametrize("name", ["rule-cases.jsonl", "club-rule-cases.jsonl"])
def test_every_worked_case_gets_its_answer(replay, name):
    cases = [json.loads(line) for line in CASES.with_name(name).read_text("utf-8").splitlines()]
    _, answers = replay("\n".join(json.dumps(case["record"]) for case in cases))
    for case, answer in zip(cases, answers, strict=True):
        for key, expected in case["answer"].items():
            arrange = sorted if key == "legal" else lambda value: value
            assert arrange(answer[key]) == arrange(expected), case["shows"]


def test_a_finished_game_gets_its_scores_and_winners(replay):
    status, (answer,) = replay(changed(names=["ignored"]))
    assert status == 0
    assert answer == {
        "ok": True,
        "scores": [list(result.scores) for result in GAME.results],
        "totals": list(GAME.totals),
        "over": True,
        "winners": list(GAME.winners),
        "to_play": None,
        "legal": [],
    }


@pytest.mark.parametrize(
    ("content", "records"),
    [
        (f"\ufeff{LINE}\r\n\r\n \r\n{LINE}\r\n", 2),
        (json.dumps(RECORD | {"note": 'a "}" brace'}, indent=2), 1),
        ("\ufeff" + json.dumps(RECORD, indent="\t").replace("\n", "\r\n") + f"\r\n{LINE}", 2),
        (json.dumps(RECORD, indent=1).replace("{\n ", "{", 1), 1),
        (LINE.encode("utf-16"), 1),
        ("", 0),
    ],
    ids=["windows", "indented", "indented then a line", "key beside the brace", "utf-16", "empty"],
)
def test_files_are_read_as_people_save_them(replay, content, records):
    status, answers = replay(content)
    assert (status, [answer["ok"] for answer in answers]) == (0, [True] * records)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("not json", "Not a game record"),
        ("[]", "Not a game record"),
        (LINE[:200], "Not a game record"),
        ("{", "Not a game record"),
        ("[" * 100_000, "Not a game record"),
        (changed(format=2), "format 1 only"),
        (changed(players=True), "players"),
        (changed(rules={"wild": True}), "rules.wild: there is no such rule"),
        (changed(rules={"target": 501}), "rules.target"),
        (changed(rules={"passing": False}), "Deal 1: There is no pass"),
        (with_first_deal(plays=["AH"]), "Deal 1, play 1, AH: "),
        (with_first_deal(plays=["1C"]), "Deal 1: '1C' is not a card"),
        (with_first_deal(plays="2C"), "Deal 1, plays"),
        (with_first_deal(passes=[None]), "one entry for each seat"),
        (changed(padding="x" * 1_100_000), "1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_record_is_explained_and_later_lines_are_still_answered(replay, line, words):
    status, (bad, good) = replay(f"{line}\n{LINE}\n")
    assert (status, bad["ok"], good["ok"]) == (1, False, True)
    assert words in bad["error"]


def test_a_missing_file_is_a_plain_error(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none")]) == 2
    assert "Cannot read" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["replay", "advise"])
@pytest.mark.parametrize("content", ["", "\ufeff \r\n\n"])
def test_a_file_with_no_record_is_called_empty(tmp_path, capsys, command, content):
    path = tmp_path / "games.jsonl"
    path.write_text(content, "utf-8")
    assert main([command, str(path)]) == 0
    assert capsys.readouterr() == ("", f"There is no game record in {path}: it is empty.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_each_answer_comes_before_the_next_record_is_sent(encoding):
    command = [sys.executable, "-m", "bot", "replay", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as it:
        it.stdin.write("\ufeff".encode(encoding))
        for line, is_ok in ((LINE, True), (LINE[:50], False), ("nonsense", False), (LINE, True)):
            it.stdin.write(f"{line}\n".encode(encoding))
            it.stdin.flush()
            assert json.loads(it.stdout.readline())["ok"] is is_ok
        it.stdin.close()
    assert it.returncode == 1
