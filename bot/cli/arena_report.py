"""The table that ends a run of the arena."""

import json
from collections.abc import Sequence

from bot.cli.arena_players import Player
from bot.output import print_line
from engine.computer.players.duplicate import Estimate, Outcome, moons_shot, share_of_wins
from engine.rules import Game, Rules


def print_report(
    sides: Sequence[Player], outcomes: Sequence[Outcome], players: int, rules: Rules
) -> None:
    _print_heading(f"{len(outcomes)} deals", players, rules)
    points = [Estimate.of([outcome.points[side] for outcome in outcomes]) for side in (0, 1)]
    moons = [sum(outcome.moons[side] for outcome in outcomes) for side in (0, 1)]
    _print_table(sides, "Points a deal", points, moons)
    lead = Estimate.of([outcome.points[1] - outcome.points[0] for outcome in outcomes])
    verdict = "better" if lead.mean >= 0 else "worse"
    size = lead._replace(mean=abs(lead.mean))
    print_line(f"\n{sides[0].name} is {size} points a deal {verdict} than {sides[1].name}.")


def print_games_report(
    sides: Sequence[Player], pairs: Sequence[tuple[Game, Game]], players: int, rules: Rules
) -> None:
    _print_heading(f"{len(pairs)} games", players, rules)
    # The two plays of a game share their cards, so together they are one sample.
    won = Estimate.of([100 * share_of_wins(pair) for pair in pairs])
    moons = [sum(moons_shot(pair, side) for pair in pairs) for side in (0, 1)]
    _print_table(sides, "Games won, %", [won, won._replace(mean=100 - won.mean)], moons)
    print_line(f"\n{sides[0].name} wins {won}% of games against {sides[1].name}; 50% is even.")


def _print_heading(played: str, players: int, rules: Rules) -> None:
    changes = rules.model_dump(exclude_defaults=True)
    described = json.dumps(changes) if changes else "standard rules"
    print_line(f"{played}, each played twice; {players} players; {described}\n")


def _print_table(
    sides: Sequence[Player], measure: str, figures: Sequence[Estimate], moons: Sequence[int]
) -> None:
    width = max(len(side.name) for side in sides)
    print_line(f"{'':{width}}  {measure:>14}  {'Moons':>6}  {'CPU a decision':>14}")
    for side, figure, shot in zip(sides, figures, moons, strict=True):
        cpu = f"{1000 * side.cpu_seconds / side.decisions:.2f} ms" if side.cpu_seconds else "-"
        print_line(f"{side.name:{width}}  {figure!s:>14}  {shot:>6}  {cpu:>14}")
