import re
import shlex
import sys

import pytest

from bot.cli import main
from engine.computer.players.duplicate import Estimate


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


def test_whole_games_are_reported_as_win_rates_with_errors(capsys):
    assert main(["arena", "random", "easy", "--games", "12", "--rule", "deals=1"]) == 0
    out, err = capsys.readouterr()
    rows = re.findall(r"^\w+ +([\d.]+) ± ([\d.]+) +\d+ +[\d.]+ ms$", out, re.MULTILINE)
    (lost, error), (won, _) = rows
    assert out.startswith('12 games, each played twice; 4 players; {"deals": 1}')
    assert float(lost) + float(won) == pytest.approx(100)
    assert 0 < float(error) < 50 - float(lost)
    assert f"random wins {lost} ± {error}% of games against easy" in out
    assert "12/12" in err


def test_a_level_wins_exactly_half_its_games_against_itself_through_the_pipe(capsys):
    outside = python("-m", "bot", "advise", "-", "--level", "easy")
    assert main(["arena", "easy", outside, "--games", "3", "--rule", "target=30"]) == 0
    assert "wins 50.00 ± 0.00% of games" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "complaint"),
    [("--rule partners --players 5", "takes 4 or 6 players"), ("--rule target=50", "need --games")],
)
def test_a_rule_that_does_not_fit_the_match_is_refused(options, complaint, capsys):
    assert main(["arena", *options.split()]) == 2
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize(
    ("program", "complaint"),
    [
        ("hardest", "is not one of random, beginner, easy, normal, hard, and cannot be run"),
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
    monkeypatch.setattr("bot.cli.arena_players._SECONDS_TO_EXIT", 0)
    silent = python("-c", "import sys; sys.stdin.read()")
    assert main(["arena", silent, "easy", "--timeout", "0.05"]) == 1
    assert "gave no answer in 0.05 s" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options",
    [
        "--deals 1",
        "--players 7",
        "--rule omnibuss",
        "--rule moon=3",
        "--timeout nan",
        "--games 1",
        "--games 2 --deals 2",
    ],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", *options.split()])


def test_the_error_is_the_standard_error_of_the_mean():
    assert Estimate.of([1, 3, 5, 7]) == pytest.approx((4, (20 / 3 / 4) ** 0.5))
