"""Six things that must hold after every step, judged from the screens and the stored games."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from cogs.features.learn.kind import LESSON
from engine.store.challenges import challenge_rows
from engine.store.club import bars
from engine.tables import Maker, Presence, Stage, agenda, outcome, votes
from engine.tables.seat import Welcome
from engine.tournaments.tournament import Phase
from tests.end_to_end.club import Screen

TWO_HANDS = "nobody has seen two hands of a deal"
NO_MOVE = "whoever made no move wins nothing"
UNTOLD = "whoever is waited for has been told"
FALSE_OFFER = "what a screen offers or names is there"
SPOILER = "a challenge gives one try, and tells nothing of a deal to whoever could play it"
UNWANTED = "whoever is barred holds no seat, and a call stands only for a lobby with room"
RULES = (TWO_HANDS, NO_MOVE, UNTOLD, FALSE_OFFER, SPOILER, UNWANTED)

_LABELS = (
    "Join",
    "Deal",
    "Refresh",
    "My hand",
    "I'm back",
    "Rematch",
    "Learn",
    "Start",
    "Resume",
    "Play",
)
_CARD_ACTIONS = ("pick", "unpick", "point", "play")
_PANEL_SECONDS = 14 * 60


class Click(NamedTuple):
    action: str
    table_id: int
    number: int  # a turn, or a vote
    card: str
    is_enabled: bool


def clicks(screen):
    for button in screen.buttons:
        if found := re.match(r"hearts:([a-z]+):(\d+)(?::(\d+))?", button.get("custom_id", "")):
            card = button["custom_id"].rpartition(":")[2]
            yield Click(found[1], int(found[2]), int(found[3] or 0), card, not button["disabled"])


class Watcher:
    def __init__(self, club, members):
        self.breaches = defaultdict(list)
        self.checked = Counter()  # the cases in which each rule had something to say
        self.tables = {}
        self._club, self._members = club, members
        self._written = {}  # by message, what it last showed
        self._live_until = {}  # by panel
        self._seats_seen = defaultdict(set)  # by person, table and deal
        self._told = set()
        self._restarts = Counter()  # how often a table has begun again to wait for the same thing
        self._movers = defaultdict(set)  # by tournament
        self._judged = set()
        self._tries = {}  # by challenge, person and deal, its table
        self._stepped_at = self._now()

    def note_tap(self, member, screen, custom_id):
        club = self._club
        if club.services.database.look_up(bars.ends_at, club.guild.id, member.id, self._now()):
            return  # they are refused before the panel hears of it
        if custom_id.split(":")[1] in ("refresh", *_CARD_ACTIONS):
            self._live_until[screen.id] = self._now() + _PANEL_SECONDS

    def note_restart(self):
        self._live_until.clear()

    async def look(self):
        await self._load_tables()
        fresh = list(self._newly_written())
        for screen, reader, _ in fresh:
            self._check_hands(screen, reader)
            self._check_named_buttons(screen)
            await self._check_spoilers(screen, reader)
        for table in self.tables.values():
            self._check_told(table, fresh)
            self._check_result(table)
        self._check_live_panels()
        self._check_bars_and_calls()
        await self._check_tournaments()

    def _expect(self, rule, holds, *details):
        self.checked[rule] += 1
        if not holds and (breach := " | ".join(map(str, details))) not in self.breaches[rule]:
            self.breaches[rule].append(breach)

    def _now(self):
        return self._club.env.now().timestamp()

    async def _load_tables(self):
        newest = await self._club.services.database.read(
            lambda db: db.execute("SELECT coalesce(max(id), 0) FROM tables").fetchone()[0]
        )
        for table_id in range(1, max([newest, *self.tables]) + 1):
            old = self.tables.get(table_id)
            if ("table", table_id) in self._judged:
                continue
            if (table := await self._club.table(table_id)) is None:
                self.tables.pop(table_id, None)
                continue
            if old:
                self._restarts[table_id, "card"] += old.is_on_break and not table.is_on_break
                self._restarts[table_id, "pause"] += _is_pausing(old) and not _is_pausing(table)
            self.tables[table_id] = table
            if (deal := table.challenge_deal) and (person := table.seats[0].person):
                first = self._tries.setdefault((deal.id, person.id, deal.number), table_id)
                self._expect(SPOILER, first == table_id, deal, person.name)
            if table.fixture:
                people = (table.seats[at].person for at in _seats_played(table))
                self._movers[table.fixture.tournament_id] |= {it.id for it in people if it}

    def _newly_written(self):
        """Yield each message that is new or changed, its one reader, and whether it is new."""
        by_dm = {it.actor.user.dm_channel.id: it.id for it in self._members}
        for channel_id, messages in self._club.env.backend.messages.items():
            for message in messages.values():
                shown, old = (
                    (message.content, str(message.components)),
                    self._written.get(message.id),
                )
                if shown == old:
                    continue
                self._written[message.id], reader = shown, by_dm.get(channel_id)
                if message.is_ephemeral:
                    reader = next(it.id for it in self._members if message.visible_to(it.id))
                    if old is None:
                        self._live_until[message.id] = self._stepped_at + _PANEL_SECONDS
                yield Screen(message), reader, old is None
        self._stepped_at = self._now()

    def _check_hands(self, screen, reader):
        for click in (it for it in clicks(screen) if it.action in _CARD_ACTIONS):
            table = self.tables.get(click.table_id)
            if table and table.stage is Stage.PLAYING and table.turn == click.number:
                hands = enumerate(table.game.deal.hands)
                seen = self._seats_seen[reader, table.id, len(table.game.deals)]
                seen |= {at for at, hand in hands if click.card in {card.code for card in hand}}
                self._expect(TWO_HANDS, reader and len(seen) <= 1, table.id, reader, sorted(seen))

    async def _check_spoilers(self, screen, reader):
        found = re.search(r"hearts:c-\w+:(\d+)", str(screen.message.components))
        database = self._club.services.database
        challenge = found and database.look_up(challenge_rows.load, int(found[1]))
        if not (challenge and challenge.takes_plays):  # one that nobody entered is deleted
            return
        begun = {
            key[2]: it for key, it in self._tries.items() if key[:2] == (int(found[1]), reader)
        }
        done = {
            deal
            for deal, it in begun.items()
            if not (it in self.tables and self.tables[it].is_open)
        }
        shown = {int(it) for it in re.findall(r"Deal (\d+)", str(screen.message.components))}
        rows = re.findall(r"^-# ([−–\d· ]+)$", screen.text, re.MULTILINE)
        has_figures = re.search(r"\d%|\d points?\b", screen.text) is not None
        is_safe = shown <= done and all(len(it.split("·")) <= len(done) for it in rows)
        self._expect(SPOILER, is_safe and (done or not has_figures), reader, done, screen.text)

    def _check_result(self, table):
        if table.stage.is_open or ("table", table.id) in self._judged:
            return
        self._judged.add(("table", table.id))
        if table.stage is not Stage.FINISHED:
            return
        played, places = _seats_played(table), outcome.places(table)
        people = [at for at, seat in enumerate(table.seats) if seat.person]
        for idle in set(people) - played:
            is_below = all(places[at] <= places[idle] for at in played.intersection(people))
            self._expect(NO_MOVE, is_below, table.id, places, played)
        for change in table.rating_changes:
            rivals = played - set(table.setup.rules.side(change.seat, len(table.seats)))
            is_earned = change.after <= change.before or (rivals and change.seat in played)
            self._expect(NO_MOVE, is_earned, table.id, change, played)

    async def _check_tournaments(self):
        for number, movers in self._movers.items():
            if ("tournament", number) in self._judged:
                continue
            tournament = await self._club.services.tournaments.get(number)
            post = self._club.services.posts.of(tournament)
            if tournament.phase is not Phase.FINISHED or not post.is_final:
                continue
            self._judged.add(("tournament", number))
            text = Screen(
                self._club.env.backend.messages[tournament.channel_id][post.message_id]
            ).text
            listed = [it for it in tournament.entrants if it.user_id and it.name in text]
            order = [
                it.user_id in movers for it in sorted(listed, key=lambda it: text.index(it.name))
            ]
            is_right = order == sorted(order, reverse=True) and (not order or order[0])
            self._expect(NO_MOVE, is_right, text)

    def _check_told(self, table, fresh):
        for what, seat in _waited_for(table) if table.kind.is_public else ():
            person = table.seats[seat].person
            key = table.id, person.id, what, self._restarts[table.id, what[0]]
            if key in self._told or not (person.preferences.dms or person.preferences.nudges):
                self._told.add(key)
                continue
            self._told.add(key)
            is_told = any(_tells(*it, table.id, person.id, what) for it in fresh)
            self._expect(UNTOLD, is_told, table.id, person.name, what, table.setup.speed)

    def _check_live_panels(self):
        stored = (it for by_id in self._club.env.backend.messages.values() for it in by_id.values())
        for message in stored:
            if self._live_until.get(message.id, 0) < self._now() or not message.is_ephemeral:
                continue
            screen = Screen(message)
            if "Refresh" not in screen.labels:
                continue
            reader = next(it.id for it in self._members if message.visible_to(it.id))
            for click in (it for it in clicks(screen) if it.is_enabled):
                if (table := self.tables.get(click.table_id)) is None:
                    continue
                if click.action in _CARD_ACTIONS:
                    is_theirs = table.seat_of(reader) in agenda.awaited(table)
                    self._expect(FALSE_OFFER, is_theirs and click.number == table.turn, screen.text)
                elif click.action == "return":
                    is_barred = table.welcome_of(reader) is Welcome.BARRED
                    self._expect(FALSE_OFFER, not is_barred, screen.text, "I'm back")

    def _check_bars_and_calls(self):
        club, open_tables = self._club, [it for it in self.tables.values() if it.is_open]
        for bar in club.services.database.look_up(bars.in_force, club.guild.id, self._now()):
            held = [it.id for it in open_tables if it.holds(bar.user_id) and it.kind is not LESSON]
            self._expect(UNWANTED, not held, bar, held)
        for click in (it for screen in club.public() for it in clicks(screen)):
            if click.action == "answer":
                table = self.tables.get(click.table_id)
                self._expect(UNWANTED, table and table.has_room and not table.game, click)

    def _check_named_buttons(self, screen):
        places = [screen.message.channel_id, *map(int, re.findall(r"<#(\d+)>", screen.text))]
        for label in _LABELS:
            if re.search(rf"\*\*{label}\*\*|taps? {label}", screen.text):
                by_place = self._club.env.backend.messages
                shown = (it for place in places for it in by_place.get(place, {}).values())
                near = [screen, *(Screen(it) for it in shown if not it.is_ephemeral)]
                self._expect(
                    FALSE_OFFER, any(label in it.labels for it in near), screen.text, label
                )


def _seats_played(table):
    return {move.seat for move in table.moves if move.maker is Maker.PERSON}


def _is_pausing(table):
    return any(seat.wants_pause and seat.is_attended for seat in table.seats)


def _waited_for(table):
    """Yield what a table waits for, as the start of the button that gives it, and from whom."""
    if not table.is_on_break:
        yield from ((("card", table.turn), seat) for seat in agenda.awaited(table))
    present = [
        at for at, it in enumerate(table.seats) if it.person and it.presence is Presence.PRESENT
    ]
    if table.is_voting:
        holdouts = [at for at in votes.holdouts(table) if table.holds(table.seats[at].person.id)]
        yield from ((("agree", table.vote.number), seat) for seat in holdouts)
    if table.stage is Stage.PLAYING and _is_pausing(table):
        yield from ((("pause", 0), at) for at in present if not table.seats[at].wants_pause)


def _tells(screen, reader, is_new, table_id, user_id, what):
    about = [it for it in clicks(screen) if it.table_id == table_id]
    if reader is None:
        return is_new and f"<@{user_id}>" in screen.text and bool(about)
    kinds = {"card": _CARD_ACTIONS, "pause": ("pause", "pausetoo")}.get(what[0], what[:1])
    return reader == user_id and any(
        it.action in kinds and it.number == what[1] and it.is_enabled for it in about
    )
