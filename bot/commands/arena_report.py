"""The table that ends a run of the arena."""

import json
from collections.abc import Sequence

from bot.commands.arena_players import Player
from bot.output import print_line
from engine.computer.duplicate import Estimate, Outcome
from engine.rules import Rules


def print_report(
    sides: Sequence[Player], outcomes: Sequence[Outcome], players: int, rules: Rules
) -> None:
    changes = rules.model_dump(exclude_defaults=True)
    described = json.dumps(changes) if changes else "standard rules"
    print_line(f"{len(outcomes)} deals, each played twice; {players} players; {described}\n")
    width = max(len(side.name) for side in sides)
    print_line(f"{'':{width}}  {'Points a deal':>14}  {'Moons':>6}  {'CPU a decision':>14}")
    for index, side in enumerate(sides):
        points = Estimate.of([outcome.points[index] for outcome in outcomes])
        moons = sum(outcome.moons[index] for outcome in outcomes)
        cpu = f"{1000 * side.cpu_seconds / side.decisions:.2f} ms" if side.cpu_seconds else "-"
        print_line(f"{side.name:{width}}  {points!s:>14}  {moons:>6}  {cpu:>14}")
    lead = Estimate.of([outcome.points[1] - outcome.points[0] for outcome in outcomes])
    verdict = "better" if lead.mean >= 0 else "worse"
    size = lead._replace(mean=abs(lead.mean))
    print_line(f"\n{sides[0].name} is {size} points a deal {verdict} than {sides[1].name}.")
