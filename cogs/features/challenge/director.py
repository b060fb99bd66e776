"""What a challenge does without a click: par plays, a reminder goes, and it closes."""

from contextlib import suppress
from functools import partial

from cogs.handling.services import Services
from engine.challenges.challenge import Challenge, Phase, advance, due_at, finish
from engine.store.challenges import challenge_rows, entries
from engine.tables import NoSuchTableError, Stage, StorageError, Table, attendance
from engine.tables.errors import NoSuchChallengeError

_LONGEST_SLEEP = 3600  # so that a jump of the calendar is noticed
_SOONEST_RETRY, _LATEST_RETRY = 10, 600
_PATIENCE_FOR_PAR = 600  # after the close, for a search that is still being compiled


class ChallengeDirector:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._busy: set[int] = set()
        self._lacking_par: set[int] = set()

    def table_changed(self, table: Table) -> None:
        if (deal := table.challenge_deal) is None:
            return
        is_waited_for = deal.id in self._lacking_par and deal.id not in self._busy
        if not table.moves or not table.is_open or is_waited_for:
            self._services.background.spawn(self._services.challenges.republish(deal.id))

    def challenge_changed(self, challenge: Challenge) -> None:
        (self._lacking_par.add if challenge.lacks_par else self._lacking_par.discard)(challenge.id)
        if challenge.phase is Phase.GONE:
            self._services.background.spawn(self._end_tables(challenge))
        elif challenge.is_open and challenge.id not in self._busy:
            now = self._services.tables.clock()
            self._wake_in(challenge.id, due_at(challenge, now) - now)

    def _wake_in(self, challenge_id: int, seconds: float) -> None:
        wait, work = min(seconds, _LONGEST_SLEEP), partial(self._run, challenge_id)
        self._services.background.schedule(("challenge", challenge_id), wait, work)

    async def _run(self, challenge_id: int) -> None:
        if challenge_id in self._busy:
            return
        self._busy.add(challenge_id)
        delay: float | None = _SOONEST_RETRY
        try:
            delay = await self._work_through(challenge_id)
        except NoSuchChallengeError:
            delay = None
        except StorageError:
            pass
        finally:
            self._busy.discard(challenge_id)
            if delay is not None:
                self._wake_in(challenge_id, delay)

    async def _work_through(self, challenge_id: int) -> float | None:
        """Do all that is due, and return the seconds until there is more."""
        challenges, background = self._services.challenges, self._services.background
        while (challenge := await challenges.change(challenge_id, advance)).is_open:
            now = self._services.tables.clock()
            if background.is_closed or due_at(challenge, now) > now:
                return due_at(challenge, now) - now
            if not challenge.takes_plays and challenge.is_public:
                await self._end_tables(challenge)
            if not challenge.lacks_par:
                await challenges.change(challenge_id, finish)
            elif not await self._play_par(challenge, now):
                # While it is open any entrant's tap asks again, so there is no hurry.
                age = now - challenge.opened_at if challenge.takes_plays else 0
                until_close = challenge.closes_at - now
                return max(_SOONEST_RETRY, min(age, until_close, _LATEST_RETRY))
        return None

    async def _end_tables(self, challenge: Challenge) -> None:
        services = self._services
        for table_id in await services.database.read(entries.tables_in_play, challenge.id):
            with suppress(NoSuchTableError):
                await services.tables.change(
                    table_id, lambda it, _: attendance.close(it, Stage.ABANDONED)
                )

    async def _play_par(self, challenge: Challenge, now: float) -> bool:
        services, deal = self._services, challenge.par_deals + 1
        game = await services.database.read(challenge_rows.dealt_game, challenge, deal)
        may_wait = now < (challenge.closed_at or now) + _PATIENCE_FOR_PAR
        if par := await services.thinker.play_par(game, challenge.seed, may_wait):
            await services.database.write(challenge_rows.put_par, challenge.id, deal, par)
            await services.challenges.republish(challenge.id)
        return par is not None
