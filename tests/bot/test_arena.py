import re
import shlex
import sys

import pytest

from bot.cli import main
from engine.computer.duplicate import Estimate


def python(*words):
    return shlex.join([sys.executable, *words])


def answering(line):
    return python("-c", f"input(); print({line!r}, flush=True); input()")


def test_the_report_has_means_errors_moons_and_cpu(capsys):
    assert main(["arena", "random", "easy", "--deals", "12"]) == 0
    out, err = capsys.readouterr()
    assert re.search(r"^easy +[\d.]+ ± [\d.]+ +\d+ +[\d.]+ ms$", out, re.MULTILINE)
    assert re.search(r"random is [\d.]+ ± [\d.]+ points a deal worse than easy", out)
    assert "12/12" in err


@pytest.mark.parametrize("players", "23456")
def test_a_level_draws_exactly_with_itself_at_any_table(players, capsys):
    rules = ["--rule", "jokers", "--rule", "joker_points=-3", "--rule", "moon=best"]
    assert main(["arena", "easy", "easy", "--deals", "5", "--players", players, *rules]) == 0
    out = capsys.readouterr().out
    assert "0.00 ± 0.00 points a deal" in out
    assert f'{players} players; {{"jokers": true, "joker_points": -3, "moon": "best"}}' in out


def test_a_level_draws_exactly_with_itself_through_the_pipe(capsys):
    outside = python("-m", "bot", "advise", "-", "--level", "easy")
    assert main(["arena", "easy", outside, "--deals", "5"]) == 0
    assert "0.00 ± 0.00 points a deal" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("program", "complaint"),
    [
        ("hardest", "is not one of random, easy, normal, hard, and cannot be run"),
        ("", "cannot be run"),
        (python("-c", "pass"), "stopped without answering"),
        (answering("hello"), "answered 'hello', not like"),
        (answering('{"seat": 0, "cards": ["ZZ"]}'), "'ZZ' is not a card"),
        (answering('{"seat": 0, "cards": ["2C"]}'), "A pass is three different cards"),
    ],
)
def test_a_broken_program_is_named_with_its_fault(program, complaint, capsys):
    assert main(["arena", program, "easy"]) == 1
    assert complaint in capsys.readouterr().err


def test_a_silent_program_is_given_up_on(capsys, monkeypatch):
    monkeypatch.setattr("bot.commands.arena_players._SECONDS_TO_EXIT", 0)
    silent = python("-c", "import sys; sys.stdin.read()")
    assert main(["arena", silent, "easy", "--timeout", "0.05"]) == 1
    assert "gave no answer in 0.05 s" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options", ["--deals 1", "--players 7", "--rule omnibuss", "--rule moon=3", "--timeout nan"]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", *options.split()])


def test_the_error_is_the_standard_error_of_the_mean():
    assert Estimate.of([1, 3, 5, 7]) == pytest.approx((4, (20 / 3 / 4) ** 0.5))
