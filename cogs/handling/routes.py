"""Which handler each button has. mypy checks a handler against its button's parts."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVarTuple, cast, overload

from cogs.delivery.messages.reply import Reply, Source
from cogs.handling import at_table
from cogs.handling.barring import admit, even_if_barred
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.actions import (
    Action,
    Button,
    ChallengeButton,
    Click,
    CommandButton,
    TableButton,
    TournamentButton,
)
from cogs.ui.buttons import CANCEL
from engine.challenges.challenge import Challenge
from engine.tables import Refusal, Table
from engine.tables.errors import NoSuchChallengeError, RefusalError
from engine.tournaments.registry import NoSuchTournamentError
from engine.tournaments.tournament import Tournament

_Parts = TypeVarTuple("_Parts")
_Handler = Callable[[Reply, Services, *_Parts], Awaitable[None]]
_Register = Callable[[_Handler[*_Parts]], _Handler[*_Parts]]


class Route(NamedTuple):
    action: Action
    handler: Any


ROUTES: dict[str, Route] = {}


@overload
def on(action: Button[*_Parts]) -> _Register[*_Parts]: ...
@overload
def on(action: TableButton[*_Parts]) -> _Register[Table, *_Parts]: ...
@overload
def on(action: TournamentButton[*_Parts]) -> _Register[Tournament, *_Parts]: ...
@overload
def on(action: ChallengeButton[*_Parts]) -> _Register[Challenge, *_Parts]: ...
def on(action: Action) -> Any:
    def register(handler: Any) -> Any:
        if ROUTES.setdefault(action.name, Route(action, handler)) != (action, handler):
            raise ValueError(f"two buttons are called {action.name!r}")
        return handler

    return register


@even_if_barred  # since it asks again, for the button's own handler
async def route(reply: Reply, services: Services) -> None:
    try:
        click = Click.read(cast("dict[str, str]", reply.interaction.data)["custom_id"])
        action, handler = ROUTES[click.name]
        subject_id = 0 if isinstance(action, Button) else actions.number(click.parts.pop(0))
        arguments = action.read(click.parts)
    except (ValueError, LookupError):
        raise RefusalError(Refusal.UNKNOWN_BUTTON) from None
    admit(reply, services, handler)
    if isinstance(action, CommandButton):
        reply.clicked = None
    elif isinstance(action, TableButton):
        arguments.insert(0, await at_table.arrive(reply, services, subject_id, click.stamp))
    elif isinstance(action, TournamentButton):
        arguments.insert(0, await _tournament(reply, services, subject_id, click.stamp))
    elif isinstance(action, ChallengeButton):
        arguments.insert(0, await _challenge(reply, services, subject_id, click.stamp))
    await handler(reply, services, *arguments)


async def _tournament(
    reply: Reply, services: Services, number: int, stamp: str | None
) -> Tournament:
    """Refuse a button that has strayed from another database."""
    tournament = await services.tournaments.get(number)
    is_its_place = reply.place.id == tournament.place.id or reply.source is Source.DM
    if not is_its_place or stamp != actions.stamp(tournament.opened_at):
        raise NoSuchTournamentError
    return tournament


async def _challenge(reply: Reply, services: Services, number: int, stamp: str | None) -> Challenge:
    challenge = await services.challenges.get(number)
    if reply.place.id != challenge.place.id or stamp != actions.stamp(challenge.opened_at):
        raise NoSuchChallengeError
    if challenge.is_public:
        await services.tokens.expect(reply, challenge)
    return challenge


@on(CANCEL)
@even_if_barred
async def cancel(reply: Reply, _: Services) -> None:
    await reply.conclude("Nothing was changed.")
