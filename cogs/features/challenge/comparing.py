"""Compare's buttons."""

from contextlib import suppress

from cogs.delivery.messages.reply import Reply
from cogs.features.challenge.screens import buttons
from cogs.features.challenge.screens import compare as screens
from cogs.features.challenge.screens.buttons import ANY
from cogs.features.challenge.screens.compare import Pair
from cogs.features.coach.handlers import thinking_for
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.faces import text_faces
from engine.challenges import scoring
from engine.challenges.challenge import Challenge
from engine.challenges.parting import parting
from engine.challenges.rivals import nearest_rival, rivals
from engine.challenges.scoring import PAR
from engine.rules import Game
from engine.store.challenges import challenge_rows, entries, sheets
from engine.tables import NoSuchTableError, Refusal, Table, Venue, table_view
from engine.tables.errors import RefusalError


@on(buttons.COMPARE)
async def compare(
    reply: Reply, services: Services, challenge: Challenge, control: str, deal: int, rival: int
) -> None:
    if control == "deal":
        deal = actions.number(reply.values[0])
    elif control in ("rival", "anyone"):
        deal, rival = ANY, actions.number(reply.values[0])
    pair, judged = await _pair(reply, services, challenge, deal, rival), None
    if parted := parting(*pair.games):
        async with thinking_for(services, reply.user_id):
            judged = parted, await services.thinker.judge(parted.view, *parted.moves)
    faces = services.emojis.faces(reply.words, services.preferences(reply.user_id))
    screen = screens.compare(reply.words, pair, judged, faces)
    await (reply.send(screen) if control == "open" else reply.update(screen))


@on(buttons.STEP)
async def step(
    reply: Reply,
    services: Services,
    challenge: Challenge,
    _control: str,
    deal: int,
    rival: int,
    is_rivals: bool,
    trick: int,
) -> None:
    say, pair = reply.words, await _pair(reply, services, challenge, deal, rival)
    faces = text_faces(say, is_spoken=services.preferences(reply.user_id).screen_reader)
    draws = services.may_draw(reply)
    await reply.update(screens.step(say, pair, is_rivals, trick, faces, with_picture=draws))


async def _pair(
    reply: Reply, services: Services, challenge: Challenge, deal: int, rival: int
) -> Pair:
    you = reply.user_id
    sheet = await services.database.read(sheets.sheet, challenge, you)
    fields = sheet.fields if challenge.has_par else {}
    if challenge.place.venue is Venue.BOT_DM:  # whose entrants are strangers
        fields = {at: {who: it[who] for who in it.keys() & {you, PAR}} for at, it in fields.items()}
    in_question = {at: field for at, field in fields.items() if deal in (ANY, at)}
    chosen = nearest_rival(in_question, you) if rival == ANY else rival
    if chosen is None or not any(you in field for field in in_question.values()):
        raise RefusalError(Refusal.NOTHING_TO_COMPARE)
    if chosen not in rivals(in_question, you):
        raise RefusalError(Refusal.NO_DEAL_IN_COMMON)
    deal = scoring.most_different_deal(in_question, you, chosen) or deal
    own = await _table(services, challenge, deal, you)
    if chosen != PAR:
        theirs: Game | None = (await _table(services, challenge, deal, chosen)).game
    else:
        theirs = await services.database.read(challenge_rows.par_game, challenge.id, deal)
    if theirs is None:
        raise RefusalError(Refusal.NO_DEAL_IN_COMMON)
    games = own.require_game(), theirs
    return Pair(sheet, deal, chosen, rivals(fields, you), table_view(own), games)


async def _table(services: Services, challenge: Challenge, deal: int, user_id: int) -> Table:
    with suppress(NoSuchTableError):  # damaged, or being erased
        if table_id := services.database.look_up(entries.table_id, challenge.id, deal, user_id):
            return await services.tables.get(table_id)
    raise RefusalError(Refusal.NO_DEAL_IN_COMMON)
