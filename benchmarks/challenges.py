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
from engine.computer import Level, choose
from engine.computer.players.par import SEAT, play_on
from engine.computer.search.warm_up import load_search
from engine.rules import Game, Rules, seat_view, shuffle
from engine.store.challenges import sheets
from engine.store.challenges.registry import Challenges
from engine.store.file.database import Database
from engine.tables import Place, Setup, Venue

TARGET_MS = 100
LENGTHS = (1, 4, 8, 16)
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
        for reader in range(1, MOST_ENTRANTS + 1, 5):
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
        if level is not Level.HARD and game.to_move == (SEAT,):
            game = game.move(SEAT, choose(seat_view(game, SEAT), level))
        else:
            game = play_on(game, level, seed=0)
    return scoring.deal_score(game)


def measure_skill(deals: int, seed: int) -> None:
    """Play some deals at each level, and cut that run into challenges of each length."""
    rng, rules, fields = random.Random(seed), Rules(deals=1), []
    levels = {NORMAL: Level.NORMAL, EASY: Level.EASY, scoring.PAR: Level.HARD}
    for number in range(deals):
        game = Game(4, rules, first_deal=1 + number % MOST_DEALS).start_deal(shuffle(4, rules, rng))
        fields.append({who: score(game, level) for who, level in levels.items()})
    print("| Deals | Challenges | `normal` ahead | Level | `easy` ahead |\n|--:|--:|--:|--:|--:|")
    for length in LENGTHS:
        runs = (fields[at : at + length] for at in range(0, deals - length + 1, length))
        ranked = [scoring.standings(dict(enumerate(run))) for run in runs]
        first = [None if second.place == 1 else best.entrant for best, second in ranked]
        ahead, level, behind = (first.count(it) / len(first) for it in (NORMAL, None, EASY))
        error = (ahead * (1 - ahead) / len(first)) ** 0.5
        shares = f"{ahead:.0%} ± {error:.0%} | {level:.0%} | {behind:.0%}"
        print(f"| {length} | {len(first):,} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1600, help="0 skips the measure of skill")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(time_results(Path(folder)))
    if options.deals:
        if failure := load_search():
            raise SystemExit(f"The search did not load, so par would not think: {failure}")
        measure_skill(options.deals, options.seed)


if __name__ == "__main__":
    main()
