"""Time a full challenge's Results, and measure how many deals it takes for skill to show."""

import argparse
import asyncio
import random
import sqlite3
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.features.challenge.screens.results import results
from cogs.words import ENGLISH
from engine.challenges import scoring
from engine.challenges.challenge import DAY, MOST_DEALS, MOST_ENTRANTS, Challenge, setup_for
from engine.challenges.scoring import Field
from engine.computer import Level
from engine.computer.players.duplicate import Estimate
from engine.computer.players.par import play_on
from engine.computer.search.warm_up import load_search
from engine.rules import Game, Rules, shuffle
from engine.store.challenges import sheets
from engine.store.challenges.registry import Challenges
from engine.store.file.database import Database
from engine.tables import Place, Setup, Venue

TARGET_MS = 100
LENGTHS = (1, 4, 8, 10, 12, 16)
DRAWS, PARTS = 10_000, 8  # the error comes from how much the parts of the pool differ
NORMAL, EASY = 1, 2  # as entrants


def fill(db: sqlite3.Connection, rng: random.Random) -> None:
    for who in range(1, MOST_ENTRANTS + 1):
        db.execute(
            "INSERT INTO challenge_entrants (challenge_id, user_id, name, username, finished)"
            " VALUES (1, ?, ?, ?, ?)",
            (who, f"Entrant {who}", f"entrant{who}", MOST_DEALS),
        )
        scores = [(deal, who, rng.randrange(27)) for deal in range(1, MOST_DEALS + 1)]
        db.executemany("INSERT INTO challenge_scores VALUES (1, ?, ?, NULL, ?)", scores)
    db.execute("UPDATE challenge_deals SET par_level = 'hard', par_score = 4")


async def time_results(folder: Path) -> None:
    """Time all that a tap does between its arrival and its answer's departure."""
    database, rng, now = Database(folder / "bench.db"), random.Random(1), time.time()
    await database.open()
    try:
        challenges, place = Challenges(database, time.time), Place(Venue.SERVER, 1, 1)
        fresh = Challenge(place, setup_for(Setup()), MOST_DEALS, now, now + DAY)
        await challenges.add(fresh, [shuffle(4, Rules(), rng)] * MOST_DEALS, ())
        await database.write(fill, rng)
        times = []
        for reader in range(1, MOST_ENTRANTS + 1, 10):
            began = time.perf_counter()
            sheet = await database.read(sheets.sheet, await challenges.get(1), reader)
            results(ENGLISH, sheet, 0, None, may_play=False, may_close=False, is_spoken=False)
            times.append(1000 * (time.perf_counter() - began))
        print(
            f"Results for {MOST_ENTRANTS} entrants and {len(sheet.fields)} deals: median "
            f"{statistics.median(times):.0f} ms, slowest {max(times):.0f} ms "
            f"(target: {TARGET_MS} ms)"
        )
    finally:
        await database.close()


def score(game: Game, level: Level) -> int:
    while game.to_move:
        game = play_on(game, level, seed=0)
    return scoring.deal_score(game)


def first_places(pool: list[Field], length: int, rng: random.Random) -> list[float]:
    """Draw challenges from some deals. Return how often `normal`, neither and `easy` is ahead."""
    drawn = (dict(enumerate(rng.sample(pool, length))) for _ in range(DRAWS))
    first = [None if two.place == 1 else one.entrant for one, two in map(scoring.standings, drawn)]
    return [first.count(it) / DRAWS for it in (NORMAL, None, EASY)]


def measure_skill(deals: int, seed: int, *, with_par: bool) -> None:
    rng, rules, pool = random.Random(seed), Rules(deals=1), []
    levels = {NORMAL: Level.NORMAL, EASY: Level.EASY} | (
        {scoring.PAR: Level.HARD} if with_par else {}
    )
    for number in range(deals):
        game = Game(4, rules, first_deal=1 + number % 4).start_deal(shuffle(4, rules, rng))
        pool.append({who: score(game, level) for who, level in levels.items()})
    print("| Deals | `normal` ahead, % | Level, % | `easy` ahead, % |\n|--:|--:|--:|--:|")
    parts = [pool[at * deals // PARTS : (at + 1) * deals // PARTS] for at in range(PARTS)]
    for length in LENGTHS:
        ahead, level, behind = (100 * it for it in first_places(pool, length, rng))
        error = Estimate.of([100 * first_places(it, length, rng)[0] for it in parts]).error
        print(f"| {length} | {ahead:.0f} ± {error:.0f} | {level:.0f} | {behind:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2400, help="at least 128; 0 skips the skill")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--with-par", action="store_true", help="takes about eight times as long")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(time_results(Path(folder)))
    if options.deals:
        if options.with_par and (failure := load_search()):
            raise SystemExit(f"The search did not load, so par would not think: {failure}")
        measure_skill(options.deals, options.seed, with_par=options.with_par)


if __name__ == "__main__":
    main()
