import json
import subprocess
import sys

import pytest

from bot.cli import main
from engine.computer import Level, choose
from engine.rules import Game, Rules, write_record
from tests.engine.computer.games import mover, play_deal, queen_can_be_dropped, seeded


@pytest.fixture
def advise(tmp_path, capsys):
    def ask(games, *options):
        path = tmp_path / "games.jsonl"
        path.write_text("\n".join(json.dumps(write_record(game)) for game in games))
        status = main(["advise", str(path), *options])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


@pytest.mark.parametrize("level", ["beginner", "easy", "normal", "hard"])
def test_a_play_is_one_card_for_the_seat_to_play(advise, level):
    assert advise([queen_can_be_dropped()], "--level", level) == (0, [{"seat": 2, "cards": ["QS"]}])


def test_a_pass_is_normals_three_cards_for_the_lowest_seat_yet_to_choose(advise):
    game = play_deal(Game(4), seeded("advise"))[1]
    game = game.pass_cards(2, game.deal.hands[2][:3])
    expected = [card.code for card in choose(mover(game), Level.NORMAL)]
    assert advise([game]) == (0, [{"seat": 1, "cards": expected}])


def test_a_record_with_no_move_due_is_refused_and_later_ones_are_answered(advise):
    over = play_deal(Game(4, Rules(deals=1)), seeded("over"))[-1]
    status, answers = advise([over, Game(4), queen_can_be_dropped()])
    assert status == 1
    assert answers == [
        {"ok": False, "error": "No move is due: the game is over."},
        {"ok": False, "error": "No move is due: the next deal has not been dealt."},
        {"seat": 2, "cards": ["QS"]},
    ]


def test_hard_answers_alike_in_a_new_process_and_in_any_order(advise):
    games = play_deal(Game(4), seeded("cold"))[3:12]
    options = ["--level", "hard", "--seed", "-12345678901234567890"]
    _, answers = advise(games, *options)
    fresh = subprocess.run(
        [sys.executable, "-m", "bot", "advise", "-", *options],
        input="\n".join(json.dumps(write_record(game)) for game in reversed(games)),
        capture_output=True,
        text=True,
        check=True,
    )
    assert [json.loads(line) for line in fresh.stdout.splitlines()] == answers[::-1]
