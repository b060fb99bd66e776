"""Replay: a finished game a trick at a time, and its record."""

import json
from contextlib import suppress

from cogs.delivery.messages.reply import Reply
from cogs.features.replay import screens
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.faces import text_faces
from cogs.ui.message import Attachment, Message, notice
from engine.rules import Cards, Game, write_record
from engine.rules.replay import moment
from engine.tables import Refusal, Stage, Table, table_view
from engine.tables.errors import NoSuchChallengeError, RefusalError


@on(screens.REPLAY)
async def open_replay(
    reply: Reply, services: Services, table: Table, deal: int, trick: int
) -> None:
    await reply.send(_screen(reply, services, table, deal, trick))


@on(screens.SEE_BETTER)
async def see_better(
    reply: Reply, services: Services, table: Table, deal: int, trick: int, better: Cards
) -> None:
    await reply.send(_screen(reply, services, table, deal, trick, better))


@on(screens.STEP)
async def step(
    reply: Reply, services: Services, table: Table, control: str, deal: int, trick: int
) -> None:
    deal = actions.number(reply.values[0]) if control == "deal" else deal
    await reply.update(_screen(reply, services, table, deal, trick))


@on(screens.RECORD)
async def record(reply: Reply, services: Services, table: Table) -> None:
    line = json.dumps(write_record(_finished_game(reply, table))) + "\n"
    with suppress(NoSuchChallengeError):
        if table.challenge_deal:  # a file is too easily passed on
            challenge = await services.challenges.get(table.challenge_deal.id)
            if challenge.takes_plays and challenge.has_par:
                raise RefusalError(Refusal.RECORD_TOO_SOON)
    no_files = notice(
        reply.words("I cannot attach files here. Ask a moderator to allow me **Attach Files**.")
    )
    if services.channels.allows_files(reply.channel_id):
        file = Attachment(f"hearts-{table.id}.jsonl", line.encode())
        await reply.send(screens.record(reply.words, file), if_file_refused=no_files)
    else:
        await reply.send(no_files)


def _screen(
    reply: Reply, services: Services, table: Table, deal: int, trick: int, better: Cards = ()
) -> Message:
    say, shown = reply.words, moment(_finished_game(reply, table), deal, trick)
    faces = text_faces(say, is_spoken=services.preferences(reply.user_id).screen_reader)
    return screens.replay(
        say, table_view(table), shown, faces, with_picture=services.may_draw(reply), better=better
    )


def _finished_game(reply: Reply, table: Table) -> Game:
    if not table.kind.is_public:  # others may have these cards yet to play
        table.require_seat(reply.user_id)
    if table.stage is not Stage.FINISHED:
        raise RefusalError(Refusal.REPLAY_TOO_SOON)
    return table.require_game()
