"""Tables as people really play them: most with computers, and a tournament among them."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from benchmarks.load.crowd import PEOPLE, Crowd
from tests.wire.challengers import Challenger
from tests.wire.evening import Evening
from tests.wire.players import Habits, Party, Player
from tests.wire.server.world import now

_HINT_SHARE = 0.02  # of turns alone
_REVIEW_SHARE = 0.02  # of games
_PRACTICE_SHARE = 0.02  # of games alone
_TOURNAMENT_PEOPLE = 100
_TOURNAMENT_FROM = 0.5  # of the way through the ramp


class _Party(NamedTuple):
    people: int
    computers: str = "normal"
    is_instant: bool = False
    plays_challenges: bool = False


# Half are alone: a tenth of those play `hard`, a fifth challenges, and two fifths are instant.
_ALONE = [
    _Party(1, "hard"),
    *4 * [_Party(1)],
    _Party(1, plays_challenges=True),
    *3 * [_Party(1, is_instant=True)],
    _Party(1, is_instant=True, plays_challenges=True),
]
_PARTIES = [
    it for at, alone in enumerate(_ALONE) for it in (alone, _Party(2 if at % 2 else PEOPLE))
]


class MixedCrowd(Crowd):
    """A person thinks for the crowd's usual time from the moment that their turn shows."""

    _has_tournament = False

    async def grow_to(self, tables: int, seconds: float) -> None:
        if not self._has_tournament:
            self._has_tournament = True
            self._others.append(asyncio.create_task(self._hold_tournament(seconds)))
        await super().grow_to(tables - _TOURNAMENT_PEOPLE // PEOPLE, seconds)

    def _people_at(self, number: int) -> int:
        return _PARTIES[number % len(_PARTIES)].people

    async def _keep_playing(self, party: Party, number: int) -> None:
        kind = _PARTIES[number % len(_PARTIES)]
        if kind.is_instant:
            await party.host.type("hearts preferences", instant=True)
        if kind.plays_challenges and self._offers("challenge"):
            await self._keep_challenging(party)
        while True:
            await self._sit_down(party, computers=kind.computers)
            await self._play_a_deal(party)
            await self._perhaps_press(party, party.host, "Review", _REVIEW_SHARE)
            await self._see_the_end(party)
            is_keen = kind.people == 1 and party.random.random() < _PRACTICE_SHARE
            if is_keen and self._offers("practice"):
                with suppress(TimeoutError):  # which shows among the late clicks
                    await self._practise(party.host)

    async def _play_a_deal(self, party: Party) -> None:
        while player := await self._next_to_move(party):
            await asyncio.sleep(self._move_seconds * party.random.uniform(0.5, 1.5))
            await self._perhaps_press(party, player, "Hint", _HINT_SHARE)
            await self._move(party, player)

    async def _keep_challenging(self, party: Party) -> None:
        player = Challenger(self._discord, party.host.user, party.channel, party.random)
        party.players = [player]
        self.in_play.add(party)
        while True:
            message = await player.ask("hearts challenge")
            await player.press("Play", message)
            while True:
                while not party.to_move():
                    await party.channel.next_change(1)
                await self._play_a_deal(party)
                self.games += 1
                if not player.panel.button("Next deal"):
                    break
                await player.press("Next deal")

    async def _practise(self, player: Player) -> None:
        position = await player.ask("hearts practice")
        await asyncio.sleep(self._move_seconds)
        await player.click(
            next(it for it in position.controls if not it["disabled"]), position
        ).outcome()

    def _offers(self, subcommand: str) -> bool:
        """An older release plays ordinary games in place of what it lacks."""
        return any(it["name"] == subcommand for it in self._discord.commands["hearts"]["options"])

    async def _perhaps_press(self, party: Party, player: Player, label: str, share: float) -> None:
        button = player.panel.button(label)
        if button and not button["disabled"] and party.random.random() < share:
            await player.press(label)

    async def _hold_tournament(self, ramp: float) -> None:
        began, evening = now(), Evening(self._discord, _TOURNAMENT_PEOPLE)
        await asyncio.sleep(began + _TOURNAMENT_FROM * ramp - now())
        await evening.start(rounds=5, deals=1)
        await evening.play_out(Habits(thinking=2 * self._move_seconds))


CROWDS = {"fours": Crowd, "mixed": MixedCrowd}
