"""Members who mix every feature at random, and now and then tap what they should not."""

import random
from datetime import timedelta
from unittest.mock import patch

from simcord.builders import ChannelHandle

from tests.end_to_end.club import Screen
from tests.end_to_end.random_play.watcher import Watcher

HOUR = 3600
_ONLY_SHOWS = ("Rules", "Learn", "Review", "Replay", "Hint", "Options", "Manage", "Go to")


class Crowd:
    def __init__(self, club, seed):
        self._club, self._random = club, random.Random(seed)
        self._people = [club.member(f"Player{letter}") for letter in "ABCDEFGH"]
        self._moderator = club.member("Mod", manage_guild=True, manage_messages=True)
        self._sleepers = self._random.sample(self._people, 2)  # who join, and never move
        self._arena = club.guild.create_text_channel("tournaments")
        self._old_buttons = []
        club.seat_seed = seed
        self.watcher = Watcher(club, [*self._people, self._moderator])
        self.steps = []

    async def play(self, steps):
        await self._club.deny_bot(attach_files=True)  # drawing would take most of the time
        self._menu = await self._moderator.command("hearts menu")
        weights = {
            self._start: 5,
            self._move: 30,
            self._tap: 22,
            self._tap_an_old_button: 5,
            self._type_a_command: 7,
            self._prefer: 5,
            self._forget_and_join: 2,
            self._hold_a_tournament: 2,
            self._open_a_challenge: 2,
            self._play_a_challenge: 6,
            self._moderate: 3,
            self._use_the_menu: 5,
            self._kick: 2,
            self._schedule: 1,
            self._wait: 10,
            self._restart: 2,
        }
        for _ in range(steps):
            (step,) = self._random.choices(list(weights), list(weights.values()))
            self.steps.append(step.__name__)
            with patch("secrets.randbits", self._random.getrandbits):  # a tournament's seating
                await step()
                await self._settle()

    async def _settle(self):
        with self._club.patient():  # any step may set off a search
            await self._club.wait(1.5)
        self._club.env._advancing = True  # or the next tap would sit out any timer that is near
        await self.watcher.look()

    def _open_tables(self):
        return [table for table in self.watcher.tables.values() if table.stage.is_open]

    def _place(self, channel_id):
        club = self._club
        return ChannelHandle(club.env, club.guild, club.env.backend.get_channel(channel_id))

    def _someone_seated(self):
        """Return a member in their table's channel, or anyone if nobody has a seat."""
        seated = [
            member.at(self._place(table.channel_id))
            for table in self._open_tables()
            for member in self._people
            if table.seat_of(member.id) is not None
        ]
        return self._random.choice(seated or self._people)

    async def _press(self, member, screen, custom_id):
        self.watcher.note_tap(member, screen, custom_id)
        self.steps[-1] += f" {member.id % 1000}:{custom_id}"
        answer = await member.press(screen, custom_id)
        await self._settle()
        return answer

    async def _press_label(self, member, screen, label):
        found = [it for it in screen.buttons if it["label"].startswith(label)] if screen else []
        found = [it for it in found if not it.get("disabled")]
        return found and await self._press(member, screen, found[0]["custom_id"])

    async def _start(self):
        choice, (host, friend, *others) = self._random.choice, self._random.sample(self._people, 4)
        options = {"deals": choice([1, 4]), "speed": choice(["fast", "normal", "slow", "slow"])}
        options |= choice([{"partners": True}, {"players": 6}, {"players": 6, "passing": False}])
        options |= choice([{}, {"invite": friend.actor}])
        board = await host.start(**options)
        await self._settle()
        for member in [friend, *others][: self._random.randrange(4)]:
            await self._press_label(member, board, "Join")
        if self._random.random() < 0.8:
            await self._press_label(host, board, "Deal")

    async def _move(self):
        for _ in range(self._random.choice([1, 3, 12])):
            awake = [it for it in self._people if it not in self._sleepers]
            ready = [
                (member.at(self._place(table.channel_id)), table)
                for table in self._open_tables()
                for member in awake
                if table.kind.is_public
                and table.seat_of(member.id) in table.to_move
                and table.holds(member.id)
            ]
            if not ready:
                return
            await self._take_a_turn(*self._random.choice(ready))

    async def _take_a_turn(self, member, table):
        of_turn = f":{table.id}:{table.turn}:"
        screens = [*member.dms[-3:], *member.private[-3:]]
        offering = [it for it in screens if it.enabled and of_turn in str(it.message.components)]
        screen = offering[-1] if offering else await member.command("hearts hand")
        await self._settle()
        for _ in range(4 if screen.is_passing else 1 + (":point:" in str(screen.buttons))):
            usable = [it for it in screen.buttons if not it.get("disabled", True)]
            ids = [it.get("custom_id", "") for it in usable]
            for action in ("pass", "pick", "play", "point"):
                if moves := [it for it in ids if it.startswith(f"hearts:{action}:")]:
                    await self._press(member, screen, self._random.choice(moves))
                    break

    async def _tap(self):
        member = self._someone_seated()
        if self._random.random() < 0.4:
            member = self._random.choice(self._people).at(member.channel)
        if self._random.random() < 0.2:
            member = member.at(self._arena)
        screens = [*self._club.public(member.channel)[-4:], *member.private[-2:], *member.dms[-1:]]
        offers = [
            (member, screen, button["custom_id"])
            for screen in screens
            for button in screen.buttons
            if not button["label"].startswith(_ONLY_SHOWS) and button not in screen.cards.values()
            if not button.get("disabled", True)
        ]
        if offers:
            self._old_buttons += self._random.sample(offers, min(2, len(offers)))
            answer = await self._press(*self._random.choice(offers))
            if answer and "Cancel" in answer.labels:
                await self._press(member, answer, answer.buttons[0]["custom_id"])

    async def _tap_an_old_button(self):
        stored = self._club.env.backend.messages
        usable = [it for it in self._old_buttons if it[1].id in stored[it[1].message.channel_id]]
        if usable:
            await self._press(*self._random.choice(usable))

    async def _type_a_command(self):
        member, name = self._someone_seated(), self._random.choice(["leave", "end", "end", "hand"])
        self.steps[-1] += f" {member.id % 1000}:{name}"
        await member.command(f"hearts {name}")

    async def _prefer(self):
        name = self._random.choice(
            ["screen_reader", "screen_reader", "instant", "dms", "nudges", "second_tap"]
        )
        choice = {name: self._random.random() < 0.6}
        await self._someone_seated().command("hearts preferences", **choice)

    async def _forget_and_join(self):
        member = self._someone_seated()
        await self._press_label(member, await member.command("hearts forget"), "Erase")
        for board in self._club.public(member.channel)[::-1]:
            if await self._press_label(member, board, "Join"):
                return

    async def _hold_a_tournament(self):
        organiser, choice = self._moderator.at(self._arena), self._random.choice
        sign_up = await organiser.command(
            "hearts tournament", rounds=choice([1, 1, 2]), deals=choice([1, 1, 4]), speed="fast"
        )
        for member in self._random.sample(self._people, choice([4, 6, 8])):
            await self._press_label(member.at(self._arena), sign_up, "Join")
        await self._press_label(organiser, sign_up, "Start")

    async def _open_a_challenge(self):
        opener, rival = self._random.sample(self._people, 2)
        duel = self._random.choice([{}, {}, {"invite": rival.actor}])
        await opener.command("hearts challenge", deals=self._random.choice([1, 2]), days=1, **duel)

    async def _play_a_challenge(self):
        """Play some of a deal or all of it, and then look at what there is to see."""
        if not (posts := [it for it in self._club.public() if it.labels == ["Play", "Results"]]):
            await self._open_a_challenge()
            return
        member, post = self._random.choice(self._people[:4]), self._random.choice(posts)
        panel = await self._press_label(member, post, "Play")
        for _ in range(self._random.choice([2, 14, 14])):
            if panel and panel.is_passing:
                free = [it for it in panel.enabled if ":pick:" in panel.cards[it]["custom_id"]]
                for code in free[: 3 - str(panel.cards).count(":unpick:")]:
                    await member.tap(panel, code)
                await self._press_label(member, panel, "Pass")
            elif panel and panel.enabled:
                await member.tap(panel, self._random.choice(panel.enabled))
        await self._settle()
        if post.id in self._club.env.backend.messages[post.message.channel_id]:
            await self._press_label(
                member, await self._press_label(member, post, "Results"), "Compare"
            )

    async def _moderate(self):
        member, choice = self._someone_seated(), self._random.choice(["end", "remove", "manage"])
        moderator = self._moderator.at(member.channel)
        if choice == "end":
            await self._press_label(moderator, await moderator.command("hearts end"), "End it")
        elif choice == "remove":
            question = await moderator.command("hearts-admin remove", player=member.actor)
            await self._press_label(moderator, question, "Remove")
        elif posts := [it for it in self._club.public(self._arena) if "Manage" in it.labels]:
            moderator = self._moderator.at(self._arena)
            menu = await self._press_label(moderator, posts[-1], "Manage")
            if isinstance(menu, Screen) and menu.selects:
                question = await moderator.pick(menu, "Remove a player", member)
                await self._press_label(moderator, question, "Remove")

    async def _use_the_menu(self):
        member = self._random.choice(self._people)
        label = self._random.choice(["Play", "Play", "Ping me", "Ping me", "Stop", "Challenge"])
        answer = await self._press_label(member, self._menu, label)
        await self._press_label(member, answer, self._random.choice(["Join", "Call", "New table"]))

    async def _kick(self):
        member, days = self._someone_seated(), self._random.choice([{}, {}, {"days": 1}])
        await self._moderator.command("hearts kick", player=member.actor, **days)
        if self._random.random() < 0.3:
            bars = await self._moderator.command("hearts-admin barred")
            await self._press_label(self._moderator, bars, "Lift")

    async def _schedule(self):
        soon = self._club.env.now() + timedelta(minutes=self._random.choice([2, 20]))
        event = self._random.choice(["tournament", "challenge", "daily"])
        when = {"day": f"{soon:%A}".lower(), "time": f"{soon:%H:%M}", "timezone": "UTC"}
        await self._moderator.at(self._arena).command("hearts-admin schedule", event=event, **when)

    async def _wait(self):
        seconds = self._random.choice([15, 15, 45, 45, 130, 130, 1000, 13 * HOUR])
        self.steps[-1] += f" {seconds}"
        with self._club.patient():  # hours of timeouts are played in one step
            await self._club.wait(seconds)

    async def _restart(self):
        self._club.env._advancing = False
        await self._club.restart()
        self.watcher.note_restart()
