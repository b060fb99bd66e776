"""Game records: a game as JSON, finished or not. The format is in docs/records.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.rules.cards import Cards, card
from engine.rules.deal import Deal
from engine.rules.deck import Layout
from engine.rules.errors import IllegalError, RulesError, UnreadableError
from engine.rules.game import Game
from engine.rules.options import MAX_DEALS, MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.rules.passing import Direction
from engine.rules.replay import positions

FORMAT = 1


class _DealRecord(BaseModel):
    model_config = ConfigDict(strict=True)

    hands: list[list[str]]
    stock: list[str] | None = None
    passes: list[list[str] | None] | None = None
    plays: list[str] = []


class _GameRecord(BaseModel):
    model_config = ConfigDict(strict=True)

    format: int = Field(default=FORMAT, ge=FORMAT, le=FORMAT)
    players: int = Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)
    rules: Rules = Rules()
    first_deal: int = Field(default=1, ge=1, le=MAX_DEALS)
    deals: list[_DealRecord] = Field(max_length=MAX_DEALS)


def read_record(text: str | bytes) -> Game:
    """Replay a record through the rules, raising a `RulesError` that says where it fails."""
    try:
        record = _GameRecord.model_validate_json(text)
    except ValidationError as error:
        raise UnreadableError(_first_problem(error)) from None
    game = Game(record.players, record.rules, first_deal=record.first_deal)
    for number, deal in enumerate(record.deals, start=1):
        game = _replay_deal(game, deal, f"Deal {number}")
    return game


def write_record(game: Game) -> dict[str, Any]:
    """Return a game's record, ready for `json.dumps`. It holds every seat's cards."""
    return {
        "format": FORMAT,
        "players": game.players,
        "rules": game.rules.model_dump(exclude_defaults=True),
        **({"first_deal": game.first_deal} if game.first_deal > 1 else {}),
        "deals": [_write_deal(deal) for deal in game.deals],
    }


def _replay_deal(game: Game, record: _DealRecord, where: str) -> Game:
    with _located(where):
        layout = Layout(tuple(map(_read, record.hands)), _read(record.stock or []))
        game = game.start_deal(layout)
        if record.passes is not None and game.deal.direction is Direction.HOLD:
            raise IllegalError("There is no pass on this deal, so leave out `passes`.")
        if record.passes is not None and len(record.passes) != game.players:
            raise IllegalError("`passes` needs one entry for each seat.")
        plays = _read(record.plays)
    passes = {seat: it for seat, it in enumerate(record.passes or ()) if it is not None}
    places = [f"seat {seat} passes {' '.join(chosen)[:20]}" for seat, chosen in passes.items()]
    places += [f"play {number}, {played.code}" for number, played in enumerate(plays, start=1)]
    steps = chain(
        ((seat, _read(chosen)) for seat, chosen in passes.items()), ((None, (it,)) for it in plays)
    )
    later = islice(positions(game, steps), 1, None)
    for place in places:
        with _located(f"{where}, {place}"):
            game = next(later)
    return game


def _write_deal(deal: Deal) -> dict[str, Any]:
    record: dict[str, Any] = {"hands": [_write(hand) for hand in deal.layout.hands]}
    if deal.layout.stock:
        record["stock"] = _write(deal.layout.stock)
    if deal.direction is not Direction.HOLD:
        record["passes"] = [_write(chosen) if chosen else None for chosen in deal.passes]
    return record | {"plays": _write(deal.plays)}


def _read(codes: list[str]) -> Cards:
    return tuple(map(card, codes))


def _write(some: Cards) -> list[str]:
    return [each.code for each in some]


@contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise type(error)(f"{where}: {error}") from None


def _first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False, include_url=False)[0]
    match problem["loc"]:
        case ("deals", int(index), *rest):
            where = ", ".join([f"Deal {index + 1}", *map(str, rest[:1])])
        case ("format",) if problem["type"] != "int_type":
            return f"format: this version reads records of format {FORMAT} only."
        case path:
            where = ".".join(str(part)[:40] for part in path) or "Not a game record"
    message = "there is no such rule" if problem["type"] == "extra_forbidden" else problem["msg"]
    return f"{where}: {message}."
