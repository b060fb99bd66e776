"""Holds the database to what people were shown, and to its own arithmetic."""

import json
import re
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from typing import NamedTuple

from cogs.kinds import KINDS
from cogs.ui.faces import Faces, emoji_name
from engine.challenges.scoring import deal_score
from engine.rules import ALL_CARDS, write_record
from engine.store import posts, table_rows, tournament_store
from engine.store.challenges import challenge_rows, sheets
from engine.store.file.schema import migrate, migrations
from engine.tables import Stage
from tests.wire.players import boards_in, table_id

_MIGRATIONS = migrations()
_FACES = {f"<:{emoji_name(card)}:": card for card in ALL_CARDS}
_FACES |= {Faces().inline(card): card for card in ALL_CARDS}
_FACE = re.compile("|".join(map(re.escape, _FACES)))
_HEADLINE = re.compile(r"Deal (\d+)(?: of \d+)? · .*?(?:trick (\d+) of|passing)")


class ShownTrick(NamedTuple):
    deal: int
    trick: int
    cards: tuple

    def is_in(self, table):
        deal = table.game.deals[self.deal - table.first_deal]
        trick = (*deal.tricks, deal.trick)[self.trick - 1]
        return trick is not None and trick.cards[: len(self.cards)] == self.cards


class ShownCard(NamedTuple):
    deal: int
    trick: int
    card: tuple

    def is_in(self, table):
        deal = table.game.deals[self.deal - table.first_deal]
        trick = (*deal.tricks, deal.trick)[self.trick - 1]
        return trick is not None and self.card in trick.cards


class ShownPass(NamedTuple):
    deal: int
    user_id: int
    cards: frozenset

    def is_in(self, table):
        passed = table.game.deals[self.deal - table.first_deal].passes[table.seat_of(self.user_id)]
        return self.cards == set(passed or ())


class ShownEnd(NamedTuple):
    def is_in(self, table):
        return not table.stage.is_open


class Witness:
    """Reads the moves off every board, panel and DM as it is shown."""

    def __init__(self, discord):
        self.seen = defaultdict(set)  # by table
        self._unchecked = set()
        discord.on_show.append(self._read)

    def missing_from(self, database, *, everything=False):
        """List what was shown and is not stored, at the tables seen since the last check."""
        ids, self._unchecked = set(self.seen) if everything else self._unchecked, set()
        with reading(database) as db:
            tables = {number: table_rows.load(db, number, KINDS) for number in ids}
        return [
            f"table {number} lost {sight}"
            for number, table in tables.items()
            for sight in self.seen[number]
            if not _holds(table, sight)
        ]

    def _read(self, message):
        if shown := set(sights(message)):
            self.seen[table_id(message)] |= shown
            self._unchecked.add(table_id(message))


def sights(message):
    """Yield the moves that a message shows, oldest first."""
    if "Game over" in message.text:
        yield ShownEnd()
    if not (headline := _HEADLINE.search(message.text)):
        return
    deal, trick = int(headline[1]), int(headline[2] or 0)
    for line in message.text.splitlines():
        if _FACE.match(line.removeprefix("-# ")):  # a seat's line
            yield ShownCard(deal, trick, *_cards(line))
        elif line.removeprefix("-# ").startswith("Last trick "):
            yield ShownTrick(deal, trick - 1, _cards(line))
        elif line.startswith("You are giving "):
            reader = message.viewer or message.channel.recipient
            yield ShownPass(deal, reader.id, frozenset(_cards(line)))


def _cards(line):
    cards = tuple(_FACES[face] for face in _FACE.findall(line))
    assert cards, f"no card could be read in {line!r}"
    return cards


def _holds(table, sight):
    try:
        return table is not None and table.game is not None and sight.is_in(table)
    except IndexError:
        return False


@contextmanager
def reading(database):
    """An earlier version's database is read through an upgraded copy."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        is_current = db.execute("PRAGMA user_version").fetchone()[0] == len(_MIGRATIONS)
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            if not is_current:
                db.backup(copy)
                migrate(copy, database, _MIGRATIONS)
            readable = db if is_current else copy
            readable.row_factory = sqlite3.Row
            readable.execute("BEGIN")
            yield readable


def stored_post(database, table):
    with reading(database) as db:
        return posts.get(db, posts.PostKey.of(table)) or posts.Post()


def stored_table(database, number):
    with reading(database) as db:
        return table_rows.load(db, number, KINDS)


def dealt_tables(database):
    with reading(database) as db:
        rows = db.execute("SELECT id FROM tables WHERE founders > 0").fetchall()
        return [table_rows.load(db, row["id"], KINDS) for row in rows]


def bad_records(tables):
    """Put each game's record through `hearts replay`, which must find it over, as stored."""
    records = "".join(json.dumps(write_record(table.game)) + "\n" for table in tables)
    command = [sys.executable, "-m", "bot", "replay", "-"]
    output = subprocess.run(command, input=records, capture_output=True, text=True).stdout
    return [
        f"table {table.id} is {table.stage} and replays as {answer}"
        for table, answer in zip(tables, map(json.loads, output.splitlines()), strict=True)
        if table.stage is not Stage.FINISHED
        or (answer["ok"], answer.get("over")) != (True, True)
        or answer["totals"] != list(table.game.totals)
    ]


def miscounts(database, tables):
    """Check that each finished game counts once in results, standings and ratings."""
    seats = [
        (table, number, seat.person.id)
        for table in tables
        for number, seat in enumerate(table.seats)
        if seat.person and table.stage is Stage.FINISHED and table.kind.is_public
    ]
    games = Counter((table.place.id, user_id) for table, _, user_id in seats)
    rated = Counter((table.place.id, user_id) for table, _, user_id in seats if _is_rated(table))
    totals = {(table.id, user_id): table.game.totals[number] for table, number, user_id in seats}
    standings = "FROM standings WHERE period = 'all' GROUP BY 1, 2"
    expected = {
        "SELECT table_id, user_id, total FROM results": totals,
        f"SELECT place_id, user_id, sum(games) {standings}": games,
        f"SELECT place_id, user_id, sum(rated_games) {standings} HAVING sum(rated_games)": rated,
        "SELECT place_id, user_id, rated_games FROM members WHERE rated_games": rated,
    }
    with reading(database) as db:
        found = {query: {(a, b): c for a, b, c in db.execute(query)} for query in expected}
    return [f"miscounted: {query}" for query in expected if found[query] != dict(expected[query])]


def _is_rated(table):
    return table.founders > 1 and table.setup.is_long_enough_to_rate


def bad_tournaments(database, tables, evenings):
    """Check that each has one message and one title, and counts each of its games once."""
    with reading(database) as db:
        stored = {it.channel_id: it for it in tournament_store.load_where(db, "TRUE")}
        titled = Counter(row[0] for row in db.execute("SELECT place_id FROM titles"))
    problems = []
    for evening in evenings:
        if (it := stored.get(evening.channel.id)) is None:
            problems.append(f"the tournament in channel {evening.channel.id} is lost")
            continue
        own = [table for table in tables if table.place.id == it.guild_id]
        played = {table.id: table.game.totals for table in own}
        counted = {m.table_id: tuple(score.total for score in m.scores or ()) for m in it.matches}
        if counted != played or len(it.matches) != len(own):
            problems.append(f"tournament {it.id} counts {counted} of {played}")
        if (len(evening.messages), titled[it.guild_id], len(evening.calls)) != (1, 1, len(own)):
            problems.append(f"tournament {it.id} has a message, title or ping too many or too few")
    return problems


def challenges_in(database, channel):
    with reading(database) as db:
        found = db.execute("SELECT id FROM challenges WHERE channel_id = ?", (channel.id,))
        return [challenge_rows.load(db, row["id"]) for row in found.fetchall()]


def bad_challenges(database, tables, contests):
    """Check that each ends once, with one try at each deal counted for everyone, and for par."""
    problems = []
    for contest in contests:
        (it,) = challenges_in(database, contest.channel)
        own = [table for table in tables if table.channel_id == it.channel_id]
        played = sorted((at.first_deal, at.seats[0].person.id, deal_score(at.game)) for at in own)
        with reading(database) as db:
            fields = sheets.fields(db, it.id, range(1, it.deals + 1))
        counted = sorted((deal, *one) for deal in fields for one in fields[deal].items() if one[0])
        if counted != played or {len(field) for field in fields.values()} != {
            len(contest.players) + 1
        }:
            problems.append(f"challenge {it.id} counts {counted} of {played}")
        if len(contest.endings) != 1 or it.is_cut_short or not all(who.place for who in it.leaders):
            problems.append(f"challenge {it.id} has {len(contest.endings)} endings: {it.outcome}")
    return problems


def bad_boards(discord, database, tables):
    """Check that each table has one board, the one it has stored, and that it shows the end."""
    problems, tables = [], [table for table in tables if table.kind.is_public]
    with reading(database) as db:
        stored = {table.id: posts.get(db, posts.PostKey.of(table)) for table in tables}
    for table in tables:
        board_id = stored[table.id] and stored[table.id].message_id
        boards = boards_in(discord.channels[table.channel_id])
        own = [(it.id, "Game over" in it.text) for it in boards if table_id(it) == table.id]
        # A follow-up has no nonce, so one whose answer was lost is posted again.
        if (board_id, True) not in own or (len(own) > 1 and not table.place.needs_tokens):
            problems.append(f"table {table.id} has board {board_id}, and shows {own}")
    return problems
