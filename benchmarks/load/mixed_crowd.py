"""Tables as people really play them: most with computers, and a tournament among them."""

import asyncio
from typing import NamedTuple

from benchmarks.load.crowd import PEOPLE, Crowd
from tests.wire.evening import Evening
from tests.wire.players import Habits, Party, Player
from tests.wire.server.world import now

_HINT_SHARE = 0.02  # of turns alone
_REVIEW_SHARE = 0.02  # of games
_TOURNAMENT_PEOPLE = 100
_TOURNAMENT_FROM = 0.5  # of the way through the ramp


class _Party(NamedTuple):
    people: int
    computers: str = "normal"
    is_instant: bool = False


# Half are alone, and of those two fifths have instant computers and a tenth play `hard`.
_ALONE = [_Party(1, "hard"), *5 * [_Party(1)], *4 * [_Party(1, is_instant=True)]]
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
        while True:
            await self._sit_down(party, computers=kind.computers)
            while player := await self._next_to_move(party):
                await asyncio.sleep(self._move_seconds * party.random.uniform(0.5, 1.5))
                await self._perhaps_press(party, player, "Hint", _HINT_SHARE)
                await self._move(party, player)
            await self._perhaps_press(party, party.host, "Review", _REVIEW_SHARE)
            await self._see_the_end(party)

    async def _perhaps_press(self, party: Party, player: Player, label: str, share: float) -> None:
        button = player.panel.button(label)
        if button and not button["disabled"] and party.random.random() < share:
            await player.press(label)

    async def _hold_tournament(self, ramp: float) -> None:
        began, evening = now(), Evening(self._discord, _TOURNAMENT_PEOPLE)
        await asyncio.sleep(began + _TOURNAMENT_FROM * ramp - now())
        await evening.start(rounds=5, deals=1)
        await evening.play_out(Habits(thinking=2 * self._move_seconds))
