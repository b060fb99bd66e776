"""Play whole games through `hearts run` while everything goes wrong: `make chaos`."""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from engine.tables import Maker, Table
from tests.wire import audit
from tests.wire.challengers import Contest
from tests.wire.disk import Disk
from tests.wire.evening import Evening
from tests.wire.players import NAMES, Habits, Party
from tests.wire.process import BotProcess, stock_emojis
from tests.wire.server import LocalDiscord, Trouble
from tests.wire.server.faults import EVERY_TROUBLE
from tests.wire.server.limits import EVERY_LIMIT, UNPACED_LIMITS
from tests.wire.waiting import until

# People, seats and deals. Four deals between people make a rated game.
KINDS = [(4, 4, 1), (1, 4, 1), (3, 3, 1), (2, 5, 1), (6, 6, 1), (2, 2, 1), (3, 6, 4)]
GAME_SECONDS = 900  # a game that takes longer has stalled


@dataclass(frozen=True)
class Plan:
    games: int = 200
    kills: int = 50
    power_cuts: float = 0.5  # the share of kills that also discard what was not synced
    tables: int = 40  # at once
    failure_rate: float = 0.05
    troubles: tuple[Trouble, ...] = EVERY_TROUBLE
    latency: float = 0.05
    pace: float = 0.1  # 0 also lifts the channel and token limits, as it does in the bot
    uptime: float = 8  # the most seconds from a start to the next kill
    seed: int = 1
    thinking: float = 0.3
    tournaments: tuple[int, ...] = (9, 6)  # the people in each, for two rounds of one deal
    challenges: tuple[int, ...] = (2, 2, 2, 3, 5, 8)  # the people in each
    challenge_deals: int = 3
    group_dm_interval: int = 5  # one game in so many is played without the bot
    kinds: tuple[tuple[int, int, int], ...] = tuple(KINDS)


@dataclass
class Report:
    figures: dict[str, int] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class Chaos:
    def __init__(
        self, plan: Plan, discord: LocalDiscord, bot: BotProcess, disk: Disk | None
    ) -> None:
        self._disk = disk
        self._plan, self._discord, self._bot = plan, discord, bot
        self._habits = Habits(plan.thinking, doubled=0.1, racing=0.1, lagging=0.05, chatty=0.1)
        self._witness = audit.Witness(discord)
        self._parties: list[Party] = []
        self._evenings = [Evening(discord, people, plan.seed) for people in plan.tournaments]
        self._contests = [Contest(discord, people, plan.seed) for people in plan.challenges]
        self._kills = self._power_cuts = 0
        self._problems: list[str] = []

    async def run(self) -> Report:
        self._discord.faults.rate = self._plan.failure_rate
        self._discord.faults.troubles = self._plan.troubles
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_killing())
            for club in range(self._plan.tables):
                group.create_task(self._keep_playing(club))
            for evening in self._evenings:
                group.create_task(self._hold(evening))
            for contest in self._contests:
                group.create_task(self._compete(contest))
        database = self._bot.database
        # A board that was replaced at the very end may still be waiting to be deleted.
        with suppress(TimeoutError):
            await until(
                lambda: not audit.bad_boards(self._discord, database, audit.dealt_tables(database))
            )
            await until(lambda: all(len(it.messages) == 1 for it in self._evenings))
        tables = audit.dealt_tables(database)
        return Report(self._figures(tables), self._problems + self._audit(tables))

    async def _keep_killing(self) -> None:
        rng = random.Random(self._plan.seed)
        while self._kills < self._plan.kills:
            await asyncio.sleep(rng.uniform(self._plan.uptime / 8, self._plan.uptime))
            if not self._bot.is_running:
                self._problems.append("the bot stopped by itself")
            await self._bot.kill()
            self._kills += 1
            await asyncio.sleep(self._plan.latency)  # for its last requests to land
            if self._disk and self._power_cuts < self._kills * self._plan.power_cuts:
                self._disk.cut_power()
                self._power_cuts += 1
            self._problems += self._witness.missing_from(self._bot.database)
            await self._bot.start()

    async def _keep_playing(self, club: int) -> None:
        """Have the same people play one game after another, each in a new channel."""
        plan, discord = self._plan, self._discord
        guild_id, users = discord.add_guild(), [discord.add_user(name) for name in NAMES]
        await asyncio.sleep(club * 0.1)
        while len(self._parties) < plan.games or self._kills < plan.kills:
            number = len(self._parties)
            people, seats, deals = plan.kinds[number % len(plan.kinds)]
            is_group_dm = number % plan.group_dm_interval == 0
            channel = (
                discord.add_user_install(users[0]) if is_group_dm else discord.add_channel(guild_id)
            )
            party = Party(discord, channel, users[:people], seed=plan.seed * 100_000 + number)
            self._parties.append(party)
            try:
                async with asyncio.timeout(GAME_SECONDS):
                    await party.sit_down(players=seats, deals=deals, computers="easy")
                    await party.play_out(self._habits)
            except TimeoutError:
                self._problems.append(f"the game in channel {channel.id} never ended")

    async def _hold(self, evening: Evening) -> None:
        try:
            async with asyncio.timeout(GAME_SECONDS):
                await evening.start(rounds=2, deals=1)
                await evening.play_out(self._habits)
        except TimeoutError:
            self._problems.append(f"the tournament in channel {evening.channel.id} never ended")

    async def _compete(self, contest: Contest) -> None:
        try:
            async with asyncio.timeout(GAME_SECONDS):
                is_stored = partial(audit.challenges_in, self._bot.database, contest.channel)
                await contest.start(is_stored, deals=self._plan.challenge_deals)
                await contest.play_out(self._habits)
        except TimeoutError:
            self._problems.append(f"the challenge in channel {contest.channel.id} never ended")

    def _audit(self, tables: list[Table]) -> list[str]:
        discord, database = self._discord, self._bot.database
        groups = (*self._parties, *self._evenings, *self._contests)
        players = [player for it in groups for player in it.players]
        dealt_in = Counter(table.channel_id for table in tables)
        return [
            *(f"no game in {it.channel.id}" for it in self._parties if not dealt_in[it.channel.id]),
            *self._witness.missing_from(database, everything=True),
            *audit.bad_records(tables),
            *audit.miscounts(database, tables),
            *audit.bad_boards(discord, database, tables),
            *audit.bad_tournaments(database, tables, self._evenings),
            *audit.bad_challenges(database, tables, self._contests),
            *(f"a stale panel in channel {it.channel.id}" for it in players if it.stale_panels),
            *(f"a lost panel in channel {it.channel.id}" for it in players if it.lost_panels),
            *(f"interaction {it.id} was never answered" for it in discord.neglected()),
            *discord.breaches,
            *self._bot.errors,
        ]

    def _figures(self, tables: list[Table]) -> dict[str, int]:
        discord = self._discord
        moves = [(table, move) for table in tables for move in table.moves]
        unanswered = [it for it in discord.interactions.values() if it.answered_at is None]
        return {
            "Games": sum(table.kind.is_public for table in tables),
            "Rated games": sum(bool(table.rating_changes) for table in tables),
            "Games in a group DM": sum(table.place.needs_tokens for table in tables),
            "Tournaments": len(self._evenings),
            "Challenges": len(self._contests),
            "Deals of challenges": sum(bool(table.challenge_deal) for table in tables),
            "Moves": len(moves),
            "Moves made for a person whose time ran out": sum(
                move.maker is Maker.COMPUTER and move.seat in table.founder_seats
                for table, move in moves
            ),
            "Shown positions checked": sum(map(len, self._witness.seen.values())),
            "Kills": self._kills,
            "Kills that were power cuts": self._power_cuts,
            "Clicks and commands": len(discord.interactions),
            "Clicks cut off by a kill or an injected fault": sum(
                it.was_hindered for it in unanswered
            ),
            "Requests": len(discord.requests),
            "Requests with an injected fault": sum(bool(it.trouble) for it in discord.requests),
            "Requests over a rate limit": len(discord.overruns),
        } | {f"… of which {kind}": count for kind, count in Counter(discord.overruns).items()}


async def run(plan: Plan, folder: Path) -> Report:
    limits = EVERY_LIMIT if plan.pace else UNPACED_LIMITS
    async with LocalDiscord(latency=plan.latency, limits=limits, seed=plan.seed) as discord:
        stock_emojis(discord)
        disk = Disk(folder, can_lose_power=True) if plan.power_cuts else None
        async with BotProcess(discord, folder, disk=disk, pace=plan.pace) as bot:
            return await Chaos(plan, discord, bot, disk).run()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=Plan.games, help="at least this many")
    parser.add_argument("--kills", type=int, default=Plan.kills)
    parser.add_argument(
        "--power-cuts",
        type=float,
        default=Plan.power_cuts,
        help="share of kills; needs Linux and cc",
    )
    parser.add_argument("--tables", type=int, default=Plan.tables, help="games at once")
    parser.add_argument("--failure-rate", type=float, default=Plan.failure_rate)
    parser.add_argument("--seed", type=int, default=Plan.seed)
    parser.add_argument("--keep", type=Path, help="a new folder for the database and the log")
    options = vars(parser.parse_args())
    keep, started = options.pop("keep"), time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch) / "chaos").absolute()
        folder.mkdir(parents=True)
        report = asyncio.run(run(Plan(**options), folder))
    figures = report.figures | {"Problems": len(report.problems)}
    print("| Figure | Count |\n|---|--:|")
    print("\n".join(f"| {name} | {count:,} |" for name, count in figures.items()))
    print(f"\nIt took {time.monotonic() - started:.0f} s.", *report.problems, sep="\n")
    return 1 if report.problems else 0


if __name__ == "__main__":
    sys.exit(main())
